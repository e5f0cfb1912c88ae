import json
from copy import deepcopy
from dataclasses import replace

import pytest

from schedviz.analysis.dump_config import config_for
from schedviz.analysis.weights.presets import with_preset
from schedviz.cluster.messages import InputError
from schedviz.engine.config import default_config, read_config, with_weights
from schedviz.engine.config.writing import to_yaml
from tests.builders import CONFIG_HEADER, config, node, read, thing

DEFAULT = "default-scheduler"
HEADER = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"
PLUGINS = [
    "{}",
    "{multiPoint: {enabled: [{name: InterPodAffinity, weight: 7}]}}",
    "{score: {enabled: [{name: InterPodAffinity, weight: 7}]}}",
    "{score: {enabled: [{name: InterPodAffinity}]}, multiPoint: {enabled: [{name: InterPodAffinity, weight: 9}]}}",
    "{score: {disabled: [{name: InterPodAffinity}], enabled: [{name: InterPodAffinity, weight: 7}]}}",
    "{score: {disabled: [{name: InterPodAffinity}]}, preScore: {disabled: [{name: InterPodAffinity}]}}",
    "{score: {disabled: [{name: '*'}], enabled: [{name: NodeAffinity}]}, preScore: {disabled: [{name: '*'}]}}",
    "{multiPoint: {disabled: [{name: InterPodAffinity}]}}",
    "{multiPoint: {disabled: [{name: '*'}], enabled: [{name: PrioritySort}, {name: DefaultBinder}]}}",
]


def with_plugins(plugins):
    return read_config(f"{HEADER}profiles: [{{plugins: {plugins}}}]", "config")


def reread(document):
    return read_config(to_yaml(document), "config")


@pytest.mark.parametrize("weight", [0, 1, 5])
@pytest.mark.parametrize("plugins", PLUGINS)
def test_only_that_weight_changes(plugins, weight):
    base = with_plugins(plugins)
    original, before = deepcopy(base.document), base.profiles[DEFAULT]

    changed = reread(with_weights(base, DEFAULT, {"InterPodAffinity": weight}))

    after = changed.profiles[DEFAULT]
    assert after.scorers == {
        name: each for name, each in (before.scorers | {"InterPodAffinity": weight}).items() if each
    }
    assert after.plugins | {"score": [], "preScore": []} == before.plugins | {"score": [], "preScore": []}
    assert (changed.warnings, base.document) == ([], original)
    if weight and "InterPodAffinity" in before.scorers:
        assert list(after.scorers) == list(before.scorers)


@pytest.mark.parametrize("plugins", PLUGINS)
def test_the_real_scheduler_starts_on_the_result(plugins, complaint_of_scheduler):
    weights = {"InterPodAffinity": 5, "NodeAffinity": 0, "ImageLocality": 2**31 - 1}

    assert complaint_of_scheduler(to_yaml(with_weights(with_plugins(plugins), DEFAULT, weights))) is None


def test_the_rest_of_the_file_is_kept():
    rest = {"leaderElection": {"leaderElect": False}, "extenders": [{"urlPrefix": "http://extender"}]}
    base = config(profiles=[{"schedulerName": "y"}, {"schedulerName": "1e3"}], **rest)

    document = reread(with_weights(base, "1e3", {"ImageLocality": 0})).document

    off = {"plugins": {"score": {"disabled": [{"name": "ImageLocality"}]}}}
    assert document == CONFIG_HEADER | rest | {"profiles": [{"schedulerName": "y"}, {"schedulerName": "1e3"} | off]}


def test_an_old_file_keeps_its_own_defaults():
    old = read_config(HEADER.replace("/v1", "/v1beta2"), "config")

    scorers = reread(with_weights(old, DEFAULT, {"NodeAffinity": 4})).profiles[DEFAULT].scorers

    assert (scorers["NodeAffinity"], scorers["TaintToleration"]) == (4, 1)


@pytest.mark.parametrize(
    ("profile", "weights", "message"),
    [
        ("other", {}, "no profile named other"),
        (DEFAULT, {"NodePorts": 1}, "NodePorts is not a score plugin"),
        (DEFAULT, {"NodeAfinity": 1}, "did you mean NodeAffinity"),
        (DEFAULT, {"NodeAffinity": 2**31}, "2147483647"),
        (DEFAULT, {"NodeAffinity": -9}, "cannot be negative"),
    ],
)
def test_what_cannot_be_set_is_refused(profile, weights, message):
    with pytest.raises(InputError, match=message):
        with_weights(default_config(), profile, weights)


FOUND = [
    {"percentageOfNodesToScore": 70, "profiles": [{"schedulerName": "first"}]},
    {
        "profiles": [{"schedulerName": "second", "plugins": {"queueSort": {"enabled": [{"name": "PrioritySort"}]}}}],
        "extenders": [{"managedResources": [{"name": "example.com/foo", "ignoredByScheduler": True}]}],
    },
    {"percentageOfNodesToScore": 30},
]


@pytest.mark.parametrize("files", [[], *([each] for each in FOUND), FOUND, FOUND[::-1]])
def test_the_configurations_in_a_dump_join_into_one_with_the_same_profiles(files, complaint_of_scheduler):
    maps = [
        thing("ConfigMap", f"map-{index}", data={"config": json.dumps(CONFIG_HEADER | each)})
        for index, each in enumerate(files)
    ]
    found, _ = config_for(read([node("a"), *maps]))

    text = to_yaml(with_weights(found, DEFAULT, {"NodeAffinity": 9}))

    default = found.profiles[DEFAULT]
    expected = found.profiles | {DEFAULT: replace(default, weights=default.weights | {"NodeAffinity": 9})}
    assert read_config(text, "config").profiles == expected
    assert complaint_of_scheduler(text) is None


@pytest.mark.parametrize("preset", ["pack", "spread", "pack-gpus", "tenants"])
def test_the_real_scheduler_starts_on_each_preset(preset, complaint_of_scheduler):
    document = with_preset(default_config(), DEFAULT, preset, ["shop", "ml"] if preset == "tenants" else [])

    assert complaint_of_scheduler(to_yaml(document)) is None
