"""pods/NS/NAME/diagnosis/ and fixes/"""

import pytest

from schedviz.web.fixes.models import FixSearch
from schedviz.web.jobs.services import fail


@pytest.fixture
def ask(viewer, run):
    return lambda pod="ml/train", **query: viewer.get(f"/api/v1/runs/{run}/pods/{pod}/fixes/", query)


def test_the_diagnosis_is_the_explanations(read, run):
    diagnosis = read(f"runs/{run}/pods/ml/train/diagnosis")["diagnosis"]
    assert diagnosis == read(f"runs/{run}/pods/ml/train")["diagnosis"]
    assert diagnosis["blockers"][0]["code"] == "too-large"
    assert read(f"runs/{run}/pods/shop/web/diagnosis") == {"diagnosis": None}


def test_fixes_come_from_one_search_and_each_can_be_run(ask, sent, work, create, read, snapshot):
    replies = [ask(), ask(retry="true")]
    assert [(each.status_code, each.json()["status"], each.json()["fixes"]) for each in replies] == [
        (202, "queued", None)
    ] * 2
    assert len(sent) == 1
    work()
    reply = ask()
    assert reply.status_code == 200
    assert reply.json()["fixes"]
    for fix in reply.json()["fixes"]:
        trial = create("runs", snapshot=snapshot, scenario=fix["scenario"]).json()["id"]
        work()
        assert read(f"runs/{trial}/pods/ml/train")["node"] == fix["node"]


def test_a_pod_with_a_node_has_no_fixes(ask, work):
    ask("data/db")
    work()
    assert ask("data/db").json()["fixes"] == []


@pytest.mark.parametrize("pod", ["ml/nobody", "ml/%00"])
def test_an_unknown_pod_gets_404_and_starts_nothing(ask, sent, pod):
    assert (ask(pod).status_code, sent) == (404, [])


def test_a_failed_search_says_why_until_it_is_asked_for_again(ask, work):
    ask()
    fail(FixSearch.objects.get(), "Out of memory.")
    work()
    assert ask().json().items() >= {"status": "failed", "error": "Out of memory.", "fixes": None}.items()
    assert ask(retry="true").status_code == 202
    work()
    assert ask().json().items() >= {"status": "succeeded", "error": None}.items()
