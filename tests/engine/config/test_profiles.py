import pytest

from schedviz.engine.config import default_config
from schedviz.engine.framework import Args, ScorePlugin
from schedviz.engine.registry import PLUGINS
from tests.builders import config


def profile(**fields):
    return config(profiles=[fields]).profiles["default-scheduler"]


def plugins(*names, **weights):
    return [{"name": name} for name in names] + [{"name": name, "weight": weight} for name, weight in weights.items()]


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


class IdleArgs(Args):
    threshold: int = 0


class Idle(ScorePlugin):
    name = "Idle"
    args_type = IdleArgs


def test_an_out_of_tree_plugins_unknown_argument_or_point_is_a_warning(monkeypatch):
    monkeypatch.setitem(PLUGINS, "Idle", Idle)
    points = {point: {"enabled": plugins("Idle")} for point in ("score", "permit", "afterScore")}

    read = config(profiles=[{"plugins": points, "pluginConfig": [{"name": "Idle", "args": {"threshold": 3, "x": 1}}]}])

    idle = read.profiles["default-scheduler"]
    assert ("Idle" in idle.plugins["score"], idle.plugins["permit"], idle.args["Idle"].threshold) == (True, [], 3)
    assert [each.code for each in read.warnings] == ["unknown-extension-point"] * 2 + ["unknown-argument"]


def test_a_mistyped_disabled_plugin_is_pointed_out():
    (notice,) = config(profiles=[{"plugins": {"score": {"disabled": plugins("imagelocality")}}}]).warnings

    assert (notice.code, "did you mean ImageLocality?" in notice.message) == ("no-effect", True)
