"""Each change to a pod's spec touches its one field."""

import pytest

from tests.builders import GPU, HOST, PREFERRED, REQUIRED, ZONE, near, thing
from tests.live.fix_commands.cluster import CPU, LABELS, OWN_TOLERATION, TAINT, TEMPLATE, TOLERATED, leaves, spec


def spread(**fields):
    rule = {
        "maxSkew": 1,
        "topologyKey": ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": LABELS},
    }
    return {"topologySpreadConstraints": [rule | fields]}


def requiring(*expressions):
    return {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": list(expressions)}]}}}}


def preferring(side, term, required_term=None):
    old = leaves(required_term or term, f"affinity.{side}.{REQUIRED}.0.")
    return dict.fromkeys(old) | leaves({"weight": 100, "podAffinityTerm": term}, f"affinity.{side}.{PREFERRED}.0.")


IN_ZONE_B = {"key": ZONE, "operator": "In", "values": ["b"]}
NODE_TERM = f"affinity.nodeAffinity.{REQUIRED}.nodeSelectorTerms.0.matchExpressions."
APART = near("web", side="podAntiAffinity")


@pytest.mark.parametrize(
    ("kind", "machine", "pod_spec", "changed"),
    [
        ("request", {}, spec("6"), {CPU: "4"}),
        (
            "request",
            {"room": {GPU: "2"}},
            spec(resources={"limits": {GPU: "4"}}),
            {f"containers.1.resources.{side}.{GPU}": "2" for side in ("requests", "limits")},
        ),
        (
            "request",
            {},
            spec(
                initContainers=[{"name": "init", "image": "i", "args": ["x"], "resources": {"requests": {"cpu": "5"}}}]
            ),
            {"initContainers.0.resources.requests.cpu": "4"},
        ),
        ("toleration", {"taints": [TAINT]}, spec(), leaves(TOLERATED, "tolerations.0.")),
        ("toleration", {"taints": [TAINT]}, spec(tolerations=[OWN_TOLERATION]), leaves(TOLERATED, "tolerations.1.")),
        (
            "node-affinity",
            {"zone": "a"},
            spec(nodeSelector={ZONE: "a", "x.io/disk": "ssd"}),
            {"nodeSelector.x.io/disk": None},
        ),
        ("node-affinity", {"zone": "a"}, spec(**requiring(IN_ZONE_B)), {f"{NODE_TERM}0.values.1": "a"}),
        ("node-affinity", {}, spec(**requiring(IN_ZONE_B)), dict.fromkeys(leaves(IN_ZONE_B, f"{NODE_TERM}0."))),
        (
            "node-affinity",
            {},
            spec(**requiring({"key": HOST, "operator": "Exists"}, IN_ZONE_B), nodeSelector={"x.io/disk": "ssd"}),
            dict.fromkeys([*leaves(IN_ZONE_B, f"{NODE_TERM}1."), "nodeSelector.x.io/disk"]),
        ),
        (
            "pod-affinity",
            {},
            spec(affinity=near("db")),
            preferring("podAffinity", near("db")["podAffinity"][REQUIRED][0]),
        ),
        (
            "spread",
            {},
            spec(**spread(minDomains=1)),
            {
                "topologySpreadConstraints.0.whenUnsatisfiable": "ScheduleAnyway",
                "topologySpreadConstraints.0.minDomains": None,
            },
        ),
        ("request+toleration", {"taints": [TAINT]}, spec("6"), {CPU: "4"} | leaves(TOLERATED, "tolerations.0.")),
    ],
)
def test_a_deployments_template_changes_in_one_field(cluster, kind, machine, pod_spec, changed):
    cluster.node(**machine)
    cluster.workload("Deployment", pod_spec)

    assert cluster.apply(cluster.fix(kind)) == {
        "Deployment/web": {TEMPLATE + path: new for path, new in changed.items()}
    }


@pytest.mark.parametrize(
    ("words", "rule", "changed"),
    [
        ("Honor", {}, {"nodeTaintsPolicy": "Honor"}),
        ("maxSkew", {}, {"maxSkew": 2}),
        ("minDomains", {"minDomains": 3, "nodeTaintsPolicy": "Honor"}, {"minDomains": None}),
        ("ScheduleAnyway", {"matchLabelKeys": ["pod-template-hash"]}, {"whenUnsatisfiable": "ScheduleAnyway"}),
    ],
)
def test_spread_rules(cluster, words, rule, changed):
    cluster.node("b", zone="b", taints=[TAINT])
    cluster.pod_of(cluster.workload("Deployment", spec(**spread(**rule))), "web-1", nodeName=cluster.node(zone="a"))

    assert cluster.apply(cluster.fix("spread", words)) == {
        "Deployment/web": {f"{TEMPLATE}topologySpreadConstraints.0.{path}": new for path, new in changed.items()}
    }


@pytest.mark.parametrize("without", [(), ("Deployment", "ReplicaSet")], ids=["dumped", "inferred"])
def test_anti_affinity_keeps_its_unmerged_label_keys(cluster, without):
    term = APART["podAntiAffinity"][REQUIRED][0] | {"matchLabelKeys": ["pod-template-hash"]}
    owner = cluster.workload("Deployment", spec(affinity={"podAntiAffinity": {REQUIRED: [term]}}))
    cluster.pod_of(owner, "web-1", nodeName=cluster.node())

    assert cluster.apply(cluster.fix("anti-affinity", without=without)) == {
        "Deployment/web": {TEMPLATE + path: new for path, new in preferring("podAntiAffinity", term).items()}
    }


def test_a_host_port(cluster):
    cluster.pod_of(cluster.workload("Deployment", spec(port={"hostPort": 90})), "web-1", nodeName=cluster.node())

    assert cluster.apply(cluster.fix("host-port")) == {
        "Deployment/web": {f"{TEMPLATE}containers.1.ports.1.hostPort": None}
    }


def test_a_bare_neighbour_is_made_again_with_its_label_keys(cluster):
    term = APART["podAntiAffinity"][REQUIRED][0] | {"mismatchLabelKeys": ["role"]}
    guard = spec(nodeName=cluster.node(), affinity={"podAntiAffinity": {REQUIRED: [term]}})
    merged = cluster.create(thing("Pod", "guard", {"labels": {"role": "guard"}}, spec=guard))["spec"]["affinity"]
    cluster.workload("Deployment", spec())

    changed = preferring("podAntiAffinity", merged["podAntiAffinity"][REQUIRED][0])
    assert cluster.apply(cluster.fix("anti-affinity")) == {
        "Pod/guard": {f"spec.{path}": new for path, new in changed.items()}
    }


@pytest.mark.parametrize(
    ("kind", "pod_spec", "since"),
    [
        ("toleration", spec(), {"tolerations": [OWN_TOLERATION]}),
        (
            "toleration+pod-affinity",
            spec(affinity=near("db"), tolerations=[OWN_TOLERATION]),
            {"affinity": near("db", ZONE)},
        ),
    ],
)
def test_a_command_fails_rather_than_undo_a_change_since_the_dump(cluster, kind, pod_spec, since):
    cluster.node(taints=[TAINT])
    cluster.workload("Deployment", pod_spec)
    [command] = cluster.fix(kind).commands
    cluster.plane.call("PATCH", cluster.urls["Deployment/web"], {"spec": {"template": {"spec": since}}})
    before = cluster.objects()

    assert cluster.shell(command).returncode != 0
    assert cluster.objects() == before
