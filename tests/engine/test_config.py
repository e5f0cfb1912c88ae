import re

import pytest

from schedviz.cluster.messages import InputError
from schedviz.engine.config import default_config
from tests.builders import config


def profile(**fields):
    return config(profiles=[fields]).profiles["default-scheduler"]


def plugins(*names, **weights):
    return [{"name": name} for name in names] + [{"name": name, "weight": weight} for name, weight in weights.items()]


def fit_args(**args):
    return {"profiles": [{"pluginConfig": [{"name": "NodeResourcesFit", "args": args}]}]}


def test_an_empty_configuration_is_the_default_one():
    assert config() == default_config()


def test_a_score_weight_beats_a_multi_point_weight_and_zero_means_one():
    weights = profile(
        plugins={
            "multiPoint": {"enabled": plugins("TaintToleration", ImageLocality=7, NodeAffinity=9)},
            "score": {"enabled": plugins(NodeAffinity=4)},
        }
    ).weights

    assert [weights[name] for name in ("TaintToleration", "ImageLocality", "NodeAffinity", "InterPodAffinity")] == [
        1,
        7,
        4,
        2,
    ]


def test_a_points_own_plugins_go_first():
    filters = profile(plugins={"filter": {"enabled": plugins("NodePorts"), "disabled": plugins("NodeName")}}).plugins[
        "filter"
    ]

    assert filters[:3] == ["NodePorts", "NodeUnschedulable", "TaintToleration"]


def test_an_unknown_plugin_is_left_out_with_a_hint():
    read = config(profiles=[{"plugins": {"score": {"enabled": plugins("ImageLocalty")}}}])

    assert read.profiles["default-scheduler"].plugins == default_config().profiles["default-scheduler"].plugins
    assert [(each.code, "did you mean ImageLocality?" in each.message) for each in read.warnings] == [
        ("unknown-plugin", True)
    ]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"extenders": [{"urlPrefix": "http://127.0.0.1:1", "filterVerb": "filter"}]}, "extender-not-called"),
        ({"profiles": [{"plugins": {"preScore": {"disabled": plugins("TaintToleration")}}}]}, "half-enabled-plugin"),
    ],
)
def test_what_is_not_followed_is_said(fields, code):
    assert [each.code for each in config(**fields).warnings] == [code]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"profile": []}, "unknown field `profile`"),
        ({"percentageOfNodesToScore": 101}, "percentageOfNodesToScore"),
        ({"profiles": [{}, {}]}, "profiles[0]: `schedulerName` is required"),
        ({"profiles": [{"schedulerName": "a"}] * 2}, "profiles[1]: another profile is named a"),
        ({"profiles": [{"plugins": {"scores": {}}}]}, "did you mean score?"),
        ({"profiles": [{"plugins": {"score": {"enabled": plugins("NodePorts")}}}]}, "NodePorts is not a score plugin"),
        ({"profiles": [{"plugins": {"score": {"enabled": plugins("ImageLocality") * 2}}}]}, "ImageLocality 2 times"),
        ({"profiles": [{"plugins": {"multiPoint": {"disabled": plugins("*")}}}]}, "enable PrioritySort"),
        (fit_args(scoringStrategy={"type": "Packed"}), "scoringStrategy.type"),
        (fit_args(scoringStrategy={"type": "RequestedToCapacityRatio"}), "needs `requestedToCapacityRatio.shape`"),
        (fit_args(scoringStrategy={"type": "MostAllocated", "resources": [{"name": "cpu", "weight": 101}]}), "weight"),
    ],
)
def test_what_the_real_scheduler_refuses_is_refused(fields, message):
    with pytest.raises(InputError, match=re.escape(message)):
        config(**fields)
