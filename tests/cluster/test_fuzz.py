"""Whatever the input, the only error is an InputError."""

import contextlib
import json

import msgspec
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from schedviz.analysis.explain import explain
from schedviz.analysis.heatmap.build import heatmap
from schedviz.analysis.results import RunOptions
from schedviz.analysis.simulation import Simulation
from schedviz.cluster.json_values import json_values
from schedviz.cluster.messages import InputError
from schedviz.cluster.quantity import parse_quantity
from tests.builders import node, pod, read, workload
from tests.conformance.generator.families import FAMILIES, generate

bounded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

SMALL = [node("a"), pod("web"), workload("Deployment", "api")]
LOG = "\n==== START logs for container a of pod b/c ====\n{\n==== END logs for container a of pod b/c ====\n"
TEXTS = [text.encode() for text in (LOG.join(map(json.dumps, SMALL)), yaml.safe_dump_all(SMALL))]
SPLINTERS = [
    *(bytes([each]) for each in b'{}[]",:\\\n\t\0\xff&*!|>-%#?'),
    b"\x1f\x8b",
    b"PK\3\4",
    b"<<: ",
    b"\\ud800",
    b"1e999",
]
CLUSTERS = [json.dumps(generate(family, 1)["objects"]) for family in FAMILIES if "sampling" not in family]
ODD_VALUES = [
    None,
    "",
    "x",
    "*",
    0,
    -1,
    1,
    2**31 - 1,
    2**70,
    0.5,
    True,
    [],
    {},
    [{}],
    [""],
    "9Ei",
    "0001-01-01T00:00:00Z",
]

scalars = st.none() | st.booleans() | st.integers() | st.text('ab"\\[]{}\n é')
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("k}"), inner, max_size=3)
)


@bounded
@given(
    st.lists(st.lists(values, max_size=3), max_size=4),
    st.sampled_from(["", "\n", " \r\n\t"]),
    st.sampled_from([None, 2]),
)
def test_the_splitter_finds_each_value(documents, gap, indent):
    text = gap.join(json.dumps(each, indent=indent, ensure_ascii=False) for each in documents)

    assert list(json_values(text.encode(), msgspec.json.decode)) == documents


@bounded
@given(
    st.sampled_from(TEXTS),
    st.lists(st.tuples(st.integers(0, 1200), st.integers(0, 9), st.sampled_from(SPLINTERS)), max_size=4),
)
def test_damaged_text(text, edits):
    for place, length, splinter in edits:
        text = text[:place] + splinter + text[place + length :]

    with contextlib.suppress(InputError):
        stored = read(text).to_json()
        assert read(stored).to_json() == stored


@bounded
@given(st.text("0123456789.+-eEKMGiunm _", max_size=12) | st.text(max_size=6))
def test_quantities(text):
    with contextlib.suppress(ValueError):
        quantity = parse_quantity(text)
        assert 0 <= quantity.milli == parse_quantity(str(quantity)).milli


def places(value):
    for key, each in enumerate(value) if isinstance(value, list) else value.items() if isinstance(value, dict) else ():
        yield value, key
        yield from places(each)


@bounded
@given(
    st.sampled_from(CLUSTERS),
    st.randoms(use_true_random=True),
    st.sampled_from(["pending", "replay"]),
    st.sampled_from(["1.34", "1.37"]),
)
def test_odd_values_in_a_cluster(text, rng, mode, version):
    objects = json.loads(text)
    for parent, key in rng.sample(list(places(objects)), 2):
        parent[key] = rng.choice(ODD_VALUES)

    with contextlib.suppress(InputError):
        simulation = Simulation(read(objects), None, RunOptions(mode, kubernetes_version=version))
        result = simulation.run()
        assert heatmap(simulation, result.decisions).groups
        for each in rng.sample(simulation.cluster.pods, min(5, len(simulation.cluster.pods))):
            assert explain(simulation, result.decisions, each.key).pod == each.key
