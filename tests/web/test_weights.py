import json

import pytest
import yaml

from tests.web.dumps import PACKING, SMALL_CLUSTER, dump, node, pod

FIT_OFF = {"NodeResourcesFit": 0}


@pytest.fixture
def replay(author):
    return lambda run, **body: author.post(f"/api/v1/runs/{run}/replay/", body, format="json")


def test_a_worker_counts_once_and_only_when_asked(run, viewer, read, work, sent):
    assert sent == []

    waiting = [viewer.get(f"/api/v1/runs/{run}/weights/") for _ in range(2)]
    assert [(each.status_code, each.json()["status"]) for each in waiting] == [(202, "queued")] * 2
    assert len(sent) == 1
    work()

    (profile,) = read(f"runs/{run}/weights")["influence"]["profiles"]
    decided = {each["plugin"]: each["decided"] for each in profile["plugins"] if each["decided"]["count"]}
    decider = read(f"runs/{run}/pods/shop/web")["contest"]["decided_by"]
    assert decided == {decider: {"count": 1, "examples": ["shop/web"]}}


def test_an_unfinished_run_has_neither_counts_nor_a_replay(snapshot, create, viewer, replay):
    run = create("runs", snapshot=snapshot).json()["id"]

    assert viewer.get(f"/api/v1/runs/{run}/weights/").status_code == replay(run).status_code == 409


def test_a_replay_keeps_the_runs_options_and_comes_with_a_base(snapshot, create, work, read, replay):
    config = create("configs", name="packing", text=PACKING).json()["id"]
    options = {"seed": 9, "ties": "name", "kubernetes_version": "1.33", "profile": "default-scheduler"}
    run = create("runs", snapshot=snapshot, config=config, **options).json()["id"]
    work()

    reply = replay(run, weights=FIT_OFF)
    work()

    new, base = (read(f"runs/{reply.json()[each]}") for each in ("run", "base"))
    for each in (new, base):
        assert each.items() >= (options | {"mode": "replay", "status": "succeeded"}).items()
    assert (base["config"], new["config_name"]) == (config, "packing, NodeResourcesFit off")
    assert [read(f"runs/{each['id']}/pods/shop/web")["node"] for each in (base, new)] == ["small", "large"]


def test_a_replay_keeps_the_runs_scenario(snapshot, create, work, read, replay):
    plain = create("runs", snapshot=snapshot, mode="replay").json()["id"]
    run = create("runs", snapshot=snapshot, scenario=[{"addNodes": {"like": "large", "count": 2}}]).json()["id"]
    work()

    ids = replay(run, weights=FIT_OFF).json()
    work()

    assert [read(f"runs/{each}")["summary"]["nodes"] for each in (plain, ids["base"], ids["run"])] == [2, 4, 4]


def test_replays_and_configurations_that_exist_are_used_again(run, replay, work, read):
    first = replay(run, weights=FIT_OFF).json()
    work()

    assert replay(run, weights=FIT_OFF).json() == replay(first["base"], weights=FIT_OFF).json() == first
    assert replay(run).json() == {"run": first["base"], "base": first["base"]}
    assert (read("runs")["count"], read("configs")["count"]) == (3, 1)


def test_a_replay_starts_from_the_dumps_own_configuration(upload, work, read, replay):
    found = {"kind": "ConfigMap", "metadata": {"name": "scheduler"}, "data": {"config.yaml": PACKING}}
    snapshot = upload(dump(*SMALL_CLUSTER["items"], found), run=True).json()["id"]
    work()

    run = replay(read(f"snapshots/{snapshot}")["latest_run"], weights={"NodeResourcesFit": 5}).json()["run"]

    assert "MostAllocated" in read(f"configs/{read(f'runs/{run}')['config']}")["text"]
    assert yaml.safe_load(read(f"snapshots/{snapshot}/config-hints")["text"]) == yaml.safe_load(PACKING)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"weights": {"NodePorts": 2}}, "not a score plugin"),
        ({"weights": {"NodeAffinity": "many"}}, "integer"),
        ({"weights": FIT_OFF, "profile": "other"}, "no profile named other"),
    ],
)
def test_bad_weights_store_nothing(run, replay, read, body, cause):
    reply = replay(run, **body)

    assert (reply.status_code, read("configs")["count"], read("runs")["count"]) == (400, 0, 1)
    assert cause in reply.text


def test_a_draft_gives_the_values_in_effect_and_stores_nothing(create, read):
    text = PACKING + "    plugins: {score: {enabled: [{name: NodeAffinity}], disabled: [{name: ImageLocality}]}}\n"

    draft = create("configs/draft", text=f"percentageOfNodesToScore: 40\n{text}").json()

    (profile,) = draft["profiles"]
    changed = {each["plugin"]: each["weight"] for each in profile["weights"] if each["weight"] != each["default"]}
    assert changed == {"NodeAffinity": 1, "ImageLocality": 0}
    assert (profile["strategy"], profile["percentage_of_nodes_to_score"]) == ("MostAllocated", 40)
    assert profile["resources"] == [{"name": "cpu", "weight": 1}, {"name": "memory", "weight": 1}]
    assert (draft["error"], draft["converted"], read("configs")["count"]) == (None, False, 0)


@pytest.mark.parametrize(
    "text",
    [
        PACKING.replace("/v1", "/v1beta2"),
        json.dumps({"kind": "ConfigMap", "data": {"config.yaml": PACKING}}),
        f"{PACKING}---\nkind: Namespace\n",
        "{apiVersion: v1, kind: Policy, priorities: [{name: MostRequestedPriority, weight: 1}]}",
    ],
)
def test_a_draft_that_is_not_one_v1_document_is_offered_as_one(create, text):
    draft = create("configs/draft", text=text).json()

    again = create("configs/draft", text=json.dumps(draft["document"])).json()

    assert (draft["converted"], again["converted"], again["profiles"]) == (True, False, draft["profiles"])


@pytest.mark.parametrize(
    ("text", "error"),
    [("", "this holds no"), ("a: [", "line 2"), (PACKING.replace("Most", "Best"), "profiles[0]: `pluginConfig[0]")],
)
def test_an_invalid_draft_says_why_and_cannot_be_changed(create, text, error):
    assert create("configs/draft", text=text).json()["error"].startswith(error)
    assert create("configs/draft", text=text, preset="pack").status_code == 400


def test_hints_name_the_busiest_namespaces_and_the_gpus(upload, work, read):
    trainer = node("trainer", "east", cpu="8")
    trainer["status"]["allocatable"] |= {"amd.com/gpu": "4", "nvidia.com/gpu": "0"}
    snapshot = upload(dump(trainer, pod("ml", "a", "1"), pod("shop", "a", "1"), pod("shop", "b", "1"))).json()["id"]
    work()

    hints = read(f"snapshots/{snapshot}/config-hints")

    assert (hints["namespaces"], hints["gpus"]) == (["shop", "ml"], ["amd.com/gpu"])
    assert hints["resources"] == ["amd.com/gpu", "cpu", "memory"]
