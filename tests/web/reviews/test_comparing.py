from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from schedviz.web.celery import app
from schedviz.web.jobs.recovery import recover_jobs
from schedviz.web.jobs.services import claim
from schedviz.web.reviews.models import Revision, Trial
from schedviz.web.runs.models import Run
from tests.web.dumps import PACKING, dump
from tests.web.reviews.cases import HEADER, TUG_OF_WAR, weighing


def statuses(model):
    return sorted(model.objects.values_list("status", flat=True))


def test_a_proposal_waits_for_its_snapshot_and_then_says_what_moves(team, read):
    proposal = team.propose(finish=False, seeds=3)
    waiting = team.get(proposal)
    assert (waiting["status"], waiting["progress"], waiting["comparisons"][0]["result"]) == ("queued", 0, None)
    team.get(proposal, "moves", status=409)
    team.work()

    done = team.get(proposal)
    (comparison,) = done["comparisons"]
    assert (done["status"], done["progress"], done["base_name"]) == ("succeeded", 1, "Upstream defaults")
    assert (comparison["result"]["seeds"], comparison["counts"]["moved"]) == ([0, 1, 2], 1)
    assert comparison["result"]["metrics"]["nodes_used"]["proposed_by_seed"] == [1, 1, 1]
    (move,) = team.get(proposal, "moves")["results"]
    assert (move["pod"], move["from"], move["to"], move["plugin"]) == (
        "default/api",
        "left",
        "right",
        "InterPodAffinity",
    )
    assert [read(f"runs/{comparison[side]}/pods/default/api")["node"] for side in ("base_run", "proposed_run")] == [
        "left",
        "right",
    ]
    filters = [{"search": "RIGH"}, {"search": "cache"}, {"pod": "default/api"}, {"workload": "Pod/default/cache"}]
    assert [team.get(proposal, "moves", **each)["count"] for each in filters] == [1, 0, 1, 0]
    assert team.get(proposal, "workloads")["results"][0]["moved"] == 1
    assert "InterPodAffinity" in team.get(proposal, "markdown")


def test_a_proposals_replays_do_not_displace_a_snapshots_latest_run(team, read):
    snapshot = team.snapshot(run=True)
    team.work()
    own = read(f"snapshots/{snapshot}")["latest_run"]
    team.propose(snapshots=[snapshot])
    assert Run.objects.filter(snapshot=snapshot).first().is_disposable
    assert read(f"snapshots/{snapshot}")["latest_run"] == own


def test_each_snapshot_has_its_own_comparison(team):
    snapshots = [team.snapshot(dump(*TUG_OF_WAR["items"][:3])), team.snapshot()]
    proposal = team.propose(snapshots=snapshots, requirements=["nodes_used<base"])
    assert [team.get(proposal, "moves", snapshot=each)["count"] for each in snapshots] == [0, 1]
    detail = team.get(proposal)
    assert [each["result"]["requirements"][0]["met"] for each in detail["comparisons"]] == [False, True]
    assert detail["requirements"] == [{"expression": "nodes_used<base", "set_by": "proposal", "met": False}]
    team.get(proposal, "moves", status=404, snapshot=proposal)
    team.get(proposal, "moves", status=404, revision=2)


def test_runs_that_exist_are_used_again(team):
    fields = {"snapshots": [team.snapshot()], "proposed": team.config(), "seeds": 1}
    first, second = team.propose(**fields), team.propose(**fields)
    assert team.get(first)["comparisons"] == team.get(second)["comparisons"]
    assert statuses(Run) == ["succeeded"] * 2


@pytest.mark.parametrize("seeds", [1, 3])
def test_a_missing_profile_fails_and_the_suggested_field_mends_it(team, seeds):
    proposal = team.propose(proposed=team.config(weighing().replace("default-scheduler", "near")), seeds=seeds)
    failed = team.get(proposal)
    assert failed["status"] == "failed"
    assert "`profile: near`" in failed["error"]
    assert "failed" in team.review(proposal, status=409)["detail"]
    assert not {"queued", "running"} & set(statuses(Trial))

    team.change(proposal, profile="near")
    team.work()
    assert team.get(proposal, "moves")["results"][0]["to"] == "right"


def test_a_snapshot_that_cannot_be_read_fails_the_proposal(team):
    proposal = team.propose(snapshots=[team.snapshot(b"{")], seeds=2)
    assert team.get(proposal)["error"].startswith("The snapshot could not be read")
    assert statuses(Trial) == ["cancelled"]


def test_the_base_is_the_upstream_default_even_if_the_dump_has_a_configuration(team):
    held = {"kind": "ConfigMap", "metadata": {"name": "sched", "namespace": "kube-system"}, "data": {"a": weighing()}}
    proposal = team.propose(snapshots=[team.snapshot(dump(*TUG_OF_WAR["items"], {"apiVersion": "v1", **held}))])
    (comparison,) = team.get(proposal)["comparisons"]
    assert comparison["counts"]["moved"] == 1
    assert "kube-system/sched" in comparison["result"]["warnings"][0]["message"]


