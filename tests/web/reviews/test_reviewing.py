import pytest

from schedviz.web.accounts.models import User
from tests.web.dumps import PACKING
from tests.web.reviews.cases import weighing


def allowed(team, proposal, name):
    return {action for action, may in team.get(proposal, by=name)["allowed"].items() if may}


def test_each_person_is_told_what_they_may_do(team):
    proposal = team.propose()
    own = {"comment", "edit", "revise", "close"}
    assert allowed(team, proposal, "viewer") == set()
    assert allowed(team, proposal, "author-2") == {"comment"}
    assert allowed(team, proposal, "author") == own
    assert allowed(team, proposal, "approver") == own | {"approve", "request_changes"}
    team.review(proposal, "comment", by="viewer", status=403, body="Hm")
    team.review(proposal, by="author-2", status=403)
    team.change(proposal, by="author-2", status=403, title="Mine")


def test_nobody_reviews_their_own_work(team):
    proposal = team.propose(by="admin")
    team.review(proposal, by="admin", status=403)
    team.review(proposal, "request_changes", by="admin", status=403)

    team.change(proposal, by="approver", proposed=team.config(PACKING))
    team.change(proposal, by="approver-2", ties="name")
    team.work()
    for name in ("admin", "approver", "approver-2"):
        team.review(proposal, by=name, status=403)
    team.review(proposal, by="approver-3")


def test_a_change_stays_its_writers_when_another_returns_to_it_or_carries_it_over(team):
    cluster, packing = team.cluster(), team.config(PACKING)
    proposal = team.propose(cluster=cluster)
    team.change(proposal, by="approver", proposed=packing)
    team.change(proposal, proposed=team.config())
    team.change(proposal, proposed=packing)
    team.work()
    team.review(proposal, status=403)

    team.set(cluster, config=team.config(weighing("ImageLocality")))
    team.change(proposal, rebase=True)
    team.work()
    team.review(proposal, status=403)
    team.review(proposal, by="approver-2")


def test_verdicts_wait_for_the_comparison_but_comments_do_not(team):
    proposal = team.propose(finish=False)
    team.review(proposal, status=409)
    team.review(proposal, "request_changes", status=409)
    body = "    code\n<script>"
    team.review(proposal, "comment", body=body, pod="default/api", metric="nodes_used")
    (comment,) = team.get(proposal, "reviews")["results"]
    assert [comment[key] for key in ("author", "body", "pod", "metric")] == [
        "approver",
        body,
        "default/api",
        "nodes_used",
    ]
    for bad in ({"body": " "}, {"pod": "api"}, {"metric": "luck"}, {"snapshot": proposal}, {"body": "x" * 20_001}):
        team.review(proposal, "comment", status=400, **{"body": "Hm"} | bad)


def test_each_approvers_latest_verdict_counts_once(team):
    proposal = team.propose(cluster=team.cluster(approvals_needed=2))
    for name, verdict, state in [
        ("approver", "approve", "open"),
        ("approver", "approve", "open"),
        ("approver-2", "request_changes", "changes_requested"),
        ("approver-3", "approve", "changes_requested"),
        ("approver-2", "comment", "changes_requested"),
        ("approver-2", "approve", "approved"),
        ("approver", "request_changes", "changes_requested"),
    ]:
        team.review(proposal, verdict, by=name, body="Because.")
        assert team.state(proposal) == state
    assert team.get(proposal)["blockers"] == ["Changes were requested by `approver`."]


def test_approvals_do_not_override_a_requirement_and_terms_count_as_they_are_now(team):
    cluster = team.cluster(requirements=["nodes_used>=base"])
    proposal = team.propose(cluster=cluster, requirements=["unschedulable<=base"])
    team.review(proposal)
    assert team.state(proposal) == "open"
    assert "`nodes_used>=base` is not met" in team.change(proposal, status=409, state="applied")["detail"]

    team.set(cluster, requirements=[])
    assert team.state(proposal) == "approved"
    team.set(cluster, approvals_needed=3)
    assert (team.state(proposal), team.get(proposal)["blockers"]) == ("open", ["It needs 2 more approvals."])


@pytest.mark.parametrize(
    ("change", "verdict"), [({"role": "author"}, "approve"), ({"is_active": False}, "request_changes")]
)
def test_a_verdict_lapses_with_its_approver(team, change, verdict):
    proposal = team.propose()
    team.review(proposal, verdict)
    user = User.objects.get(name="approver")
    vars(user).update(change)
    user.save()
    assert (team.state(proposal), team.get(proposal)["approvals"]) == ("open", 0)


def test_an_applied_proposal_keeps_the_terms_that_it_met(team):
    cluster = team.cluster()
    proposal = team.propose(cluster=cluster)
    team.apply(proposal)
    team.set(cluster, approvals_needed=4, requirements=["nodes_used>9"])
    User.objects.filter(name="approver").update(is_active=False)
    detail = team.get(proposal)
    keys = ("state", "stale", "approved_by", "approvals_needed", "requirements", "blockers")
    assert [detail[key] for key in keys] == ["applied", False, ["approver"], 1, [], []]
    for change in ({"state": "open"}, {"state": "closed"}, {"seeds": 4}):
        team.change(proposal, status=409, **change)


def test_a_revision_drops_the_approvals_and_keeps_the_history(team):
    proposal = team.propose()
    team.review(proposal)
    same = {key: team.get(proposal)[key] for key in ("proposed", "base", "snapshots", "seeds", "scenario", "profile")}
    kept = team.change(proposal, title="Nearer", **same)
    assert (kept["revision"], kept["state"], kept["title"]) == (1, "approved", "Nearer")

    team.change(proposal, status=409, proposed=team.config(PACKING), state="applied", title="Lost")
    revised = team.change(proposal, proposed=team.config(PACKING))
    assert (revised["revision"], revised["state"], revised["approvals"], revised["title"]) == (2, "open", 0, "Nearer")
    team.work()
    team.review(proposal, status=409, revision=1)
    team.change(proposal, status=409, revision=1, title="Late")
    assert [each["revision"] for each in team.get(proposal, "reviews")["results"]] == [1]
    assert [each["number"] for each in team.get(proposal, "revisions")["results"]] == [2, 1]
    assert team.get(proposal, "moves", revision=1)["count"] == 1
    assert [(each["actor_name"], each["action"]) for each in reversed(team.get(proposal, "events")["results"])] == [
        ("author", "proposal.opened"),
        ("approver", "review.approved"),
        ("approver", "proposal.approved"),
        ("author", "proposal.edited"),
        ("author", "proposal.revised"),
        ("author", "proposal.back_in_review"),
    ]


def test_a_closed_proposal_takes_only_comments_until_it_is_reopened(team):
    proposal = team.propose()
    team.change(proposal, status=400, state="approved")
    team.change(proposal, status=409, state="applied")
    team.review(proposal)
    team.change(proposal, state="closed")
    assert allowed(team, proposal, "approver") == {"comment", "edit", "reopen"}
    team.change(proposal, status=409, state="applied")
    team.change(proposal, state="open")
    assert team.state(proposal) == "approved"
