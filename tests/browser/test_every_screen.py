"""Each screen of the demo, in both schemes and both languages, 1,280 pixels wide."""

import json
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from schedviz.analysis.weights.presets import with_preset
from schedviz.demo import demo_dump, scaling
from schedviz.engine.config import default_config
from schedviz.engine.config.writing import to_yaml
from tests.browser.english import QUOTES_THE_SERVER, WORDS, assert_only_kubernetes_speaks_english
from tests.support.demo import LOADING, settle
from tests.support.programs import wait_for

AXE = Path(__file__).parents[2] / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
OTHER_STEPS = """\
- addNodes: {like: general-b-01}
- scale: {kind: Deployment, namespace: shop, name: cart, replicas: 2}
- deschedule: {policy: {profiles: [{name: even, plugins: {balance: {enabled: [RemoveDuplicates]}}}]}}
- fit: {kind: Deployment, namespace: shop, name: search}
"""
NAVIGATE = """(address) => { history.pushState(null, "", address); dispatchEvent(new PopStateEvent("popstate")); }"""
# The pause outlasts the debouncing of an editor's first request.
UNTIL_IDLE = "() => new Promise((done) => setTimeout(() => requestIdleCallback(done), 400))"
CLIPPED_BUTTONS = """[...document.querySelectorAll(".mantine-Button-label")]
    .filter((label) => label.scrollWidth > label.clientWidth).map((label) => `clipped: ${label.textContent}`)"""


def proposal_screens(server, snapshot):
    """Packing, as the demo proposes it, with a moved pod opened."""
    cluster = server.json("POST", "clusters/", json={"name": uuid4().hex, "requirements": ["zone_skew<=base"]})["id"]
    server.json("PATCH", f"snapshots/{snapshot}/", json={"cluster": cluster})
    text = to_yaml(with_preset(default_config(), "default-scheduler", "pack"))
    config = server.json("POST", "configs/", json={"name": "Pack", "text": text})["id"]
    fields = {"title": "Pack", "description": "**Cheaper**", "proposed": config, "snapshots": [snapshot], "seeds": 2}
    route = f"proposals/{server.json('POST', 'proposals/', json=fields)['id']}"
    server.ended(f"{route}/")
    pod = server.json("GET", f"{route}/moves/")["results"][0]["pod"]
    server.json("POST", f"{route}/reviews/", json={"verdict": "comment", "body": "Why?", "pod": pod})
    return [f"/{route}?pod={pod}", f"/proposals/new?snapshot={snapshot}&require=cost<9", f"/clusters/{cluster}"]


def what_if_screens(server, snapshot):
    """The demo's own story with every other kind of step, and the loss of a kind of GPU after it."""
    steps = scaling.SCENARIO + OTHER_STEPS
    saved = server.json("POST", "scenarios/", json={"name": "Peak", "steps": steps})["id"]
    run = server.json("POST", "runs/", json={"snapshot": snapshot, "scenario": steps})["id"]
    assert server.ended(f"runs/{run}/")["error"] is None
    outages = server.json("POST", f"runs/{run}/outages/", json={"label": "nvidia.com/mig.strategy"})["outages"]
    for each in (*outages, server.json("POST", f"runs/{run}/baseline/")):
        server.ended(f"runs/{each['run']['id']}/")
    return [f"/snapshots/{snapshot}/what-if?scenario={saved}", f"/runs/{run}/what-if?lose=nvidia.com/mig.strategy"]


@pytest.fixture(scope="module")
def screens(server, run_of):
    run = run_of(json.loads(demo_dump())["items"])
    route = run.removeprefix("/") + "/"
    snapshot = server.ended(route)["snapshot"]
    replay = server.json("POST", "runs/", json={"snapshot": snapshot, "mode": "replay"})
    server.ended(f"runs/{replay['id']}/")
    goal = {"metric": "nodes_used", "direction": "minimize", "budget": 10, "requirements": ["zone_skew<100"]}
    search = server.json("POST", "searches/", json={"snapshot": snapshot, **goal})
    server.ended(f"searches/{search['id']}/")
    pods = {each["outcome"]: each for each in server.json("GET", f"{route}decisions/")["results"]}
    pods["bound"] = server.json("GET", f"{route}running/")["results"][-1]
    placed = pods["scheduled"]
    heatmaps = [
        {"node": placed["node"], "then_by": "node.kubernetes.io/instance-type"},
        {"color": "gpu", "step": 3},
        {"color": "usage", "view": "nodes"},
        {"color": "workload", "workload": placed["workload"]},
        {"color": "pod", "pod": placed["pod"]},
        {"color": "difference", "base": replay["id"], "view": "groups"},
    ]
    return [
        "/",
        f"/snapshots/{snapshot}",
        run,
        f"{run}/timing",
        f"{run}/weights",
        "/configs",
        f"/searches/new?snapshot={snapshot}",
        f"/searches/{search['id']}",
        f"/configs/new?snapshot={snapshot}",
        *(f"{run}/pods/{each['pod']}" for each in pods.values()),
        *(f"{run}/heatmap?{urlencode(view)}" for view in heatmaps),
        *proposal_screens(server, snapshot),
        *what_if_screens(server, snapshot),
        "/account",
        "/people",
        "/audit",
        "/invitation",
        "/nowhere",
        "/sign-in",
    ]


def tour(page, screens):
    """Without loading the page again, which would take most of the time. Gives each address once it has settled."""
    under_way = set()
    page.on("request", lambda request: under_way.add(request))
    for end in ("requestfinished", "requestfailed"):
        page.on(end, lambda request: under_way.discard(request))

    def is_at_rest():
        expect(page.locator(LOADING)).to_have_count(0)
        was_quiet = not under_way
        page.evaluate(UNTIL_IDLE)
        return was_quiet and not under_way and page.locator(LOADING).count() == 0

    for address in screens:
        page.evaluate(NAVIGATE, address)
        wait_for(is_at_rest, address)
        yield address


def assert_sound(page, screens, scheme, language, look=lambda address: None):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.goto("/account")
    settle(page)
    page.evaluate(AXE.read_text())
    faults, titles = {}, {}
    for address in tour(page, screens):
        look(address)
        titles[address] = page.title()
        faults[address] = page.evaluate(SERIOUS_FAULTS) + page.evaluate(CLIPPED_BUTTONS)
        assert page.evaluate("document.documentElement.scrollWidth") <= 1280, address
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", scheme)

    assert {address: found for address, found in faults.items() if found} == {}
    assert list(titles.values()).count(titles["/nowhere"]) == 1, "It kept the title of the screen before."


def test_no_screen_has_a_serious_fault_or_overflows(user, screens):
    assert_sound(user, screens, "light", "en")


@pytest.mark.usefixtures("_first_screen")
def test_nor_in_the_dark_and_in_chinese_where_only_kubernetes_speaks_english(user, screens):
    seen = {}

    def note_words(address):
        if QUOTES_THE_SERVER.search(address):
            expect(user.get_by_text("正在用调度器验证修复方案")).to_have_count(0)
            seen.update(dict.fromkeys(user.evaluate(WORDS), address))

    user.get_by_role("button", name="中文").click()
    expect(user.get_by_role("button", name="退出登录")).to_be_visible()

    assert_sound(user, screens, "dark", "zh", note_words)
    assert_only_kubernetes_speaks_english(seen)


@pytest.mark.browser_context_args(locale="zh-CN")
def test_a_browser_that_prefers_chinese_gets_it(user):
    user.goto("/")
    expect(user.get_by_role("button", name="退出登录")).to_be_visible()
