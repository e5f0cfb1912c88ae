"""Keep a cache current by list-watch, with a thread for each collection."""

import random
from http import HTTPStatus
from threading import Thread
from time import monotonic, sleep

import msgspec

from schedviz.cluster.live.api import Refusal, Status
from schedviz.cluster.live.cache import Cache
from schedviz.cluster.live.listing import Collection, Contents, stripped
from schedviz.cluster.live.network import status_text
from schedviz.cluster.messages import InputError
from schedviz.cluster.objects.meta import Object
from schedviz.cluster.snapshot import Snapshot

_WATCH_SECONDS = (300, 600)  # A range, so that the watches do not all end together.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.5, 60.0


class _Event(msgspec.Struct):
    type: str
    object: msgspec.Raw


class _Identity(msgspec.Struct, rename="camel"):
    resource_version: str
    name: str = ""
    namespace: str = ""


class _Subject(msgspec.Struct):
    metadata: _Identity


class Watcher:
    """Its threads end with the process."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._feeds: dict[Collection, _Feed] = {}

    def keep_up(self) -> None:
        """Follow each collection that is not followed yet: a new scheduler's pod can bring a new one."""
        for collection in self._cache.collections():
            if collection not in self._feeds:
                self._feeds[collection] = _Feed(self._cache, collection)
                self._feeds[collection].start()
            elif not self._feeds[collection].is_alive():
                raise RuntimeError(f"The watch of {collection} crashed")

    def faults(self) -> set[str]:
        """Why a part of the cache is out of date, if one is."""
        return {feed.fault for each in self._cache.collections() if (feed := self._feeds.get(each)) and feed.fault}

    def unwatched(self) -> list[str]:
        """The collections that we may list but not watch, and so list again and again."""
        return [str(collection) for collection, feed in self._feeds.items() if feed.is_polling]


class _Feed(Thread):
    def __init__(self, cache: Cache, collection: Collection) -> None:
        super().__init__(name=str(collection), daemon=True)
        self._cache, self._collection = cache, collection
        self._version = cache.version(collection)
        self.fault = ""
        self.is_polling = False

    def run(self) -> None:
        pause = _SHORTEST_PAUSE
        while True:
            began = monotonic()
            try:
                self._list_and_watch()
            except InputError as error:
                self.fault = str(error)
            except msgspec.DecodeError:
                self.fault, self._version = f"The watch of {self._collection} sent something that is no event.", ""
            if monotonic() - began > _LONGEST_PAUSE:
                pause = _SHORTEST_PAUSE
            sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _list_and_watch(self) -> None:
        self._version = self._version or self._cache.relist(self._collection)
        if not self._version:
            self.fault, self.is_polling = "", False
            return
        try:
            self._watch()
        except Refusal as refusal:
            self._version = ""
            if refusal.status != HTTPStatus.FORBIDDEN:
                raise
            self.fault, self.is_polling = "", True

    def _watch(self) -> None:
        query = {**self._collection.query, "resourceVersion": self._version}
        with self._cache.api.watch(self._collection.path, query, random.randint(*_WATCH_SECONDS)) as lines:
            self.fault, self.is_polling = "", False
            for line in lines:
                self._apply(msgspec.json.decode(line, type=_Event))

    def _apply(self, event: _Event) -> None:
        if event.type == "ERROR":
            code = msgspec.json.decode(event.object, type=Status).code
            raise Refusal(code, f"The watch of {self._collection} ended with {status_text(code)}.")
        subject = msgspec.json.decode(event.object, type=_Subject).metadata
        if event.type != "BOOKMARK":
            change = Contents(subject.resource_version)
            if event.type != "DELETED":
                change = stripped(self._collection, subject.resource_version, bytes(event.object), [event.object])
            self._cache.update(self._collection, f"{subject.namespace}/{subject.name}".lstrip("/"), change)
        self._version = subject.resource_version


def is_same(one: Snapshot, other: Snapshot) -> bool:
    """Whether they differ in resourceVersions at most, which also move when a field that we drop changes."""
    return len(one.objects) == len(other.objects) and all(
        a is b or _unversioned(a) == _unversioned(b) for a, b in zip(one.objects, other.objects, strict=True)
    )


def _unversioned(each: Object) -> Object:
    return msgspec.structs.replace(each, metadata=msgspec.structs.replace(each.metadata, resource_version=""))
