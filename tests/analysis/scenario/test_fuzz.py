"""Whatever a patch holds, the answer is a run or an InputError."""

import copy
import json
import random
from contextlib import suppress

from schedviz.analysis.scenario import parse_scenario, to_plain
from schedviz.cluster.messages import InputError
from tests.builders import Ran, mounting, near, node, pod, pod_spec, running, thing, workload

SPEC = pod_spec(affinity=near("web"), volumes=mounting("data"), tolerations=[{"key": "a", "tolerationSeconds": 1}])
OBJECTS = [
    node("a", taints=[{"key": "a", "effect": "NoSchedule"}]),
    running("old", "a", "DaemonSet/agent", meta={"annotations": {"a": "b"}}),
    pod("new", **SPEC),
    workload("StatefulSet", "web", SPEC, replicas=2),
    workload("DaemonSet", "agent", meta={"uid": "uid"}),
    thing("ResourceQuota", "budget", spec={"hard": {"pods": "9"}}),
]
ODD = [None, True, -1, 0, 1.5, 10**30, "", "x", [], [None], [[]], [{}], {}, {"": None}, {"x": {"y": 1}}]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def test_no_patch_gives_a_traceback():
    luck, runs = random.Random(0), 0
    for _ in range(400):
        merge = copy.deepcopy(target := luck.choice(OBJECTS))
        parent, key = luck.choice(list(places(merge)))
        parent[key] = luck.choice(ODD)
        step = {"patch": {"kind": target["kind"], "name": target["metadata"]["name"], "merge": merge}}
        with suppress(InputError):
            stored = json.loads(json.dumps(to_plain(parse_scenario([step, {"addNodes": {"like": "a"}}]))))
            assert to_plain(parse_scenario(stored)) == stored
            Ran(OBJECTS, scenario=stored)
            runs += 1

    assert runs > 40
