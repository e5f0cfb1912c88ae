import json
import re

import pytest

from schedviz.cluster.messages import InputError
from schedviz.engine.config import default_config, read_config, to_v1
from tests.builders import Ran, config, node, pod, running

GROUP = "kubescheduler.config.k8s.io"
LEAST, MOST, FIT = "NodeResourcesLeastAllocated", "NodeResourcesMostAllocated", "NodeResourcesFit"
SHAPE = [{"utilization": 0, "score": 0}, {"utilization": 100, "score": 10}]
GPUS = [{"name": "nvidia.com/gpu", "weight": 5}]


def named(*names, **weights):
    return [{"name": name} for name in names] + [{"name": name, "weight": weight} for name, weight in weights.items()]


def old(version, plugins=None, args=None, **fields):
    configs = [{"name": name, "args": each} for name, each in (args or {}).items()]
    profile = {"plugins": plugins or {}, "pluginConfig": configs}
    return config(apiVersion=f"{GROUP}/{version}", profiles=[profile], **fields)


def policy(**fields):
    return read_config(json.dumps({"kind": "Policy", "apiVersion": "v1"} | fields), "policy")


def profile(read):
    return read.profiles["default-scheduler"]


def scorers(read):
    return {name: profile(read).weights[name] for name in profile(read).plugins["score"]}


def said(read, code):
    return " ".join(each.message for each in read.warnings if each.code == code)


def strategy(read):
    return profile(read).args[FIT].scoring_strategy


def chosen_node(read):
    return Ran([node("empty"), node("busy"), running("old", "busy", cpu=2, memory="4Gi"), pod("new")], read)["new"].node


PACKING = {"score": {"disabled": named(LEAST), "enabled": named(**{MOST: 4})}}
CONVERTED = {
    "v1alpha2": lambda: old(
        "v1alpha2",
        PACKING | {"unreserve": {"disabled": named("*")}},
        {FIT: {"IgnoredResources": ["a.io/b"]}},
        disablePreemption=True,
        bindTimeoutSeconds=7,
        healthzBindAddress="0.0.0.0:10251",
        leaderElection={"resourceLock": "endpointsleases"},
        extenders=[{"filterVerb": "filter", "enableHttps": True, "httpTimeout": 30 * 10**9}],
    ),
    "v1beta1": lambda: old(
        "v1beta1",
        {"filter": {"enabled": named("NodeLabel", "CinderLimits")}, "score": {"enabled": named("SelectorSpread")}},
        {"NodeLabel": {"absentLabels": ["spot"]}},
    ),
    "v1beta2": lambda: old("v1beta2", args={FIT: {"apiVersion": f"{GROUP}/v1beta2", "kind": f"{FIT}Args"}}),
    "v1beta3": lambda: old("v1beta3", {"multiPoint": {"enabled": named(ImageLocality=9)}}),
    "empty policy": policy,
    "policy": lambda: policy(
        predicates=named("PodFitsResources", "MaxEBSVolumeCount"),
        priorities=named(MostRequestedPriority=2, SelectorSpreadPriority=3, NodePreferAvoidPodsPriority=10000),
        hardPodAffinitySymmetricWeight=10,
    ),
}


@pytest.mark.parametrize("case", CONVERTED)
def test_the_real_scheduler_starts_on_what_we_convert(case, complaint_of_scheduler):
    assert complaint_of_scheduler(json.dumps(CONVERTED[case]().document)) is None


@pytest.mark.parametrize("case", CONVERTED)
def test_a_converted_file_reads_back_the_same(case):
    first = CONVERTED[case]()

    assert read_config(json.dumps(first.document), "again").profiles == first.profiles
    assert to_v1(first.document) == (first.document, [])


def test_what_we_do_not_use_is_kept_and_the_input_is_untouched():
    rest = {
        "kind": "KubeSchedulerConfiguration",
        "clientConnection": {"kubeconfig": "/etc/scheduler.conf"},
        "extenders": [{"urlPrefix": "https://gpu.example", "tlsConfig": {"keyData": "a2V5"}}],
        "profiles": [{"pluginConfig": [{"name": "Gangs", "args": {"wait": [1, 2.5]}}]}],
    }
    original = {"apiVersion": f"{GROUP}/v1beta3"} | rest

    assert to_v1(original)[0] == {"apiVersion": f"{GROUP}/v1"} | rest
    assert original["apiVersion"].endswith("v1beta3")


@pytest.mark.parametrize(
    ("version", "releases", "taints", "affinity", "spread"),
    [
        ("v1alpha2", "1.18", 1, 1, 1),
        ("v1beta1", "1.19 to 1.22", 1, 1, 2),
        ("v1beta2", "1.22 to 1.27", 1, 1, 2),
        ("v1beta3", "1.23 to 1.28", 3, 2, 2),
    ],
)
def test_each_version_keeps_its_default_weights(version, releases, taints, affinity, spread):
    read = config(apiVersion=f"{GROUP}/{version}")

    weights = scorers(read)
    weights.pop("VolumeBinding", None)
    assert weights == {
        "TaintToleration": taints,
        "NodeAffinity": affinity,
        "InterPodAffinity": affinity,
        "PodTopologySpread": spread,
    } | dict.fromkeys([FIT, "NodeResourcesBalancedAllocation", "ImageLocality"], 1)
    assert releases in said(read, "api-version-removed")
    assert chosen_node(read) == "empty"


@pytest.mark.parametrize("version", ["v1alpha2", "v1beta1", "v1"])
def test_an_old_scorer_becomes_a_strategy(version):
    read = old(version, PACKING, {MOST: {"resources": [{"name": "cpu", "weight": 3}]}})

    assert (scorers(read)[FIT], strategy(read).resources[0].weight, chosen_node(read)) == (4, 3, "busy")
    assert MOST in said(read, "plugin-converted")


