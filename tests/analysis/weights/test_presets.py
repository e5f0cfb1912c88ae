import json
from collections import Counter

import pytest

from schedviz.analysis.weights.presets import with_preset
from schedviz.cluster.messages import InputError
from schedviz.demo import demo_dump
from schedviz.engine.config import default_config
from tests.analysis.lint.linting import report
from tests.analysis.weights.stories import STORIES, reread
from tests.builders import GPU, Ran, config, node, pod, pod_spec, running, workload

DEFAULT = "default-scheduler"


def preset(name, *names, base=None):
    return reread(with_preset(base or default_config(), DEFAULT, name, names))


def gpu_pod(name, gpus, resource=GPU, **fields):
    made = pod(name, **fields)
    made["spec"]["containers"][0]["resources"]["limits"] = {resource: str(gpus)}
    return made


def test_pack_fills_one_node_where_the_strategy_alone_is_outvoted():
    case = STORIES["packing-outvoted"]

    assert Ran(case["objects"], config(**case["config"])).result.metrics["nodes_used"] > 1
    assert Ran(case["objects"], preset("pack")).result.metrics["nodes_used"] == 1


def test_pack_finds_the_one_used_node_of_a_large_cluster():
    cluster = [*(node(f"node-{number:03}") for number in range(300)), running("old", "node-299"), pod("new")]

    assert Ran(cluster, preset("pack"))["new"].node == "node-299"


def test_pack_frees_nodes_of_the_demo_and_strands_no_more_pods():
    objects = json.loads(demo_dump())["items"]

    usual, packed = (Ran(objects, each, mode="replay").result.metrics for each in (None, preset("pack")))

    assert packed["nodes_used"] <= 0.9 * usual["nodes_used"]
    assert packed["unschedulable"] <= usual["unschedulable"]


def test_pack_gpus_leaves_room_for_the_large_job():
    objects = STORIES["gpu-fragmented"]["objects"]

    assert [Ran(objects, each).result.metrics["unschedulable"] for each in (None, preset("pack-gpus"))] == [1, 0]


@pytest.mark.parametrize("resource", [GPU, "amd.com/gpu"])
def test_pack_gpus_follows_the_gpus_where_pack_follows_the_cpu(resource):
    nodes = [node(name, cpu=16, room={resource: "4"}) for name in "ab"]
    busy = [running("web", "a", cpu=8), gpu_pod("old", 1, resource, nodeName="b")]
    cluster = [*nodes, *busy, gpu_pod("small", 1, resource), gpu_pod("large", 4, resource)]

    assert preset("pack", resource).document == preset("pack").document
    assert Ran(cluster, preset("pack")).nodes == {"small": "a", "large": None}
    assert Ran(cluster, preset("pack-gpus", resource)).nodes == {"small": "b", "large": "a"}


@pytest.mark.parametrize("zones", [[None] * 6, "xxyyzz"], ids=["no zones", "three zones"])
@pytest.mark.parametrize("base", [None, preset("pack")], ids=["from the defaults", "from pack"])
def test_spread_parts_replicas_that_the_defaults_put_together(base, zones):
    nodes = [node(name, cpu=16, memory="32Gi", zone=zone) for name, zone in zip("abcdef", zones, strict=True)]
    busy = [running(f"busy-{name}", name, cpu=15, memory="1Gi") for name in "bcdef"]
    cluster = [*nodes, *busy, workload("Deployment", "web", pod_spec("100m", "100Mi"), replicas=12)]

    usual, spread = (Counter(Ran(cluster, each).nodes.values()) for each in (None, preset("spread", base=base)))

    assert usual["a"] > 2
    assert spread == dict.fromkeys("abcdef", 2)


@pytest.mark.parametrize("name", ["pack", "spread", "pack-gpus", "tenants"])
def test_no_preset_draws_a_lint_warning(name):
    document = preset(name, "shop" if name == "tenants" else GPU).document

    for objects in ([], json.loads(demo_dump())["items"], STORIES["packing-outvoted"]["objects"]):
        assert [each for each in report(objects, document).findings if each.severity != "info" and each.path] == []


def test_each_tenant_gets_a_profile_that_can_be_changed_alone():
    tenants = preset("tenants", "shop", "ml", "shop")
    changed = preset("tenants", "ml", base=reread(with_preset(tenants, "ml-scheduler", "pack")))
    pods = [pod(name, schedulerName=f"{name}-scheduler") for name in ("ml", "shop", "default")]

    assert list(changed.profiles) == [DEFAULT, "shop-scheduler", "ml-scheduler"]
    assert Ran([node("a"), node("b"), running("old", "b"), *pods], changed).nodes == {
        "ml": "b",
        "shop": "a",
        "default": "a",
    }


@pytest.mark.parametrize("tenants", [[], ["Team A"], [f"t{number}" for number in range(101)]])
def test_tenants_that_no_pod_could_name_are_refused(tenants):
    with pytest.raises(InputError, match="tenant"):
        preset("tenants", *tenants)


@pytest.mark.parametrize("first", ["pack", "spread", "pack-gpus"])
def test_a_preset_leaves_nothing_of_the_scoring_of_the_last_one(first):
    for second in ("pack", "spread", "pack-gpus"):
        after, alone = (preset(second, base=each).profiles[DEFAULT] for each in (preset(first), None))
        assert (after.scorers, after.args) == (alone.scorers, alone.args)
