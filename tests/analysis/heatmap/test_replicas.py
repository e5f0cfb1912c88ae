import pytest

from schedviz.analysis.heatmap.replicas import replicas, workloads
from schedviz.cluster.messages import InputError
from tests.builders import HOST, ZONE, Ran, config, node, pod_spec, running, workload
from tests.support.series import values_at

TAINT = [{"key": "dedicated", "effect": "NoSchedule"}]
NODES = [node("a", zone="east", labels={"pool": "web"}), node("b", zone="west", labels={"pool": "web"})]
TAINTED = node("c", zone="north", taints=TAINT)


def spread(key=ZONE, when="DoNotSchedule", **fields):
    selector = {"matchLabels": {"app": "web"}}
    return {"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": when, "labelSelector": selector, **fields}


def web(others, *constraints, count=4, settings=None, **spec):
    template = pod_spec("100m", "1Mi", topologySpreadConstraints=list(constraints), **spec)
    ran = Ran([*others, workload("Deployment", "web", template, replicas=count)], settings)
    return replicas(ran.simulation, ran.decisions, "Deployment/default/web")


def standing(constraint, step=None):
    counts = dict(zip(constraint.domains, values_at(constraint.counts, step), strict=True))
    return counts, values_at(constraint.skew, step)[0]


def test_the_skew_follows_the_run():
    shown = web(NODES, spread(), count=3)

    assert [standing(shown.constraints[0], step)[1] for step in range(4)] == [0, 1, 0, 1]
    assert (shown.pods, values_at(shown.replicas)) == (3, [2, 1])


@pytest.mark.parametrize(
    ("fields", "spec", "expected"),
    [
        ({}, {}, ({"east": 1, "west": 1, "north": 0}, 1)),
        ({"nodeTaintsPolicy": "Honor"}, {}, ({"east": 2, "west": 2}, 0)),
        ({}, {"nodeSelector": {"pool": "web"}}, ({"east": 2, "west": 2}, 0)),
        ({"nodeAffinityPolicy": "Ignore"}, {"nodeSelector": {"pool": "web"}}, ({"east": 1, "west": 1, "north": 0}, 1)),
        ({"nodeTaintsPolicy": "Honor", "minDomains": 3}, {}, ({"east": 1, "west": 1}, 1)),
    ],
)
def test_domains_are_eligible_as_the_policies_say(fields, spec, expected):
    assert standing(web([*NODES, TAINTED], spread(**fields), **spec).constraints[0]) == expected


def test_it_counts_what_the_selector_matches_except_pods_that_are_going():
    matching = {"labels": {"app": "web"}}
    strangers = [
        running("canary", "a", **matching),
        running("leaving", "a", meta={"deletionTimestamp": "2025-01-01T00:00:00Z"}, **matching),
        running("elsewhere", "a", meta={"namespace": "other"}, **matching),
        running("unzoned", "d", **matching),
    ]
    shown = web([*NODES, node("d"), *strangers], spread(), count=1)

    assert standing(shown.constraints[0], 0) == ({"east": 1, "west": 0}, 1)
    assert sum(values_at(shown.replicas)) == 1


def test_default_constraints_are_labelled_and_leave_out_nodes_that_the_pods_cannot_use():
    hosts, zones = web([*NODES, TAINTED], nodeSelector={"pool": "web"}).constraints

    assert [(each.topology_key, each.max_skew, each.default, each.required) for each in (hosts, zones)] == [
        (HOST, 3, True, False),
        (ZONE, 5, True, False),
    ]
    assert standing(hosts) == ({"a": 2, "b": 2}, 0)


def test_a_configurations_own_defaults_replace_the_built_in_ones():
    listed = [{"maxSkew": 2, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}]
    args = {"name": "PodTopologySpread", "args": {"defaultingType": "List", "defaultConstraints": listed}}
    (only,) = web(NODES, settings=config(profiles=[{"pluginConfig": [args]}])).constraints

    assert (only.max_skew, only.default, only.required, only.applied) == (2, True, True, True)


def test_with_the_plugin_off_own_constraints_are_not_applied_and_defaults_are_gone():
    off = config(profiles=[{"plugins": {"multiPoint": {"disabled": [{"name": "PodTopologySpread"}]}}}])

    assert [each.applied for each in web(NODES, spread(), spread(when="ScheduleAnyway"), settings=off).constraints] == [
        False
    ] * 2
    assert web(NODES, settings=off).constraints == []


def test_a_key_that_no_node_has_gives_no_domains():
    assert standing(web(NODES, spread("rack")).constraints[0]) == ({}, 0)


def test_workloads_are_found_whether_they_run_or_wait():
    ran = Ran([*NODES, running("db-0", "a", "StatefulSet/db"), workload("Deployment", "web", replicas=2)])

    assert [each.workload for each in workloads(ran.simulation)] == ["Deployment/default/web", "StatefulSet/default/db"]
    assert [each.pods for each in workloads(ran.simulation, "DB")] == [1]
    with pytest.raises(InputError, match="KIND/NS/NAME"):
        replicas(ran.simulation, ran.decisions, "web")
