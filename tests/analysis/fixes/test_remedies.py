import shlex

import pytest

from tests.builders import (
    GPU,
    HOST,
    REQUIRED,
    ZONE,
    Ran,
    mounting,
    near,
    node,
    owned_by,
    patch,
    pod,
    pod_spec,
    running,
    thing,
    workload,
)

LIVE = {"uid": "uid"}
PENDING = {"meta": LIVE, "status": {"phase": "Pending"}}
CONTROL_PLANE = {"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}
NOT_READY = {"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"}


def advice(*objects, name="web", **options):
    return [each.description for each in Ran(list(objects), **options).fixes(name).fixes]


def container(name, cpu, **fields):
    return {"name": name, "resources": {"requests": {"cpu": cpu}}, **fields}


def test_a_pod_with_a_node_has_nothing_to_fix():
    ran = Ran([node("a"), running("old", "a"), pod("web")])

    assert [(each.fixes, each.note) for each in map(ran.fixes, ("web", "old"))] == [([], None)] * 2


@pytest.mark.parametrize(
    ("spec", "first"),
    [
        ({"containers": [container("main", "5")]}, "Lower the cpu request of `main` from 5 to 3900m."),
        (
            {"containers": [container("proxy", "500m"), container("main", "4")]},
            "Lower the cpu request of `main` from 4 to 3400m.",
        ),
        (
            {"containers": [container("a", "3500m"), container("b", "3500m")]},
            "Lower the cpu request of `a` from 3500m to 2. Lower the cpu request of `b` from 3500m to 1900m.",
        ),
        (
            {"initContainers": [container("log", "1", restartPolicy="Always"), container("migrate", "4")]},
            "Lower the cpu request of the init container `migrate` from 4 to 2900m.",
        ),
        ({"resources": {"requests": {"cpu": "6"}}}, "Lower the pod-level cpu request from 6 to 3900m."),
        (
            {"containers": [container("main", "4")], "runtimeClassName": "vm"},
            "Lower the cpu request of `main` from 4 to 3700m.",
        ),
        (
            {"containers": [{"name": "main", "resources": {"limits": {GPU: "4"}}}]},
            f"Lower the {GPU} request and limit of `main` from 4 to 2.",
        ),
        (pod_spec(memory="10Gi"), "Lower the memory request of `main` from 10Gi to 7424Mi."),
    ],
)
def test_the_right_request_is_lowered_to_a_round_amount_that_fits(spec, first):
    machine = node("a", cpu="3920m", memory="7777777Ki", room={GPU: "2"})
    runtime = thing("RuntimeClass", "vm", overhead={"podFixed": {"cpu": "200m"}})

    assert advice(machine, runtime, thing("Pod", "web", spec=pod_spec() | spec))[0] == first


def test_a_sliver_is_only_a_last_resort():
    assert advice(node("a"), running("old", "a", cpu="3900m"), pod("web", cpu=4)) == ["Add a node like a."]
    found = Ran([node("a"), pod("web", cpu=100)]).fixes("web")
    assert found.fixes[0].description == "Lower the cpu request of `main` from 100 to 4."
    assert "last resorts" in found.note


def test_a_request_is_not_lowered_past_what_its_replacement_would_be_refused_for():
    bounds = thing("LimitRange", "bounds", spec={"limits": [{"type": "Container", "min": {"cpu": "3"}}]})

    assert advice(node("a"), running("old", "a", cpu=2), bounds, pod("web", cpu=3, **PENDING)) == ["Add a node like a."]


def test_a_neighbours_finished_init_container_is_lowered():
    old = running("old", "a", initContainers=[container("migrate", "4")])

    assert "init container `migrate` from 4 to 2." in advice(node("a"), old, pod("web", cpu=2))[0]


def test_only_the_needed_taint_is_tolerated():
    taints = [
        {"key": key, "effect": effect}
        for key, effect in [("a", "NoSchedule"), ("b", "NoExecute"), ("c", "PreferNoSchedule")]
    ]

    [fix, *_] = Ran([node("a", taints=taints), pod("web", tolerations=[{"key": "a"}])]).fixes("web").fixes

    added = {"key": "b", "operator": "Exists", "effect": "NoExecute"}
    assert fix.scenario[0]["patch"]["merge"] == {"spec": {"tolerations": [{"key": "a"}, added]}}


@pytest.mark.parametrize("taint", [CONTROL_PLANE, NOT_READY])
def test_such_a_taint_is_not_tolerated_while_anything_else_helps(taint):
    full = [node("b"), running("old", "b", cpu=4)]

    assert not any("Tolerate" in each for each in advice(node("a", taints=[taint]), *full, pod("web")))


def test_with_only_a_control_plane_its_taint_is_the_last_resort():
    found = Ran([node("a", taints=[CONTROL_PLANE]), pod("web")]).fixes("web")

    assert [each.kinds for each in found.fixes] == [["toleration"]]
    assert "last resorts" in found.note


def test_a_cordon_is_lifted_with_its_taint_not_tolerated():
    cordoned = node(
        "a", unschedulable=True, taints=[{"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}]
    )

    assert advice(cordoned, pod("web")) == ["Uncordon a.", "Add a node like a."]


def test_a_node_is_never_given_a_false_zone():
    assert advice(node("a"), pod("web", nodeSelector={"disk": "ssd"}))[1] == "Label a with `disk=ssd`."
    assert advice(node("a"), pod("web", nodeSelector={ZONE: "z"})) == [f"Drop `{ZONE}=z` from the nodeSelector."]


def test_max_skew_is_raised_by_the_least_that_works():
    rule = {
        "maxSkew": 1,
        "topologyKey": HOST,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": "web"}},
    }
    old = [
        running(f"{home}-{n}", home, cpu=0, labels={"app": "web"})
        for home, pods in [("a", 4), ("b", 2)]
        for n in range(pods)
    ]
    objects = [node("a"), node("b"), node("c", taints=[CONTROL_PLANE]), *old]

    honor, skew, soft, *_ = advice(*objects, pod("web", labels={"app": "web"}, topologySpreadConstraints=[rule]))

    assert "nodeTaintsPolicy: Honor" in honor
    assert skew == f"Raise `maxSkew` over `{HOST}` from 1 to 3."
    assert "ScheduleAnyway" in soft


def test_replicas_that_repel_each_other_share_one_command():
    apart = workload("Deployment", "web", pod_spec(affinity=near("web", side="podAntiAffinity")), replicas=2)

    [fix, *_] = Ran([node("a"), apart]).fixes("web-1").fixes

    assert [step["patch"]["name"] for step in fix.scenario] == ["web-1", "web-0"]
    assert [shlex.split(each)[:3] for each in fix.commands] == [["kubectl", "patch", "deployment/web"]]


@pytest.mark.parametrize("owner", ["DaemonSet/agent", None])
def test_a_daemon_sets_pod_stays_pinned(owner):
    pin = {"nodeSelectorTerms": [{"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["a"]}]}]}
    daemon = pod("web", meta=owned_by(owner), affinity={"nodeAffinity": {REQUIRED: pin}})

    [fix] = Ran([node("a"), node("b"), running("hog", "a", cpu=4), daemon]).fixes("web").fixes

    assert (fix.kinds, fix.node) == (["priority"], "a")
    assert fix.caveats[0] == "The pod gets its node by evicting default/hog."


def test_enough_nodes_are_added_for_the_pods_ahead():
    big = workload("Deployment", "web", pod_spec(cpu=4), replicas=6)

    assert advice(node("a"), big, name="web-5") == ["Add 5 nodes like a."]


def test_a_node_is_reserved_if_the_pods_ahead_would_spoil_any_number():
    ahead = [pod(f"small-{number}", cpu="3100m") for number in range(20)]
    objects = [*(node(f"n{number}", room={GPU: "1"}) for number in range(20)), *ahead]
    objects += [running(f"old-{number}", f"n{number}", cpu="500m") for number in range(20)]

    assert "Reserve it with the taint `dedicated=web:NoSchedule`" in advice(*objects, pod("web", cpu=4))[0]


def test_a_node_is_added_in_the_zone_of_a_volume():
    done = {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}
    storage = [
        thing("PersistentVolume", "v", {"labels": {ZONE: "b"}}),
        thing("PersistentVolumeClaim", "data", done, spec={"volumeName": "v"}),
    ]

    assert advice(node("a", zone="a"), *storage, pod("web", volumes=mounting("data"))) == [
        "Add a node like a, but in b."
    ]


def test_a_quota_is_raised_for_the_pods_ahead_too():
    quota = thing("ResourceQuota", "budget", spec={"hard": {"pods": "1", "requests.cpu": "2"}})

    assert advice(node("a"), quota, workload("Deployment", "web", replicas=4), name="web-2") == [
        "Raise `pods` in the quota default/budget from 1 to 3. "
        "Raise `requests.cpu` in the quota default/budget from 2 to 3."
    ]


def test_a_limit_range_is_met_or_widened():
    bounds = thing("LimitRange", "bounds", spec={"limits": [{"type": "Container", "min": {"memory": "2Gi"}}]})

    assert advice(node("a"), bounds, pod("web")) == [
        "Set the memory request of `main` to 2Gi.",
        "In the LimitRange default/bounds, change `min.memory` for a Container from 2Gi to 1Gi.",
    ]


@pytest.mark.parametrize(
    ("fields", "first"),
    [
        ({"priorityClassName": "gold"}, "Drop the PriorityClass `gold`"),
        ({"overhead": {"cpu": "1"}}, "Drop `overhead`"),
        ({"runtimeClassName": "vm", "nodeSelector": {HOST: "b"}}, f"Drop `{HOST}=b` from the nodeSelector"),
    ],
)
def test_a_refusal_over_a_class_is_mended(fields, first):
    runtime = thing("RuntimeClass", "vm", scheduling={"nodeSelector": {HOST: "a"}})

    assert advice(node("a"), runtime, pod("web", **fields))[0].startswith(first)


def test_a_pod_that_loses_its_node_to_the_fix_is_named():
    [fix, *_] = Ran([node("a"), pod("web", cpu=5), pod("later")]).fixes("web").fixes

    assert fix.caveats[0] == "In the same run, this leaves default/later without a node instead."


def test_a_fix_holds_the_runs_own_steps():
    own = patch("Node", "a", {"spec": {"taints": [{"key": "team", "effect": "NoSchedule"}]}})

    found = Ran([node("a"), pod("web")], scenario=[own]).fixes("web")

    assert found.fixes[0].scenario[0] == own
    assert Ran([node("a"), pod("web")], scenario=found.fixes[0].scenario).nodes == {"web": "a"}
    assert "run's own scenario" in found.note


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"volumes": mounting("data")}, "Its claim `data` does not exist"),
        ({"runtimeClassName": "vm"}, "The RuntimeClass `vm` does not exist"),
        ({"schedulerName": "volcano"}, "configuration of the scheduler volcano"),
        ({"containers": [{"name": "main", "resources": {"limits": {GPU: "1"}}}]}, f"No node offers {GPU}"),
    ],
)
def test_where_nothing_helps_it_says_why(fields, note):
    found = Ran([node("a"), pod("web", **fields)]).fixes("web")

    assert found.fixes == []
    assert note in found.note
