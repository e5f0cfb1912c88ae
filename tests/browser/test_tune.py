import re

import pytest
from playwright.sync_api import expect

from tests.analysis.tuning.searching import SPREAD_OUT
from tests.browser.screens import region


@pytest.fixture(scope="module")
def form(server, run_of):
    snapshot = server.ended(run_of(SPREAD_OUT).removeprefix("/") + "/")["snapshot"]
    return f"/searches/new?snapshot={snapshot}"


def start(page, form, budget):
    page.goto(form)
    page.get_by_label("Budget of runs").fill(str(budget))
    page.get_by_role("button", name="Start the search").click()


def test_a_search_leads_to_a_proposal_of_its_winner(user, form):
    start(user, form, 30)

    expect(region(user, "Verdict")).to_contain_text("The winner takes nodes_used from 6 to 1.")
    expect(region(user, "Verdict")).to_be_in_viewport(ratio=1)
    expect(user.get_by_role("table", name="Changes to the configuration")).to_contain_text("type: MostAllocated")
    user.get_by_role("combobox", name="Against").select_option(label="Replicas sharing a node")
    plot = user.get_by_role("application", name="Nodes in use against Replicas sharing a node")
    plot.locator("[data-kind=base]").hover()
    expect(plot).to_contain_text("No change")
    plot.press("ArrowUp")
    expect(user).to_have_url(re.compile(r"against=colocated&trial=\d+"))
    user.get_by_role("table", name="Trials").get_by_role("button", name="Trial 0").click()
    expect(region(user, "Trial 0")).to_contain_text("This is the base")

    user.get_by_role("button", name="Open as a proposal").click()

    expect(user).to_have_url(re.compile(r"/proposals/new\?proposed=.*require=unschedulable"))
    expect(user.get_by_label("Title")).to_have_value("Minimize: Nodes in use")


def test_a_cancelled_search_keeps_its_trials_and_is_listed(user, form):
    start(user, form, 1000)
    expect(user.get_by_role("table", name="Trials")).to_contain_text("MostAllocated")

    user.get_by_role("button", name="Cancel the search").click()

    expect(user.get_by_text("These are its trials up to then.")).to_be_visible()
    expect(user.get_by_role("button", name="Propose this trial")).to_be_visible()
    user.get_by_role("link", name="Search again").click()
    expect(user.get_by_label("Budget of runs")).to_have_value("1000")
    expect(user.get_by_role("table", name="Searches of this snapshot")).to_contain_text("Cancelled")
