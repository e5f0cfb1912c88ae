import subprocess

import pytest
import yaml

from tests.conformance.plane import Plane, until, url_of
from tests.support.programs import require
from tests.web.reviews.cases import TUG_OF_WAR, weighing


def test_the_export_is_served_in_any_state_under_a_safe_name(team):
    text = weighing(more="# Ours.\nleaderElection: {leaderElect: no}\n")
    proposal = team.propose(title='../"Pack"\r\nX: 密', proposed=team.config(text), finish=False)
    team.change(proposal, state="closed")
    reply = team.client("viewer").get(f"/api/v1/proposals/{proposal}/export/", headers={"Accept": "application/yaml"})
    assert (reply.content.decode(), reply["Content-Disposition"]) == (text, 'attachment; filename="pack-x.yaml"')
    team.get(proposal, "export", status=400, **{"as": "zip"})


def test_the_config_map_is_the_one_that_the_cluster_has_used(team):
    held = {
        "kind": "ConfigMap",
        "metadata": {"name": "ours", "namespace": "sched"},
        "data": {"s.yaml": weighing(weight=3)},
    }
    cluster = team.cluster(config=team.config(yaml.safe_dump(held)))
    team.set(cluster, config=team.config(weighing(weight=4)))
    exported = yaml.safe_load(team.get(team.propose(cluster=cluster, finish=False), "export", **{"as": "configmap"}))
    assert exported == held | {"apiVersion": "v1", "data": {"s.yaml": weighing()}}


@pytest.fixture(scope="module")
def plane():
    require("kube-apiserver", "make .kube")
    with Plane() as plane:
        yield plane


@pytest.mark.parametrize(("version", "weight", "node"), [("v1", 1, "left"), ("v1beta2", 10, "right")])
def test_the_real_scheduler_starts_on_the_export_and_does_what_the_proposal_said(
    team, read, plane, tmp_path, version, weight, node
):
    connection = f"leaderElection: {{leaderElect: false}}\nclientConnection: {{kubeconfig: {plane.kubeconfig}}}\n"
    text = weighing(weight=weight, more=connection).replace("/v1\n", f"/{version}\n")
    proposal = team.propose(proposed=team.config(text))
    said = read(f"runs/{team.get(proposal)['comparisons'][0]['proposed_run']}/pods/default/api")["node"]
    (file := tmp_path / "exported.yaml").write_text(team.get(proposal, "export"))

    plane.wipe()
    plane.load(TUG_OF_WAR["items"])
    command = [require("kube-scheduler", "make .kube"), f"--config={file}", "--secure-port=0"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as scheduler:

        def placement():
            assert scheduler.poll() is None
            return plane.call("GET", url_of(TUG_OF_WAR["items"][-1]))["spec"].get("nodeName")

        try:
            assert until(placement, "the pod was not placed") == said == node
        finally:
            scheduler.kill()
