import json

import yaml

from schedviz.analysis.simulation import Simulation
from tests.builders import CONFIG_HEADER, Ran, config, node, pod, read, running, thing

PACKING = {"pluginConfig": [{"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": "MostAllocated"}}}]}
NODES, PODS = [node("a"), node("b")], [running("old", "b"), pod("new")]


def config_map(name, **fields):
    data = {"config.yaml": yaml.safe_dump(CONFIG_HEADER | fields), "password": "hunter2"}
    return thing("ConfigMap", name, {"namespace": "kube-system"}, data=data)


def test_the_dumps_configuration_is_used_unless_one_is_given():
    dump = [*NODES, *PODS, config_map("scheduler", profiles=[PACKING])]

    found, given = Ran(dump), Ran(dump, config())

    assert (found["new"].node, found.result.found_config) == ("b", "kube-system/scheduler")
    assert (given["new"].node, given.result.found_config) == ("a", None)


def test_a_second_schedulers_configuration_leaves_the_default_one_running():
    second = config_map("packer", profiles=[PACKING | {"schedulerName": "packer"}])

    ran = Ran([*NODES, second, pod("packed", schedulerName="packer"), pod("plain")])

    assert ran.nodes == {"packed": "a", "plain": "b"}


def test_one_that_is_unusable_or_outranked_is_named():
    maps = [config_map("broken", parallelism=0), config_map("first"), config_map("second", profiles=[PACKING])]

    ran = Ran([*NODES, pod("new"), *maps])

    assert (ran.result.found_config, list(ran.warnings)) == ("kube-system/first", ["config-unusable", "config-unused"])


def test_it_is_stored_without_secrets_and_still_used():
    extender = {"urlPrefix": "https://me:hunter2@extender/api?key=hunter2", "tlsConfig": {"keyData": "hunter2="}}
    metrics = {"name": "TargetLoadPacking", "args": {"metricProvider": {"token": "hunter2"}}}
    profile = {"pluginConfig": [*PACKING["pluginConfig"], metrics]}

    stored = read([*NODES, *PODS, config_map("scheduler", profiles=[profile], extenders=[extender])]).to_json()

    assert b"hunter2" not in stored
    assert Simulation(read(stored)).run().decisions[0].node == "b"


def test_the_simulators_export_brings_its_configuration():
    def unlabelled(objects):
        return [{key: value for key, value in each.items() if key != "kind"} for each in objects]

    export = {
        "pods": unlabelled(PODS),
        "nodes": unlabelled(NODES),
        "pvs": None,
        "schedulerConfig": {"profiles": [PACKING]},
    }

    result = Simulation(read(json.dumps(export))).run()

    assert (result.decisions[0].node, result.found_config) == ("b", "the simulator's export")


def test_an_early_simulators_export_is_read_as_v1beta2():
    export = {"pods": PODS, "nodes": NODES, "schedulerConfig": {"healthzBindAddress": "0.0.0.0:10251"}}

    simulation = Simulation(read(json.dumps(export)))

    assert simulation.config.profiles["default-scheduler"].weights["TaintToleration"] == 1
