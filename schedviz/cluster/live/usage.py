"""Add what nodes and pods use to a snapshot, where the cluster has a metrics server.

That API has no watch and its answer always differs, so it is read when a snapshot is about to leave, not cached.
"""

from io import BytesIO

from schedviz.cluster.live.api import Api
from schedviz.cluster.messages import InputError
from schedviz.cluster.objects.metrics import Metrics
from schedviz.cluster.reader import Source, read_snapshot
from schedviz.cluster.snapshot import Snapshot

_PATHS = [f"/apis/{Metrics.GROUP}/v1beta1/{each}" for each in ("nodes", "pods")]


def with_usage(snapshot: Snapshot, api: Api) -> Snapshot:
    samples = [each for path in _PATHS for each in _samples(api, path)]
    return Snapshot(snapshot.objects + samples, snapshot.skipped, snapshot.notices)


def _samples(api: Api, path: str) -> list[Metrics]:
    """No decision depends on them, so a metrics server that is absent, down or forbidden is worth no warning."""
    try:
        read = read_snapshot([Source(path, BytesIO(api.get_once(path)))])
    except InputError:
        return []
    return [each for each in read.objects if isinstance(each, Metrics)]
