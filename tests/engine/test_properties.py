"""What must hold on any cluster, tried on the conformance generator's with seeds of its own."""

import random
from collections import Counter

import msgspec
import pytest

from schedviz.cluster.cluster import NOWHERE
from schedviz.cluster.selectors import compile_selector, matches
from tests.builders import Ran, config
from tests.conformance.generator.families import FAMILIES, generate

CASES = [(family, seed) for family in FAMILIES if "sampling" not in family for seed in (900_001, 900_002)]
CASES += [("sampling", 900_001), *(("mixed", 900_003 + number) for number in range(12))]


def run(case, objects=None, **options):
    return Ran(objects or case["objects"], config(**case["config"]), **{"ties": "hash", "seed": 7} | options)


def placements(ran):
    """Each placed pod with its node and the others' nodes, at the moment after it was placed."""
    cluster = ran.simulation.cluster
    for step, decision in enumerate(ran.decisions):
        if decision.node:
            pod, node_of = cluster.pod_by_key[decision.pod], ran.simulation.history(ran.decisions).nodes_at(step + 1)
            others = [
                (each, cluster.nodes.objects[n]) for each, n in zip(cluster.pods, node_of, strict=True) if n != NOWHERE
            ]
            yield pod, cluster.nodes.objects[node_of[pod.index]], [(each, n) for each, n in others if each is not pod]


def selects(term, owner, other, namespace_labels):
    namespace = other.template.namespace
    by_label = term.namespace_selector and matches(
        compile_selector(term.namespace_selector), namespace_labels(namespace)
    )
    by_name = namespace in (term.namespaces or ([] if term.namespace_selector else [owner.template.namespace]))
    return (by_name or by_label) and matches(compile_selector(term.label_selector), other.template.labels)


def required(pod, side):
    rules = getattr(pod.template.spec.affinity, side, None)
    return rules.required if rules else ()


@pytest.mark.parametrize("mode", ["pending", "replay"])
@pytest.mark.parametrize(("family", "seed"), CASES)
def test_no_placement_overcommits_a_node_or_breaks_a_required_rule(family, seed, mode):
    case = generate(family, seed)
    ran = Ran(case["objects"], profile="default-scheduler", mode=mode)  # A case's own profile may turn filters off.
    namespaces = {
        o["metadata"]["name"]: o["metadata"].get("labels", {}) for o in case["objects"] if o["kind"] == "Namespace"
    }

    def namespace_labels(name):
        return namespaces.get(name, {}) | {"kubernetes.io/metadata.name": name}

    assert ran.decisions
    for pod, home, others in placements(ran):
        spec, labels = pod.template.spec, home.metadata.labels
        neighbours = [each for each, where in others if where is home]
        used = sum((Counter(each.template.held) for each in neighbours), Counter(pod.template.requests))
        assert len(neighbours) < home.allocatable["pods"].value
        assert not pod.template.requests.get("cpu") or used["cpu"] <= home.allocatable["cpu"].milli
        assert not pod.template.requests.get("memory") or used["memory"] <= home.allocatable["memory"].value
        assert spec.node_selector.items() <= labels.items()
        for taint in home.spec.taints:
            assert taint.effect == "PreferNoSchedule" or any(each.tolerates(taint) for each in spec.tolerations)
        for other, where in others:
            for owner, target in [(pod, other), (other, pod)]:
                for term in required(owner, "pod_anti_affinity"):
                    together = (
                        term.topology_key in labels
                        and where.metadata.labels.get(term.topology_key) == labels[term.topology_key]
                    )
                    assert not (together and selects(term, owner, target, namespace_labels))
        for term in required(pod, "pod_affinity") if not ran[pod.key.removeprefix("default/")].victims else ():
            nearby = [
                each
                for each, where in others
                if where.metadata.labels.get(term.topology_key) == labels[term.topology_key]
            ]
            assert any(selects(term, pod, each, namespace_labels) for each in [pod, *nearby])


@pytest.mark.parametrize("mode", ["pending", "replay"])
@pytest.mark.parametrize(("family", "seed"), CASES)
def test_explaining_a_decision_gives_the_numbers_that_the_run_had(family, seed, mode):
    ran = run(generate(family, seed), mode=mode)

    for decision in {each.pod: each for each in ran.decisions}.values():
        explanation = ran.explain(decision.pod)
        passed = [each for each in explanation.nodes if each.examined and not each.failed]
        scores = {
            each.name: {plugin: s.weighted for plugin, s in each.scores.items()} for each in passed if each.scores
        }
        assert sorted(each.name for each in passed) == (decision.feasible or [])
        assert scores == (decision.scores or {})
        assert {step.plugin: step.eliminated for step in explanation.funnel if step.eliminated} == (
            decision.eliminated_by or {}
        )
        assert all(failure.detail for each in explanation.nodes for failure in each.failed)
        assert "engine-changed" not in [each.code for each in explanation.warnings]


def with_fields_shuffled(value, rng):
    if isinstance(value, list):
        return [with_fields_shuffled(each, rng) for each in value]
    if isinstance(value, dict):
        return {key: with_fields_shuffled(value[key], rng) for key in rng.sample(list(value), len(value))}
    return value


@pytest.mark.parametrize(("family", "seed"), CASES)
def test_the_order_of_fields_nodes_and_running_pods_does_not_matter(family, seed):
    case, rng = generate(family, seed), random.Random(seed)
    standing = [
        each
        for each in case["objects"]
        if each["kind"] == "Node" or (each["kind"] == "Pod" and "nodeName" in each["spec"])
    ]
    rest = [each for each in case["objects"] if each not in standing]

    shuffled = run(case, with_fields_shuffled(rest + rng.sample(standing, len(standing)), rng))

    assert msgspec.to_builtins(shuffled.decisions) == msgspec.to_builtins(run(case).decisions)
