"""How often a comparison calls luck real, and how often it finds a real difference. Give it dumps, or none for ours."""

import io
import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean, variance

import click
import numpy as np

from benchmarks.workloads import workload
from schedviz.analysis.comparison.noise import metric_changes, real_shifts
from schedviz.analysis.comparison.replays import Measurement, Subject, measure
from schedviz.analysis.results import RunOptions
from schedviz.cluster.files import Source, sources_at
from schedviz.cluster.reader import read_snapshot
from schedviz.demo import demo_dump
from schedviz.engine.config import default_config, with_weights
from schedviz.engine.config.profiles import resolve

_SEEDS, _DRAWS = 40, 1000
_CHANGES = ({"NodeResourcesFit": 2}, {"NodeResourcesFit": 5}, {"PodTopologySpread": 1})
_SIZES = {"under 1": 1, "1 to 2": 2, "2 to 3": 3, "over 3": float("inf")}

Replays = list[Measurement]
Trials = dict[tuple[str, int], list[bool]]


def _replays(sources: Iterable[Source]) -> Iterator[Replays]:
    """Under the defaults, and then under each change."""
    subject, base = Subject(read_snapshot(sources), RunOptions("replay")), default_config()
    for config in (base, *(resolve(with_weights(base, "default-scheduler", each), []) for each in _CHANGES)):
        yield [measure(subject, config, seed) for seed in range(_SEEDS)]


def _real(base: Replays, proposed: Replays) -> set[str]:
    changes = metric_changes(base[0].metrics, base, proposed)
    return {name for name, each in changes.items() if each.change in ("better", "worse")}


def _false_alarms(replays: Replays, seeds: int, rng: random.Random, trials: Trials) -> None:
    noisy = [name for name in replays[0].metrics if len({each.metrics[name] for each in replays}) > 1]
    for _ in range(_DRAWS if noisy else 0):
        drawn = rng.sample(replays, 2 * seeds)
        real, skews = _real(drawn[:seeds], drawn[seeds:]), np.maximum([each.zone_skews for each in drawn], 1)
        trials["False alarm on one metric that varies", seeds] += [name in real for name in noisy]
        trials["False alarm on any metric", seeds].append(bool(real))
        trials["False alarm on any workload's spread", seeds].append(real_shifts(skews[:seeds], skews[seeds:]).any())


def _power(base: Replays, proposed: Replays, seeds: int, rng: random.Random, trials: Trials) -> None:
    sizes = {}
    for name in base[0].metrics:
        old, new = ([each.metrics[name] for each in side] for side in (base, proposed))
        if deviation := ((variance(old) + variance(new)) / 2) ** 0.5:
            size = abs(fmean(new) - fmean(old)) / deviation
            sizes[name] = next(label for label, limit in _SIZES.items() if size < limit)
    for _ in range(_DRAWS // 10):
        drawn = rng.sample(range(_SEEDS), seeds)
        real = _real([base[each] for each in drawn], [proposed[each] for each in drawn])
        for name, label in sizes.items():
            trials[f"Found, of differences of {label} standard deviations", seeds].append(name in real)


@click.command(help=__doc__)
@click.argument("dumps", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(dumps: tuple[Path, ...]) -> None:
    fleet = json.dumps({"kind": "List", "items": workload("fleet", 60, 600, 0)}).encode()
    ours = [[Source("dump", io.BytesIO(each))] for each in (demo_dump(), fleet)]
    counts, rng = (2, 3, 5, 10), random.Random(0)
    trials: Trials = defaultdict(list)
    for sources in map(sources_at, dumps) if dumps else ours:
        base, *changed = _replays(sources)
        for seeds in counts:
            _false_alarms(base, seeds, rng, trials)
            for proposed in changed:
                _power(base, proposed, seeds, rng, trials)
    click.echo(f"| Seeds | {' | '.join(map(str, counts))} |\n{'|---' * (len(counts) + 1)}|")
    for row in sorted({row for row, _ in trials}):
        click.echo(f"| {row} | {' | '.join(f'{fmean(trials[row, seeds]):.1%}' for seeds in counts)} |")


if __name__ == "__main__":
    main()
