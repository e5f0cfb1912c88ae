"""Noise, and requirements."""

import random

import numpy as np
import pytest

from schedviz.analysis.comparison.noise import metric_changes, real_shifts
from schedviz.analysis.comparison.replays import Measurement
from schedviz.analysis.comparison.requirements import check, parse_requirement
from schedviz.cluster.messages import InputError


def changes(base, proposed, name="nodes_used"):
    sides = ([Measurement(seed, {name: value}) for seed, value in enumerate(side)] for side in (base, proposed))
    return metric_changes({name: 0}, *sides)


@pytest.mark.parametrize(
    ("base", "proposed", "change"),
    [
        ([9, 10, 11, 10, 10], [9, 10, 11, 10, 10], "none"),
        ([9, 10, 11, 10, 10], [10, 11, 11, 10, 12], "noise"),
        ([10] * 5, [9] * 5, "better"),
        ([0] * 5, [1, 2, 3, 7, 20], "worse"),
        ([0] * 5, [0, 0, 0, 0, 20], "noise"),
        ([1, 2], [3, 4], "noise"),
    ],
)
def test_a_difference_is_real_only_beyond_the_noise(base, proposed, change):
    found = changes(base, proposed)["nodes_used"]

    assert found.change == change
    assert (abs(found.proposed - found.base) > found.noise) == (change in ("better", "worse"))


def test_luck_is_seldom_called_real_and_a_clear_difference_is_seldom_missed():
    rng = random.Random(1)

    def called_real(shift):
        sides = ([rng.gauss(100 + each, 1) for _ in range(5)] for each in (0, shift))
        return changes(*sides)["nodes_used"].change in ("better", "worse")

    assert sum(called_real(0) for _ in range(1000)) < 25
    assert sum(called_real(3) for _ in range(200)) > 160


def test_among_thousands_of_noisy_workloads_only_a_real_shift_stands_out():
    base, proposed = np.random.default_rng(1).integers(1, 3, (2, 5, 5000))
    assert (proposed.min(axis=0) > base.max(axis=0)).any()
    assert not real_shifts(base, proposed).any()

    proposed[:, 7] += 4
    assert real_shifts(base, proposed).nonzero()[0].tolist() == [7]


@pytest.mark.parametrize(
    ("comparison", "verdicts"),
    [("<", "y--"), ("<=", "yy-"), ("==", "-y-"), ("!=", "y-y"), (">=", "-yy"), (">", "--y")],
)
def test_against_the_base_noise_counts_as_no_change(comparison, verdicts):
    requirement, base = parse_requirement(f"nodes_used{comparison}base"), [9, 10, 11, 10, 10]

    def met(shift):
        return "y" if check([requirement], changes(base, [each + shift for each in base]))[0].met else "-"

    assert met(-5) + met(1) + met(5) == met(-5) + met(-1) + met(5) == verdicts


def test_a_number_is_held_against_the_mean_and_the_detail_gives_the_range():
    results = check(map(parse_requirement, ["nodes_used<2", "nodes_used<=1"]), changes([1] * 4, [1, 1, 2, 2]))

    assert [each.met for each in results] == [True, False]
    assert "1.5 on average, and from 1 to 2" in results[0].detail


@pytest.mark.parametrize(
    ("text", "parsed"),
    [
        (" zone_skew < 2 ", ("zone_skew", "<", 2)),
        ("Nodes-Used = BASE", ("nodes_used", "==", None)),
        ("preferences_met=>90%", ("preferences_met", ">=", 0.9)),
        ("cpu_stddev ≤ .0005", ("cpu_stddev", "<=", 0.0005)),
        ("image_bytes<10Gi", ("image_bytes", "<", 10 * 2**30)),
        ("image_bytes<1.5 GB", ("image_bytes", "<", 1.5e9)),
    ],
)
def test_expressions_are_read_as_people_type_them(text, parsed):
    assert parse_requirement(text) == (*parsed, text.strip())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("unscheduleable<=base", "did you mean unschedulable"),
        ("speed<1", "only unschedulable, preempted"),
        ("unschedulable", "quotes"),
        ("1<zone_skew<3", "not a requirement"),
        ("zone_skew<>2", "not a requirement"),
        ("cost<\x001\ud800", "not a requirement"),
        ("cost<" + "9" * 400, "not a requirement"),
        ("cost<nan", "a number such as"),
        ("nodes_used<2Gi", "a number such as"),
        ("image_bytes<500m", "such as 10Gi"),
        ("preferences_met>90", "did you mean 90%"),
    ],
)
def test_a_bad_expression_says_why(text, words):
    with pytest.raises(InputError, match=words):
        parse_requirement(text)


def test_a_requirement_on_a_metric_that_is_left_out_does_not_pass():
    with pytest.raises(InputError, match="every node has a price"):
        check([parse_requirement("cost<=base")], changes([1], [1]))