def test_lost_messages_and_a_killed_worker_only_delay_it(team, sent):
    snapshot = team.snapshot()
    team.work()
    proposal = team.propose(snapshots=[snapshot], finish=False, seeds=2)
    claim(Trial, Trial.objects.get().id)
    Trial.objects.update(seen_at=timezone.now() - timedelta(minutes=5))
    assert team.get(proposal)["status"] == "running"
    for _ in range(2):
        sent.clear()
        recover_jobs(resend_after=timedelta(0))
        for name, arguments in list(sent):
            app.tasks[name](*arguments)
    assert team.get(proposal)["status"] == "succeeded"


def test_a_failure_is_found_even_if_nobody_was_told(team, sent):
    proposal = team.propose(finish=False, seeds=2)
    Trial.objects.update(status="failed", error="Out of luck.")
    team.work()
    assert team.get(proposal)["error"] == "Out of luck."


def test_an_unreadable_snapshot_fails_the_proposal_even_if_its_worker_dies_at_the_commit(team, sent, monkeypatch):
    proposal = team.propose(snapshots=[team.snapshot(b"{")], finish=False, seeds=2)
    sent[:] = [each for each in sent if each[0] != Revision.task_name]  # Another worker took it, too early.
    with monkeypatch.context() as dead:
        dead.setattr(connection, "run_and_clear_commit_hooks", lambda: connection.run_on_commit.clear())
        team.work()
    assert team.get(proposal)["error"] is None

    recover_jobs(resend_after=timedelta(0))
    team.work()
    assert team.get(proposal)["error"].startswith("The snapshot could not be read")


def test_a_revision_cancels_the_work_that_only_the_last_one_needed(team):
    proposal = team.propose(finish=False, seeds=2)
    first = team.get(proposal)["comparisons"][0]
    second = team.change(proposal, proposed=team.config(PACKING))["comparisons"][0]
    team.work()
    assert first["base_run"] == second["base_run"]
    assert Run.objects.get(id=first["proposed_run"]).status == "cancelled"
    assert statuses(Trial) == statuses(Revision) == ["cancelled", "succeeded"]


def test_a_run_that_another_proposal_waits_for_is_not_cancelled(team):
    fields = {"snapshots": [team.snapshot()], "proposed": team.config(), "finish": False}
    revised, other = team.propose(**fields), team.propose(**fields)
    team.change(revised, proposed=team.config(PACKING))
    team.work()
    assert team.get(other)["status"] == "succeeded"


def test_cost_follows_the_prices_that_the_revision_started_with(team):
    cluster = team.cluster(requirements=["cost<base"])
    proposal = team.propose(cluster=cluster)
    assert team.get(proposal)["requirements"][0]["met"] is False

    team.set(cluster, prices={"medium": 0.25})
    assert [each["code"] for each in team.get(proposal)["warnings"]] == ["prices-changed"]
    team.change(proposal, recompute=True)
    team.work()
    detail = team.get(proposal)
    cost = detail["comparisons"][0]["result"]["metrics"]["cost"]
    assert (cost["base"], cost["proposed"], detail["requirements"][0]["met"]) == (0.5, 0.25, True)


def test_the_list_is_filtered_and_costs_a_fixed_number_of_queries(team):
    def listed(**query):
        with CaptureQueriesContext(connection) as queries:
            titles = [each["title"] for each in team.call("get", "proposals", "viewer", 200, query)["results"]]
        return titles, len(queries)

    cluster = team.cluster(config=team.config(PACKING))
    team.review(team.propose(title="One", cluster=cluster))
    team.call("get", "clusters", "viewer", 200, {})  # A token's first use is written down.
    _, for_one = listed()
    team.review(team.propose(title="Two", cluster=cluster, base=team.config(HEADER)), "request_changes")
    team.propose(title="Three", description="For the GPUs", finish=False)
    assert listed() == (["Three", "Two", "One"], for_one)
    assert listed(cluster=cluster)[0] == ["Two", "One"]
    assert listed(state=["open", "approved"])[0] == ["Three", "One"]
    assert listed(search="gpu", state="", cluster="")[0] == ["Three"]


def test_bad_proposals_are_refused_and_leave_nothing(team):
    loose, filed = team.snapshot(), team.snapshot(cluster=team.cluster())
    for fields, cause in [
        ({"snapshots": []}, "empty"),
        ({"snapshots": [loose] * 11}, "10"),
        ({"snapshots": [team.config()]}, "no snapshot"),
        ({"snapshots": [loose, filed]}, "same cluster"),
        ({"snapshots": loose}, "list"),
        ({"proposed": None}, "null"),
        ({"proposed": ["default"]}, "UUID"),
        ({"proposed": True}, "UUID"),
        ({"base": loose}, "no config"),
        ({"title": "a\0b"}, "Null"),
        ({"description": "x" * 20_001}, "20000"),
        ({"seeds": 10**30}, "20"),
        ({"requirements": ["nodes<3"]}, "nodes_used"),
        ({"requirements": "nodes_used<3"}, "list"),
        ({"profile": "absent"}, "no profile"),
        ({"kubernetes_version": "new"}, "version"),
        ({"scenario": [{"explode": {}}]}, "explode"),
    ]:
        assert cause in str(team.propose(status=400, finish=False, **{"snapshots": [loose]} | fields)), fields
    assert (Revision.objects.count(), Run.objects.count()) == (0, 0)
