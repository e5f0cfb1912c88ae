import json

import pytest
from playwright.sync_api import expect

from tests.analysis.lint.linting import stories
from tests.browser.dumps import MARKUP, as_file
from tests.browser.screens import region
from tests.builders import pod

STORY = stories()["packing-outvoted"]
CAUSE = "default spreading outvotes MostAllocated"
OF_RUN, OF_POD = "Findings about this run's configuration", "Findings that bear on this pod"


@pytest.fixture(scope="module")
def run(server):
    """The story's, with seven pods that request nothing."""
    config = server.json("POST", "configs/", json={"name": "packing", "text": json.dumps(STORY["config"])})
    bare = [pod(name, None, None) for name in (*"abcdef", MARKUP)]
    files = {"file": ("cluster.json", as_file("cluster.json", STORY["objects"] + bare)["buffer"])}
    upload = server.json("POST", "snapshots/", files=files, data={"run": "true", "config": config["id"]})
    snapshot = server.ended(f"snapshots/{upload['id']}/")
    return server.ended(f"runs/{snapshot['latest_run']}/")


def test_the_run_states_the_cause_and_leads_to_the_snapshots_findings(user, run):
    user.goto(f"/runs/{run['id']}")
    expect(region(user, OF_RUN).get_by_role("listitem")).to_contain_text(CAUSE)

    user.get_by_role("link", name="7 findings about this snapshot").click()
    findings = region(user, "Findings")
    expect(findings).to_contain_text("With the upstream default configuration")
    findings.locator("summary", has_text="Missing requests").press("Enter")
    findings.get_by_role("button", name="Show all 7").click()

    expect(findings.get_by_role("listitem").filter(has_text=MARKUP)).to_be_visible()
    expect(findings.get_by_text("Remedy")).to_have_count(1)


def test_a_pod_is_told_only_what_bears_on_it(user, run):
    user.goto(f"/runs/{run['id']}/pods/default/job-1")
    expect(region(user, OF_POD).get_by_role("listitem")).to_contain_text(CAUSE)
    expect(region(user, OF_POD)).not_to_contain_text("Missing requests")

    user.goto(f"/runs/{run['id']}/pods/default/a")
    expect(region(user, OF_POD)).to_contain_text("Missing requests")
    expect(region(user, OF_POD)).not_to_contain_text(CAUSE)


def test_a_sound_configuration_takes_no_room(user, shop_run):
    with user.expect_response("**/findings/"):
        user.goto(shop_run)

    expect(user.get_by_role("group", name="Outcomes")).to_be_visible()
    expect(region(user, OF_RUN)).to_have_count(0)


def test_the_editor_lints_as_one_types_and_is_quiet_on_broken_text(user, run):
    user.goto(f"/configs/new?from={run['config']}&snapshot={run['snapshot']}")
    findings, text = region(user, "Findings"), user.get_by_role("textbox", name="KubeSchedulerConfiguration")
    expect(findings).to_contain_text("On these 6 nodes")

    text.fill(json.dumps(stories()["packing-works"]["config"]))
    expect(findings).to_contain_text("No findings in this configuration.")

    text.fill("profiles: [")
    expect(findings).to_have_count(0)
