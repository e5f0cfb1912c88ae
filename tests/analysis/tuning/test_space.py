from random import Random

import numpy as np
import pytest

from schedviz.analysis.comparison.replays import replay
from schedviz.analysis.tuning.space import Space
from schedviz.engine.config.writing import to_yaml
from schedviz.engine.framework import PreScorePlugin, ScorePlugin
from schedviz.engine.registry import PLUGINS
from tests.analysis.tuning.searching import BALANCE, FIT, SPREAD, SPREAD_OUT, settings, subject, tuned, with_strategy
from tests.builders import GPU, config, node, pod, pod_spec, workload
from tests.engine.config.conftest import complaint_of_scheduler  # noqa: F401

TRAINER = {"containers": [{"name": "main", "image": "app:1", "resources": {"limits": {GPU: "1"}}}]}
MIXED = [
    *SPREAD_OUT,
    node("gpu", room={GPU: "4"}, taints=[{"key": "gpu", "effect": "PreferNoSchedule"}]),
    workload("Deployment", "train", TRAINER),
]
CURVE = {"shape": [{"utilization": 0, "score": 3}, {"utilization": 100, "score": 9}]}


def space_of(objects, base=None, **options):
    return Space(subject(objects).simulation(base or config()), **options)


def names(space):
    return [each.name for each in space.knobs]


def test_only_what_can_matter_on_the_cluster_is_searched():
    plain, mixed = space_of(SPREAD_OUT), space_of(MIXED)

    assert names(plain) == [FIT, SPREAD, BALANCE, "scoringStrategy", "cpu", "memory"]
    assert set(names(mixed)) - set(names(plain)) == {"TaintToleration", GPU}
    assert {"TaintToleration", "NodeAffinity", "ImageLocality"} <= set(plain.idle_plugins)


def test_a_gpu_that_no_pod_asks_for_is_left_out():
    assert GPU not in names(space_of([*SPREAD_OUT, node("gpu", room={GPU: "4"})]))


def test_a_scorer_that_the_base_turned_off_can_come_back():
    base = config(profiles=[{"plugins": {"score": {"disabled": [{"name": "*"}]}}}])

    assert tuned(base=base, metric="nodes_used").tuning.value == 1


def test_the_busiest_profile_is_changed_unless_another_is_named():
    base = config(profiles=[{"schedulerName": "default-scheduler"}, {"schedulerName": "batch"}])
    objects = [node("a"), pod("web"), workload("Deployment", "job", pod_spec(schedulerName="batch"), replicas=2)]

    assert space_of(objects, base).profile == "batch"
    assert space_of(objects, base, profile="default-scheduler").profile == "default-scheduler"


def test_weights_in_the_same_ratios_place_pods_alike():
    space = space_of(SPREAD_OUT)
    tenfold = space.point({FIT: 10, SPREAD: 20, BALANCE: 10, "cpu": 5, "memory": 5})

    logs = [replay(subject(), space.config_at(each), 3)[1] for each in (space.base, tenfold)]

    assert space.effect(tenfold) == space.effect(space.base) != space.effect(space.point({FIT: 10}))
    assert [each.node for each in logs[0]] == [each.node for each in logs[1]]


def test_the_winner_keeps_all_else_of_the_base():
    fit = {"ignoredResources": ["example.com/foo"], "scoringStrategy": {"type": "LeastAllocated"}}
    fit["scoringStrategy"]["resources"] = [{"name": "cpu", "weight": 1}, {"name": "example.com/bar", "weight": 7}]
    other = {"schedulerName": "other", "percentageOfNodesToScore": 40}
    rest = {"leaderElection": {"leaderElect": False}, "extenders": [{"urlPrefix": "http://extender.invalid"}]}
    first = {"schedulerName": "default-scheduler", "pluginConfig": [{"name": FIT, "args": fit}]}

    document = tuned(base=config(profiles=[first, other], **rest)).config.document

    args = document["profiles"][0]["pluginConfig"][0]["args"]
    assert args["scoringStrategy"]["type"] == "MostAllocated"
    assert {"name": "example.com/bar", "weight": 7} in args["scoringStrategy"]["resources"]
    assert args["ignoredResources"] == ["example.com/foo"]
    assert document["profiles"][1] == other
    assert {name: document[name] for name in rest} == rest


def test_the_real_scheduler_starts_on_whatever_may_be_tried(complaint_of_scheduler):  # noqa: F811
    bases = [
        config(),
        with_strategy(type="RequestedToCapacityRatio", requestedToCapacityRatio=CURVE),
        config(profiles=[{"plugins": {point: {"disabled": [{"name": "*"}]} for point in ("preScore", "score")}}]),
        config(profiles=[{"plugins": {"multiPoint": {"disabled": [{"name": SPREAD}, {"name": BALANCE}]}}}]),
    ]
    random, profiles = Random(0), []
    for space in (space_of(MIXED, each) for each in bases):
        for _ in range(10):
            tried = space.config_at(space.tidied(tuple(random.choice(each.values) for each in space.knobs)))
            assert tried.warnings == []
            profiles.append(tried.document["profiles"][0] | {"schedulerName": f"trial-{len(profiles)}"})

    assert complaint_of_scheduler(to_yaml({"profiles": profiles})) is None


def test_what_the_real_scheduler_refuses_beside_a_negative_weight_is_not_tried():
    enabled = [{"name": FIT, "weight": 5}, {"name": "ImageLocality", "weight": -4}]
    base = config(profiles=[{"plugins": {"score": {"enabled": enabled}}}])
    space = space_of(SPREAD_OUT, base)

    assert not space.is_valid(space.point({FIT: 1}))
    assert tuned(base=base).tuning.value == 1


class Dearest(PreScorePlugin, ScorePlugin):
    """Sends every pod to the last node."""

    name = "Dearest"

    def pre_score(self, pod, nodes):
        return True

    def score(self, pod, nodes):
        return (100 * (np.arange(len(self.nodes)) == len(self.nodes) - 1))[nodes]


@pytest.mark.parametrize("allowed", [(), ("Dearest",)])
def test_a_plugin_beyond_the_stock_is_used_only_if_it_is_allowed(allowed, monkeypatch):
    monkeypatch.setitem(PLUGINS, Dearest.name, Dearest)

    result = tuned(allowed_plugins=allowed, budget=50)

    assert result.tuning.value == 1
    assert (list(settings(result)) == ["Dearest"]) == bool(allowed)
    assert ("Dearest" in result.config.profiles["default-scheduler"].plugins["preScore"]) == bool(allowed)
    assert ("not-stock" in [each.code for each in result.comparison.warnings]) == bool(allowed)
