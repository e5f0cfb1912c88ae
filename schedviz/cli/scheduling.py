"""What the commands that schedule have in common: their options, and loading and running with progress."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

import click

from schedviz.cli.terminal import progress_bar, say
from schedviz.cluster.messages import InputError, some_of

if TYPE_CHECKING:
    from schedviz.analysis.results import Mode, RunResult, Ties
    from schedviz.analysis.simulation import Simulation
    from schedviz.cluster.reader import Source

_PARAMETERS = (
    click.argument(
        "snapshots", metavar="SNAPSHOT...", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True)
    ),
    click.option(
        "--config",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A KubeSchedulerConfiguration. Default: one found in the dump, else the upstream defaults.",
    ),
    click.option(
        "--scenario",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A YAML or JSON list of changes to make to the snapshot first.",
    ),
    click.option(
        "--mode",
        type=click.Choice(["pending", "replay"]),
        default="pending",
        show_default=True,
        help="Schedule the pending pods, or lift every movable pod and schedule them all again.",
    ),
    click.option("--profile", metavar="NAME", help="Use this profile for every pod."),
    click.option(
        "--seed", type=int, default=0, show_default=True, help="Stands in for the real scheduler's randomness."
    ),
    click.option(
        "--ties",
        type=click.Choice(["hash", "name"]),
        default="hash",
        show_default=True,
        help="Among the best nodes, choose by a hash of the seed, or the first by name.",
    ),
    click.option("--kubernetes-version", metavar="1.N", help="Follow this release. Default: the newest kubelet's."),
    click.option("-o", "--output", type=click.Choice(["table", "json"]), default="table", show_default=True),
)


@dataclass
class Request:
    snapshots: tuple[str, ...]
    config: Path | None
    scenario: Path | None
    mode: "Mode"
    profile: str | None
    seed: int
    ties: "Ties"
    kubernetes_version: str | None
    output: str
    load_seconds: float = 0.0

    def load(self) -> "Simulation":
        # Imported here so that `--help` does not wait for NumPy.
        from schedviz.analysis.results import RunOptions
        from schedviz.analysis.scenario import read_scenario
        from schedviz.analysis.simulation import Simulation, check_options
        from schedviz.cluster.documents import errors_naming
        from schedviz.cluster.reader import read_snapshot
        from schedviz.engine.config import read_config

        try:
            config = read_config(self.config.read_bytes(), str(self.config)) if self.config else None
            scenario = read_scenario(self.scenario.read_bytes(), str(self.scenario)) if self.scenario else None
            with progress_bar("Reading") as progress:
                began = perf_counter()
                snapshot = read_snapshot(self._sources(), progress)
                self.load_seconds = perf_counter() - began
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}") from None
        options = RunOptions(self.mode, self.profile, self.seed, self.ties, self.kubernetes_version)
        check_options(config, options)
        with errors_naming(some_of([_named(each) for each in self.snapshots])):
            simulation = Simulation(snapshot, config, options, scenario)
        if skipped := [f"{count:,} {kind}" for kind, count in snapshot.skipped.most_common()]:
            say(f"Skipped, as scheduling does not use them: {', '.join(skipped)}.")
        found = simulation.found_config and f"the configuration found in the dump ({simulation.found_config})"
        used = self.config or found or "the upstream default configuration"
        say(f"Using {used}, on Kubernetes {simulation.cluster.release}.")
        return simulation

    def run(self, simulation: "Simulation", *, explain: bool = False) -> "RunResult":
        with progress_bar("Scheduling") as progress:
            return simulation.run(progress, self.load_seconds, explain=explain)

    def _sources(self) -> Iterator["Source"]:
        from schedviz.cluster.files import Source, sources_at

        for name in self.snapshots:
            yield from [Source(_named(name), sys.stdin.buffer)] if name == "-" else sources_at(Path(name))


def _named(argument: str) -> str:
    return "standard input" if argument == "-" else argument


def scheduling_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the shared options, and hand them to the command as one `Request`."""

    @wraps(command)
    def gathered(**given: Any) -> None:
        shared = {name: given.pop(name) for name in Request.__dataclass_fields__ if name in given}
        command(Request(**shared), **given)

    for parameter in reversed(_PARAMETERS):
        parameter(gathered)
    return gathered
