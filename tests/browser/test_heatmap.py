import csv
import io
import re
import struct

import pytest
from playwright.sync_api import expect

from tests.browser.dumps import SHOP_NODES, SHOP_PODS, ZONE, node, pod
from tests.browser.screens import region
from tests.support.programs import wait_for

FIRST_CELL = {"x": 20, "y": 80}
FIRST_GPU_CELL = {"x": 20, "y": 110}
PIXEL_OF_FIRST_CELL = "canvas => [...canvas.getContext('2d').getImageData(200, 90, 1, 1).data]"
COUNT_PAINTS = """() => {
    const { clearRect } = CanvasRenderingContext2D.prototype;
    window.paints = 0;
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
        window.paints += this.canvas.role === "application";
        clearRect.apply(this, box);
    };
}"""
FORMULA = "=1+1"


def gpu_pod(name, gpus, cpu, resource="nvidia.com/gpu", **spec):
    made = pod(name, cpu, "1Gi", **spec)
    made["spec"]["containers"][0]["resources"]["requests"][resource] = str(gpus)
    return made


def replica(number, **spec):
    rule = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}
    selector = {"labelSelector": {"matchLabels": {"app": "api"}}}
    made = pod(f"api-{number}", 1, "1Gi", topologySpreadConstraints=[rule | selector], **spec)
    made["metadata"]["labels"] = {"app": "api"}
    return made


@pytest.fixture(scope="module")
def lab_run(run_of):
    """Three replicas crowd zone-a. Then a pod takes most of the CPU that the GPUs of `dgx` need."""
    sliced = node("sliced", 4, "16Gi", {ZONE: "zone-b", "rack": FORMULA})
    sliced["status"]["allocatable"]["nvidia.com/mig-1g.5gb"] = "7"
    metrics = {"apiVersion": "metrics.k8s.io/v1beta1", "kind": "NodeMetrics", "metadata": {"name": "dgx"}}
    return run_of(
        [
            node("dgx", 32, "64Gi", {ZONE: "zone-a", "rack": "r1"}, gpus=8),
            sliced,
            metrics | {"usage": {"cpu": "8", "memory": "1Gi"}},
            gpu_pod("train", 2, 4, nodeName="dgx"),
            gpu_pod("speech", 1, 1, "nvidia.com/mig-1g.5gb", nodeName="sliced"),
            *(replica(number, nodeName="dgx") for number in range(3)),
            replica(3),
            pod("etl", 20, "1Gi"),
        ]
    )


def totals(page):
    return page.get_by_role("list", name="Totals by group").get_by_role("listitem")


def key(page, label):
    return page.get_by_role("list", name="Legend").get_by_role("listitem").filter(has_text=label)


