import json

import pytest
import yaml

from schedviz.web.audit.models import Event
from schedviz.web.clusters.models import FROM_DUMP
from tests.web.dumps import PACKING, dump
from tests.web.reviews.cases import HEADER, TUG_OF_WAR, weighing


def test_applying_makes_it_current_and_others_stale_and_can_be_rolled_back(team, read):
    cluster = team.cluster()
    snapshots = [team.snapshot(cluster=cluster)]
    first, other = team.propose(snapshots=snapshots), team.propose(snapshots=snapshots, proposed=team.config(PACKING))
    team.review(other)
    applied = team.apply(first)
    assert read(f"clusters/{cluster}")["config"] == applied["proposed"]
    assert team.get(other)["stale"]
    assert "no longer" in team.change(other, status=409, state="applied")["detail"]

    now, original = read(f"clusters/{cluster}/history")["results"]
    assert (now["proposal"], now["author"], original["config_name"]) == (first, "author", "Upstream defaults")
    assert "+            weight: 10\n" in now["diff"]
    rollback = team.propose(snapshots=snapshots, proposed=original["config"])
    (move,) = team.get(rollback, "moves")["results"]
    assert (move["from"], move["to"]) == ("right", "left")
    team.apply(rollback)
    assert not team.get(other)["stale"]


def test_a_base_is_stale_by_what_it_says(team):
    cluster = team.cluster(config=team.config(PACKING))
    reformatted = team.config(json.dumps(yaml.safe_load(PACKING), sort_keys=True))
    proposals = [team.propose(cluster=cluster, base=base, finish=False) for base in (None, reformatted, "default")]
    assert [team.get(each)["stale"] for each in proposals] == [False, False, True]
    assert not team.change(proposals[2], base=None)["stale"]


def test_a_stale_proposal_is_carried_over_unless_both_changed_the_same(team):
    cluster = team.cluster()
    proposal = team.propose(cluster=cluster, finish=False)
    assert team.change(proposal, rebase=True)["revision"] == 1
    team.set(cluster, config=team.config(weighing(weight=7)))
    assert "InterPodAffinity.weight`" in team.change(proposal, status=409, rebase=True)["detail"]

    team.set(cluster, config=team.config(weighing("ImageLocality", 4, more="parallelism: 4\n")))
    assert not team.change(proposal, rebase=True)["stale"]
    diff = team.get(proposal, "diff")
    assert (diff["changes"], diff["warnings"]) == (["The weight of InterPodAffinity goes from 2 to 10."], [])


def test_what_was_made_from_a_dump_still_says_so_once_carried_over(team):
    cluster = team.cluster()
    proposal = team.propose(cluster=cluster, finish=False)
    team.set(cluster, config=team.config(FROM_DUMP + PACKING))
    assert [each["code"] for each in team.change(proposal, rebase=True)["warnings"]] == ["made-from-dump"]


def test_only_an_admin_sets_a_clusters_terms(team, read):
    team.call("post", "clusters", "author", 403, {"name": "test", "approvals_needed": 1})
    cluster = team.call("post", "clusters", "author", 201, {"name": "test"})["id"]
    team.set(cluster, by="approver", status=403, config=team.config(HEADER))
    for bad in (
        {"approvals_needed": 0},
        {"requirements": ["cost"]},
        {"requirements": ["cost<1"] * 31},
        {"prices": {"a\0": 1}},
        {"prices": {"small": -1}},
        {"prices": {"small": "NaN"}},
        {"prices": [1]},
    ):
        assert team.set(cluster, status=400, **bad).keys() == bad.keys()
    terms = {"approvals_needed": 2, "requirements": ["zone_skew<2"], "prices": {"small": 0.5}}
    team.set(cluster, **terms)
    team.set(cluster, **terms, config=None)
    assert read(f"clusters/{cluster}").items() >= terms.items()
    assert [each.detail for each in Event.objects.filter(action__startswith="cluster.", actor_name="admin")] == [terms]


def test_a_snapshot_can_be_filed_and_deleted_until_a_proposal_refers_to_it(team):
    cluster, used, spare = team.cluster(), team.snapshot(), team.snapshot()
    assert team.call("patch", f"snapshots/{used}", "author", 200, {"cluster": cluster})["cluster_name"] == "prod"
    assert team.call("get", "snapshots", "viewer", 200, {"cluster": cluster})["count"] == 1
    proposal = team.propose(snapshots=[used])
    team.change(proposal, status=400, snapshots=[spare])
    for method, body in (("patch", {"cluster": None}), ("delete", {})):
        assert "Stay near the cache" in team.call(method, f"snapshots/{used}", "author", 409, body)["detail"]
    team.call("delete", f"snapshots/{spare}", "author", 204, {})
    actions = Event.objects.filter(subject_type="snapshot").values_list("action", flat=True)
    assert list(actions) == ["snapshot.deleted", "snapshot.filed", "snapshot.uploaded", "snapshot.uploaded"]


@pytest.mark.parametrize(
    ("held", "base", "warnings"),
    [([], "Upstream defaults", []), ([yaml.safe_load(PACKING)], "Found in", ["made-from-dump"])],
)
def test_the_sliders_lead_to_a_proposal(team, create, read, held, base, warnings):
    snapshot = team.snapshot(dump(*TUG_OF_WAR["items"], *held))
    run = create("runs", snapshot=snapshot).json()["id"]
    team.work()
    configs = team.call("post", f"runs/{run}/configs", "author", 200, {"weights": {"InterPodAffinity": 9}})
    assert read(f"configs/{configs['base']}")["name"].startswith(base)
    proposal = team.propose(snapshots=[snapshot], **configs)
    assert team.get(proposal, "diff")["changes"] == ["The weight of InterPodAffinity goes from 2 to 9."]
    assert [each["code"] for each in team.get(proposal)["warnings"]] == warnings
