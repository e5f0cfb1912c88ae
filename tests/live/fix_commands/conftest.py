import pytest

from tests.conformance.plane import PROGRAMS, Plane
from tests.live.fix_commands.cluster import Cluster
from tests.support.programs import require


@pytest.fixture(scope="package")
def empty_plane():
    for program in PROGRAMS:
        require(program, "make .kube")
    with Plane() as running:
        yield running


@pytest.fixture
def cluster(empty_plane, kubectl, tmp_path_factory):
    return Cluster(empty_plane, kubectl, tmp_path_factory.getbasetemp())
