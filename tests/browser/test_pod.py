import re

from playwright.sync_api import expect

from tests.browser.dumps import SHOP_NODES, node, pod
from tests.browser.screens import expect_scores, region, typeset


def test_a_pending_pod_shows_every_filter_that_each_node_fails(user, shop_run):
    user.goto(f"{shop_run}/pods/shop/huge")

    steps = region(user, "Filters")
    expect(steps.get_by_role("button", name="TaintToleration")).to_have_text(typeset("TaintToleration -1 2"))
    expect(steps.get_by_role("button", name="NodeResourcesFit")).to_have_text(typeset("NodeResourcesFit -2 0"))
    nodes = region(user, "Eliminated").get_by_role("listitem")
    # By its turn, web has taken 2 more of big's 8 cores.
    expect(nodes.filter(has_text="big")).to_contain_text("needs 6 cpu, 4 free")
    expect(nodes.filter(has_text="mid")).to_contain_text("needs 6 cpu, 3 free")
    expect(nodes.filter(has_text="trainer")).to_have_text(
        re.compile(r"TaintToleration .*gpu.* first\s*NodeResourcesFit needs 6 cpu, 2 free(?!.*first)")
    )
    expect(region(user, "FailedScheduling message")).to_contain_text(
        "0/3 nodes are available: 1 node(s) had untolerated taint(s), 2 Insufficient cpu."
    )

    steps.get_by_role("button", name="TaintToleration").click()
    user.reload()
    expect(nodes).to_have_text([re.compile("trainer")])


def test_a_placed_pod_shows_the_arithmetic_of_its_win(user, shop_run):
    user.goto(f"{shop_run}/pods/shop/web")

    expect(region(user, "Verdict")).to_contain_text("beat mid by 25 points; NodeResourcesFit decided it, with +19")
    # With web, big holds 4 of 8 cores and 4 of 16 GiB: (50 + 75) // 2 free, and 100 - (50 - 25) / 2 for balance.
    expect_scores(user, "big", "TaintToleration", "0 100 *3 300 0")
    expect_scores(user, "big", "NodeResourcesFit", "62 62 *1 62 +19")
    expect_scores(user, "big", "NodeResourcesBalancedAllocation", "87 87 *1 87 +6")
    expect_scores(user, "big", "Total", "449 +25")

    user.get_by_role("listbox", name="Feasible nodes").press("ArrowDown")
    expect(user).to_have_url(re.compile(r"\?node=mid$"))
    # mid would hold 3 of 4 cores and 6 of 16 GiB: (25 + 62) // 2, and 100 - (75 - 37.5) / 2.
    expect_scores(user, "mid", "NodeResourcesFit", "43 43 *1 43 -19")
    expect_scores(user, "mid", "Total", "424 -25")


def test_a_running_pod_is_lifted_off_its_node(user, shop_run):
    user.goto(f"{shop_run}/pods/shop/db")

    expect(region(user, "Verdict")).to_contain_text("today's cluster with the pod lifted off its node")
    # Counted once, db takes a quarter of both of mid's resources. On big it would make that 3/8.
    expect_scores(user, "mid", "NodeResourcesFit", "75 75 *1 75 +13")
    expect_scores(user, "mid", "Total", "475 +13")


def test_a_tie_among_sampled_nodes(user, run_of):
    run = run_of([*(node(f"node-{number:03}", 4, "8Gi") for number in range(120)), pod("web", 1, "1Gi")])
    user.goto(f"{run}/pods/shop/web")

    expect(region(user, "Verdict")).to_contain_text("after a tie: 100 nodes share the best score")
    expect(region(user, "Verdict")).to_contain_text("stopped after 100 of 120 nodes")
    expect(region(user, "Never examined")).to_contain_text("20 nodes")

    # The last node is too far down to come with its details.
    user.get_by_role("listbox", name="Feasible nodes").press("End")
    expect(user.get_by_role("row", name="NodeResourcesFit")).to_contain_text("cpu")


def test_a_recorded_verdict_that_differs_is_flagged(user, run_of):
    recorded = "0/3 nodes are available: 3 Insufficient memory."
    condition = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": recorded}
    run = run_of([*SHOP_NODES, pod("web", 1, "1Gi", status={"conditions": [condition]})])
    user.goto(f"{run}/pods/shop/web")

    expect(region(user, "Message")).to_contain_text(recorded)
    expect(region(user, "Message")).to_contain_text("They disagree")


def test_an_unknown_pod_leads_back_to_the_run(user, shop_run, refusals):
    refusals.append(404)
    user.goto(f"{shop_run}/pods/shop/nobody")

    expect(user.get_by_role("alert")).to_contain_text("shop/nobody")
    user.get_by_role("link", name="Back to the run").click()
    expect(user).to_have_url(shop_run)