def test_most_and_least_allocated_cancel_out():
    assert FIT not in scorers(old("v1beta1", {"score": {"enabled": named(MOST)}}))
    assert scorers(old("v1beta1", {"score": {"enabled": named(**{MOST: 5})}}))[FIT] == 4


def test_only_the_heavier_of_two_other_strategies_is_kept():
    ratio = "RequestedToCapacityRatio"
    read = old("v1beta1", {"score": {"enabled": named(ratio)}}, {ratio: {"shape": SHAPE, "resources": GPUS}})

    assert (strategy(read).type, strategy(read).resources[0].name) == (ratio, "nvidia.com/gpu")
    assert LEAST in said(read, "plugin-dropped")


def test_disabling_an_old_name_counts_only_in_a_version_that_had_it():
    plugins = {"score": {"disabled": named(LEAST)}}

    assert FIT not in scorers(old("v1beta1", plugins))
    for version in ("v1beta2", "v1beta3", "v1"):
        assert FIT in scorers(old(version, plugins))
        assert LEAST in said(old(version, plugins), "no-effect")


def test_v1alpha2s_own_fields_move():
    read = CONVERTED["v1alpha2"]()

    assert "DefaultPreemption" not in profile(read).plugins["postFilter"]
    assert profile(read).args["VolumeBinding"].bind_timeout_seconds == 7
    assert profile(read).args[FIT].ignored_resources == ("a.io/b",)
    assert read.document["extenders"] == [{"filterVerb": "filter", "enableHTTPS": True, "httpTimeout": "30s"}]


def test_default_spreading_follows_the_old_rules():
    zones = {"defaultConstraints": [{"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "ScheduleAnyway"}]}
    own = old("v1beta1", args={"PodTopologySpread": zones})
    none = old("v1alpha2", {"score": {"disabled": named("DefaultPodTopologySpread")}})

    assert [profile(each).args["PodTopologySpread"].defaulting_type for each in (own, none)] == ["List", "List"]
    assert scorers(old("v1beta1", {"score": {"enabled": named(SelectorSpread=7)}}))["PodTopologySpread"] == 7


def test_naming_a_default_filter_again_did_not_move_it():
    read = old("v1beta2", {"filter": {"enabled": named("NodePorts")}})

    assert profile(read).plugins["filter"] == profile(default_config()).plugins["filter"]


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda: old("v1beta1", {"multiPoint": {}}), "v1beta1 has no field `plugins.multiPoint`"),
        (lambda: old("v1beta1", {"unreserve": {}}), "`plugins.unreserve` is not an extension point"),
        (lambda: old("v1beta3", metricsBindAddress=""), "unknown field `metricsBindAddress`"),
        (lambda: old("v1beta2", disablePreemption=True), "unknown field `disablePreemption`"),
        (lambda: old("v1beta1", PACKING, {MOST: {"resource": []}}), "unknown field `resource`"),
        (lambda: old("v1beta1", {"score": {"enabled": named(MOST, MOST)}}), "2 times"),
        (lambda: old("v1alpha1"), "v1alpha1 has no profiles"),
        (lambda: old("v2"), "`apiVersion` must be"),
        (lambda: policy(priorities=named(LeastRequestedPriority=0)), "priorities[0].weight"),
        (lambda: policy(hardPodAffinitySymmetricWeight=101), "hardPodAffinitySymmetricWeight"),
    ],
)
def test_a_version_is_held_to_its_own_rules(read, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read()


def test_a_policy_has_only_what_it_lists_and_the_mandatory_predicates():
    read = CONVERTED["policy"]()

    filters = ["NodeUnschedulable", FIT, "TaintToleration", "NodeVolumeLimits", "DynamicResources"]
    assert profile(read).plugins["filter"] == filters
    assert scorers(read) == {FIT: 2, "PodTopologySpread": 3}
    assert profile(read).args["InterPodAffinity"].hard_pod_affinity_weight == 10
    assert "NodePreferAvoidPods" in said(read, "plugin-dropped")
    assert chosen_node(read) == "busy"
    assert Ran([node("a"), pod("picky", nodeSelector={"no": "match"})], read)["picky"].node == "a"


def test_a_policy_without_lists_has_the_defaults_and_one_with_empty_lists_has_none():
    assert set(profile(policy()).plugins["filter"]) == set(profile(default_config()).plugins["filter"])
    assert scorers(policy()) == scorers(old("v1beta1"))
    assert scorers(policy(priorities=[])) == {}


def test_a_policys_arguments_are_converted():
    no_spot = {"name": "NoSpot", "argument": {"labelsPresence": {"labels": ["spot"], "presence": False}}}
    curve = {"name": "Pack", "weight": 2, "argument": {"requestedToCapacityRatioArguments": {"shape": SHAPE}}}
    read = policy(predicates=[*named("GeneralPredicates"), no_spot], priorities=[curve])

    assert Ran([node("a", labels={"spot": ""}), node("b"), pod("web")], read)["web"].node == "b"
    assert (scorers(read), chosen_node(read)) == ({FIT: 2}, "busy")


def test_what_a_policy_has_no_equal_for_is_said():
    racks = {"name": "Racks", "weight": 1, "argument": {"serviceAntiAffinity": {"label": "rack"}}}
    read = policy(predicates=named("PodFitsResource"), priorities=[racks], extenders=[{"ignoreable": True}])

    assert "did you mean PodFitsResources?" in said(read, "unknown-plugin")
    assert "Racks" in said(read, "plugin-dropped")
    assert "`extenders[0].ignoreable` (did you mean ignorable?)" in said(read, "unknown-field")