def exported(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Export as {kind}").click()
    return download.value.path().read_bytes()


def test_zones_total_their_nodes_for_the_chosen_resource(user, shop_run):
    user.goto(f"{shop_run}/heatmap")
    expect(totals(user)).to_have_text(["zone-a 50% 4 of 8 cores 1 node", "zone-b 17% 1 of 6 cores 2 nodes"])

    user.get_by_label("Colour by").select_option("nvidia.com/gpu")
    user.reload()
    expect(totals(user)).to_contain_text(["has no nvidia.com/gpu", "0 of 2"])

    user.get_by_label("Colour by").select_option(label="Pod count")
    expect(totals(user)).to_contain_text(["2 pods", "1 pod on 1 node"])


def test_a_node_gives_numbers_on_hover_without_a_repaint_and_its_pods_on_a_click(user, shop_run):
    user.goto(f"{shop_run}/heatmap")
    nodes = user.get_by_role("application")
    nodes.wait_for()
    user.evaluate("document.fonts.ready")
    user.evaluate(COUNT_PAINTS)

    nodes.hover(position=FIRST_CELL)
    expect(user.get_by_role("tooltip")).to_contain_text("4 of 8 cores 50%")
    assert user.evaluate("paints") == 0
    nodes.click(position=FIRST_CELL)
    expect(region(user, "big").get_by_role("list", name="Placed by this run")).to_have_text("shop/web")
    expect(region(user, "big").get_by_role("list", name="Already running")).to_have_text("shop/cache")


def test_the_keyboard_reaches_a_nodes_taints_and_labels(user, shop_run):
    user.goto(f"{shop_run}/heatmap")
    user.get_by_role("application").press("End")
    user.keyboard.press("Enter")

    expect(region(user, "trainer").get_by_role("list", name="Taints")).to_have_text("gpu:NoSchedule")
    expect(region(user, "trainer").get_by_role("list", name="Labels")).to_contain_text(f"{ZONE}=zone-b")


def test_the_canvas_is_painted_again_in_the_dark(user, shop_run):
    def painted_colour():
        *colour, opacity = user.get_by_role("application").evaluate(PIXEL_OF_FIRST_CELL)
        return opacity and colour

    user.goto(f"{shop_run}/heatmap")
    light = wait_for(painted_colour, "the first paint")
    user.get_by_role("button", name="Switch to dark").click()

    assert wait_for(lambda: painted_colour() != light and painted_colour(), "another colour")


def test_the_slider_steps_and_plays_and_is_kept_in_the_address(user, shop_run):
    user.goto(f"{shop_run}/heatmap?node=big")
    user.get_by_role("slider").press("Home")
    expect(totals(user).first).to_contain_text("2 of 8 cores")
    expect(region(user, "big").get_by_role("link")).to_have_text("shop/cache")
    expect(user).to_have_url(re.compile("step=0"))

    user.reload()
    expect(user.get_by_role("slider")).to_have_value("0")
    user.get_by_role("button", name="Play the run").click()
    expect(totals(user).first).to_contain_text("4 of 8 cores")
    expect(user).not_to_have_url(re.compile("step="))


def test_a_pod_is_found_by_search_and_shows_scores_and_filters(user, shop_run):
    user.goto(f"{shop_run}/heatmap?color=pod")
    user.get_by_placeholder("Type to search").fill("we")
    user.get_by_role("option", name="shop/web").click()

    expect(user).to_have_url(re.compile("pod=shop%2Fweb"))
    expect(totals(user).last).to_contain_text("1 of 2 feasible")
    expect(key(user, "TaintToleration")).to_have_text("TaintToleration 1")


def test_nodes_that_the_search_never_reached_are_shown_as_such(user, run_of):
    run = run_of([*(node(f"n{number}", 4, "8Gi") for number in range(130)), pod("web", 1, "1Gi")])
    user.goto(f"{run}/heatmap?color=pod&pod=shop/web")

    expect(key(user, "Never examined")).to_have_text("Never examined 30")


def test_a_workload_shows_its_skew_at_each_step(user, lab_run):
    user.goto(f"{lab_run}/heatmap?color=workload&step=0")
    user.get_by_placeholder("Type to search").click()
    user.get_by_role("option", name="Pod/shop/api-*").click()
    expect(region(user, "Spread")).to_contain_text("Skew 3, above maxSkew 1")

    user.get_by_role("slider").press("End")
    expect(region(user, "Spread")).to_contain_text("Skew 2, above maxSkew 1")
    expect(region(user, "Spread").get_by_role("listitem")).to_have_text(["zone-a 3", "zone-b 1"])


def test_gpus_show_holders_slices_stranding_and_room(user, lab_run):
    user.goto(f"{lab_run}/heatmap?color=gpu&node=sliced")
    expect(totals(user)).to_contain_text(["2 of 8 GPUs · 4 stranded", "1 of 7 slices"])
    expect(region(user, "sliced").get_by_role("list", name="MIG 1g.5gb")).to_contain_text("0 shop/speech")
    expect(region(user, "All GPU nodes")).to_contain_text("The numbering is ours")
    expect(region(user, "Assumed need for each GPU")).to_contain_text("ignoring taints")
    expect(region(user, "Assumed need for each GPU").get_by_role("cell")).to_have_text(
        ["nvidia.com/gpu", "2", "512 MiB"]
    )

    user.get_by_role("application").hover(position=FIRST_GPU_CELL)
    devices = user.get_by_role("tooltip").get_by_role("listitem")
    expect(devices).to_have_text([re.compile(each) for each in ("0.1 shop/train", "2.3 Free", "4.7 Stranded")])
    user.get_by_role("slider").press("Home")
    expect(region(user, "All GPU nodes").get_by_role("group")).to_contain_text("1-GPU 6 2-GPU 3 4-GPU 1 8-GPU 0")
    dgx, _ = csv.DictReader(io.StringIO(exported(user, "CSV").decode("utf-8-sig")))
    assert (dgx["Stranded"], dgx["Held by"]) == ("0", "shop/train")


def test_actual_use_says_that_it_is_the_dumps(user, lab_run):
    user.goto(f"{lab_run}/heatmap")
    user.get_by_label("Colour by").select_option(label="CPU in use")

    expect(totals(user)).to_contain_text(["25% 8 of 32 cores", "Not reported"])
    expect(user.get_by_text("Measured when the dump was taken")).to_be_visible()


def test_a_difference_shows_the_nodes_that_only_one_run_has(user, shop_run, run_of):
    other = run_of([SHOP_NODES[0], node("spare", 4, "8Gi", {ZONE: "zone-c"}), SHOP_PODS[0]])
    user.goto(f"{shop_run}/heatmap?color=difference")
    user.get_by_label("Other run").select_option(other.removeprefix("/runs/"))

    expect(totals(user)).to_contain_text(["+25 pp 25% → 50%", "Only in this run", "Only in the other run"])


def test_the_tables_follow_the_search_and_both_labels(user, lab_run):
    user.goto(f"{lab_run}/heatmap?view=groups")
    user.get_by_label("Then by").select_option("rack")
    rows = user.get_by_role("table").get_by_role("row")
    expect(rows.nth(2).get_by_role("cell")).to_have_text(["zone-a", "r1", "1", "27 cores", "32 cores", "84%"])

    user.get_by_text("Nodes", exact=True).first.click()
    for order in ("descending", "ascending"):
        user.get_by_role("button", name="Share").click()
        expect(user.get_by_role("columnheader", name="Share")).to_have_attribute("aria-sort", order)
    expect(rows.nth(1)).to_contain_text("sliced")
    user.get_by_label("Find nodes").fill("DG")
    expect(rows).to_contain_text(["Node", "dgx"])
    expect(rows).to_have_count(2)


def test_exports_hold_the_view_and_keep_labels_as_text(user, lab_run):
    user.goto(f"{lab_run}/heatmap?group_by=rack&step=0")

    assert list(csv.reader(io.StringIO(exported(user, "CSV").decode("utf-8-sig")))) == [
        ["Node", "rack", "Requested (cores)", "Allocatable (cores)", "Share (%)"],
        ["sliced", f"'{FORMULA}", "1", "4", "25"],
        ["dgx", "r1", "7", "32", "21.875"],
    ]
    assert struct.unpack_from(">x3s12xI", exported(user, "PNG")) == (b"PNG", 2512)


def test_a_link_to_what_the_run_lacks_says_so_and_leads_back(user, shop_run, refusals):
    refusals.append(400)
    user.goto(f"{shop_run}/heatmap?color=workload&workload=Deployment/shop/gone")
    expect(user.get_by_role("alert")).to_contain_text("no workload Deployment/shop/gone")

    user.get_by_role("link", name="Show CPU by zone").click()
    expect(totals(user)).to_have_count(2)
