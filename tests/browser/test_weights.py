import re

import pytest
from playwright.sync_api import expect

from tests.analysis.weights.stories import STORIES
from tests.browser.dumps import node, pod
from tests.browser.screens import expect_scores, region

TUG = STORIES["tug-of-war-default"]


@pytest.fixture(scope="module")
def tug(run_of):
    return f"{run_of(TUG['objects'])}/pods/{TUG['expected'][-1]['pod']}"


def sliders(page):
    return region(page, "Try other weights")


def marks(page):
    return sliders(page).get_by_role("listitem").get_by_role("button")


def test_a_slider_reranks_the_nodes_and_lives_in_the_address(user, tug):
    user.goto(tug)
    expect(marks(user)).to_have_text(["NodeAffinity at 1 or less: k8s-0002", "InterPodAffinity at 3 or more: k8s-0002"])
    expect(sliders(user)).to_contain_text("holds the earlier placements fixed")

    user.get_by_role("slider", name="InterPodAffinity").press("ArrowRight")
    expect(user).to_have_url(re.compile(r"weights=InterPodAffinity%3A3$"))
    user.reload()

    expect(sliders(user).get_by_role("status")).to_contain_text("k8s-0002 wins instead")
    expect(user.get_by_role("listbox").get_by_role("option").first).to_contain_text("k8s-0002")
    expect(user.get_by_role("table", name="Scores of k8s-0002").get_by_role("row", name="InterPod")).to_contain_text(
        "300"
    )

    sliders(user).get_by_role("button", name="Reset").click()
    expect(user).to_have_url(tug)
    expect(user.get_by_role("listbox").get_by_role("option").first).to_contain_text("chosen")


def test_the_marks_follow_the_other_sliders(user, tug):
    user.goto(tug)

    user.get_by_label("Weight of NodeAffinity").fill("20")
    marks(user).filter(has_text="InterPodAffinity at 21 or more").click()

    expect(user.get_by_label("Weight of InterPodAffinity")).to_have_value("21")
    expect(sliders(user).get_by_role("status")).to_contain_text("k8s-0002 wins instead")


def test_a_tie_is_called_a_tie_and_nonsense_in_the_address_is_ignored(user, shop_run):
    user.goto(f"{shop_run}/pods/shop/web?weights=NodeResourcesFit:0,NodeResourcesBalancedAllocation:0,constructor:3,:")

    expect(sliders(user).get_by_role("status")).to_have_text("A tie: 2 nodes share the best score, 300.")
    expect_scores(user, "big", "NodeResourcesFit", "62 62 off 0 0")


def test_one_click_replays_the_cluster_and_leads_to_the_differences(user, tug):
    user.goto(f"{tug}?weights=InterPodAffinity:3")

    user.get_by_role("button", name="Replay the cluster with these weights").click()

    changes = region(user, "What the new weights change")
    heatmap = changes.get_by_role("link", name="Heatmap of the differences")
    expect(heatmap).to_have_attribute("href", re.compile(r"/heatmap\?color=difference&base=[-\w]+$"))
    changes.get_by_role("link", name="The same pod in this replay").click()
    expect(region(user, "Verdict")).to_contain_text("Placed on k8s-0002")


def test_the_weights_tab_counts_decisions_and_leads_to_an_example(user, shop_run):
    user.goto(f"{shop_run}/weights")

    expect(region(user, "default-scheduler")).to_contain_text("0 decisions were ties")
    fit = user.get_by_role("row", name="NodeResourcesFit")
    expect(fit.get_by_role("cell").nth(2)).to_contain_text("100%")
    fit.get_by_role("link").click()
    expect(region(user, "Verdict")).to_contain_text("NodeResourcesFit decided it")


def test_a_run_with_nothing_scored_offers_a_replay(user, run_of):
    running = pod("web", 1, "1Gi", nodeName="a")
    running["metadata"]["ownerReferences"] = [
        {"apiVersion": "batch/v1", "kind": "Job", "name": "j", "controller": True}
    ]
    user.goto(f"{run_of([node('a', 4, '8Gi'), node('b', 4, '8Gi'), running])}/weights")

    expect(user.get_by_text("Nothing was scored in this run")).to_be_visible()
    user.get_by_role("button", name="Replay the cluster").click()

    expect(region(user, "default-scheduler")).to_contain_text("1 decision was a tie (100%)")
