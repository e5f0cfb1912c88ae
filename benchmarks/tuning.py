"""What `schedviz tune` gains on a snapshot, beside a random search of the same settings with the same budget."""

from pathlib import Path
from random import Random
from statistics import fmean

import click

from schedviz.analysis.comparison.replays import Subject, measure
from schedviz.analysis.results import RunOptions
from schedviz.analysis.tuning.budget import REPORT_RUNS, share_out
from schedviz.analysis.tuning.goal import Goal
from schedviz.analysis.tuning.space import Space
from schedviz.analysis.tuning.summary import described
from schedviz.analysis.tuning.tune import tune
from schedviz.cluster.files import sources_at
from schedviz.cluster.reader import read_snapshot
from schedviz.engine.config import default_config


def random_search(subject: Subject, goal: Goal) -> str:
    """It pays for the same check, and spends every other run on a uniform draw."""
    budget, space = share_out(goal.budget, subject.options), Space(subject.simulation(default_config()))
    random, draws = Random(subject.options.seed), goal.budget - 2 * len(budget.check_seeds) - REPORT_RUNS
    points = [space.tidied(tuple(random.choice(knob.values) for knob in space.knobs)) for _ in range(draws)]
    seed = budget.search_seeds[0]
    best = min(points, key=lambda each: measure(subject, space.config_at(each), seed).metrics[goal.metric])
    value = fmean(measure(subject, space.config_at(best), each).metrics[goal.metric] for each in budget.check_seeds)
    return f"{value:g} with {described(space.changes(best))}"


@click.command(help=__doc__)
@click.argument("snapshot", type=click.Path(exists=True, path_type=Path))
@click.option("--minimize", "metric", default="unschedulable", show_default=True)
@click.option("--budget", "budgets", type=int, multiple=True, default=(40, 200), show_default=True)
@click.option("--seed", "seeds", type=int, multiple=True, default=(0, 10, 20, 30, 40), show_default=True)
def main(snapshot: Path, metric: str, budgets: tuple[int, ...], seeds: tuple[int, ...]) -> None:
    objects = read_snapshot(sources_at(snapshot))
    for goal in (Goal(metric, "minimize", budget=each) for each in budgets):
        for seed in seeds:
            subject = Subject(objects, RunOptions("replay", seed=seed))
            _, comparison, found, _ = tune(subject, default_config(), goal)
            click.echo(f"budget {goal.budget}, seed {seed}: defaults {found.base_value:g}")
            noise = comparison.metrics[metric].noise
            click.echo(f"  tune {found.value:g} (noise {noise:.2g}, {found.runs} runs) with {described(found.changes)}")
            click.echo(f"  random {random_search(subject, goal)}")


if __name__ == "__main__":
    main()
