"""Read a scheduler's configuration file."""

from collections.abc import Iterator
from contextlib import nullcontext

from schedviz.cluster.documents import as_utf8, errors_naming
from schedviz.cluster.messages import InputError, Notice, some_of
from schedviz.cluster.scheduler_configs import KIND, LEGACY_KIND, FoundConfig, configs_in_text
from schedviz.engine.config.decoding import shown
from schedviz.engine.config.profiles import SchedulerConfig, resolve
from schedviz.engine.config.versions import to_v1


def read_config(text: str | bytes, name: str) -> SchedulerConfig:
    """Raises InputError, naming `name`, for what the real scheduler would refuse to start on."""
    with errors_naming(name):
        found = configs_in_text(as_utf8(text.encode() if isinstance(text, str) else text))
        first = next(found, None)
        if first is None:
            raise InputError(f"this holds no `kind: {KIND}` or scheduler's {LEGACY_KIND}, bare or in a ConfigMap")
        with errors_naming(first.origin) if first.origin else nullcontext():
            document, notices = to_v1(first.document)
            paths_may_differ = any(each.code.endswith("-converted") for each in notices)
            if others := _described(found):
                message = f"Only the first configuration is used: {_describe(first)}. Not used: {'; '.join(others)}."
                notices.insert(0, Notice("several-configurations", message))
            with errors_naming("once converted to v1") if paths_may_differ else nullcontext():
                return resolve(document, notices)


def _described(rest: Iterator[FoundConfig]) -> list[str]:
    described = []
    try:
        for each in rest:
            described.append(_describe(each))
    except InputError:
        described.append("one that cannot be read, and any after it")
    return described


def _describe(found: FoundConfig) -> str:
    profiles = found.document.get("profiles")
    stated = (
        [each.get("schedulerName") for each in profiles if isinstance(each, dict)] if isinstance(profiles, list) else []
    )
    names = some_of([shown(each) for each in stated if isinstance(each, str)]) or "default-scheduler"
    what = "a Policy" if found.document["kind"] == LEGACY_KIND else f"the one for {names}"
    return f"{what} in {shown(found.origin)}" if found.origin else what
