"""Blockers, misses, preemption, fixes and scenarios."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.screens import region
from tests.conformance.case_files import COMMITTED, read_cases

STORIES = {case["name"]: case["objects"] for case in read_cases(COMMITTED / "stories.jsonl.gz")}


@pytest.mark.parametrize(
    ("story", "pod", "cause", "link"),
    [
        (
            "gpu-fragmented",
            "train-2",
            "fragmented: 6 in all, but at most 3 on one node, and it needs 4",
            "default/train-1",
        ),
        (
            "tainted-domain",
            "web-6",
            "control-plane:NoSchedule on control, yet control counts as an empty spread domain",
            "control",
        ),
        (
            "blocked-by-neighbours",
            "noisy",
            "repelled by the anti-affinity of default/guard-0 and default/guard-1",
            "default/guard-0",
        ),
        (
            "finished-init-counts",
            "app-1",
            "holds 3 cpu for its init container migrate even after that has finished",
            "default/app-0",
        ),
        (
            "daemon-pinned",
            "agent-3",
            "the one node that it is pinned to, worker-3, there is too little room",
            "default/hog",
        ),
    ],
)
def test_the_first_blocker_states_the_cause(user, run_of, story, pod, cause, link):
    user.goto(f"{run_of(STORIES[story])}/pods/default/{pod}")

    first = region(user, "What blocks it").get_by_role("listitem").first
    expect(first).to_contain_text(cause)
    expect(first.get_by_role("link", name=link, exact=True).first).to_have_attribute("href", re.compile(f"{link}$"))


def test_a_preempting_pod_shows_its_victims_and_the_node_that_a_budget_spared(user, run_of):
    user.goto(f"{run_of(STORIES['budget-spares-node'])}/pods/default/urgent-0")

    choice = region(user, "Why this node")
    expect(choice).to_contain_text(
        "breaks no disruption budget, while evicting 1 pod on worker-0 would break default/db"
    )
    expect(choice.get_by_role("row", name="batch-0").get_by_role("cell")).to_have_text(
        ["worker-1", "chosen", "default/batch-0", "0", "1 core", ""]
    )
    expect(choice.get_by_role("row", name="worker-0")).to_contain_text("would break default/db")


def test_a_group_leads_to_a_fix_that_can_be_downloaded_and_tried(user, shop_run):
    user.goto(shop_run)
    group = region(user, "Left without a node")
    expect(group).to_contain_text("it needs 6 cpu, and 4 is free")
    expect(group).to_contain_text(re.compile("Nearest miss: big . 2 cpu short"))
    group.get_by_role("link", name="Fixes").click()

    expect(region(user, "Nearest misses").get_by_role("listitem")).to_have_text([re.compile("big"), re.compile("mid")])
    fix = region(user, "Fixes").get_by_role("listitem").first
    expect(fix).to_be_in_viewport()
    fix.get_by_role("button", name="Scenario").click()
    with user.expect_download() as download:
        fix.get_by_role("link", name="Download").click()
    assert yaml.safe_load(download.value.path().read_text())[0]["patch"]["name"] == "huge"

    fix.get_by_role("button", name="Try it").click()
    expect(region(user, "Verdict")).to_contain_text("Placed on big")
    expect(region(user, "Scenario")).to_contain_text("Change Pod shop/huge")


def test_a_failed_search_can_be_asked_for_again(user, shop_run):
    failed = {"pod": "shop/huge", "status": "failed", "error": "The worker stopped.", "fixes": None}
    user.route("**/fixes/", lambda route: route.fulfill(json=failed))
    user.goto(f"{shop_run}/pods/shop/huge")

    fixes = region(user, "Fixes")
    expect(fixes.get_by_role("alert")).to_contain_text("The worker stopped.")
    user.unroute("**/fixes/")
    fixes.get_by_role("button", name="Try again").click()
    expect(fixes.get_by_role("button", name="Try it").first).to_be_visible()


def test_a_new_run_takes_a_scenario_and_says_so(user, shop_run, refusals):
    refusals.append(400)
    user.goto(f"{shop_run}?new=run")
    user.get_by_label("Scenario").fill("- addNode: {like: big}")
    user.get_by_role("button", name="Start the run").click()
    expect(user.get_by_role("alert")).to_contain_text("did you mean addNodes")

    user.get_by_label("Scenario").fill("- addNodes: {like: big, count: 2}")
    user.get_by_role("button", name="Start the run").click()
    expect(user.get_by_text("Nothing is waiting for a node")).to_be_visible()
    expect(region(user, "Scenario")).to_contain_text("Add 2 nodes like big")

    user.get_by_role("link", name="cluster.json").click()
    expect(user.get_by_role("table", name="Runs")).to_contain_text("Add 2 nodes like big")
