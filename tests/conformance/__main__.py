"""The command line: python -m tests.conformance --help"""

import json
import signal
import sys
from pathlib import Path

import click

from tests.conformance.case_files import committed_files, read_cases, release_of, snapshot_of, write_cases
from tests.conformance.comparison import compare
from tests.conformance.dumping import with_dump
from tests.conformance.generator.families import FAMILIES, generate
from tests.conformance.plane import Plane, binaries_folder, missing_binaries
from tests.conformance.recorder import record
from tests.conformance.tally import Tally

CASE_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(path_type=Path)


@click.group(invoke_without_command=True)
@click.option("--count", type=click.IntRange(min=1), default=5, show_default=True, help="Cases of each family.")
@click.option("--first-seed", type=int, default=10_000, show_default=True)
@click.option(
    "--family",
    "families",
    type=click.Choice(list(FAMILIES)),
    multiple=True,
    metavar="NAME",
    help="Repeatable. Default: all.",
)
@click.option(
    "--differing",
    type=OUTPUT,
    default=".kube/differing.jsonl",
    show_default=True,
    help="Where to save the cases that differ.",
)
@click.option("--keep", type=OUTPUT, metavar="FOLDER", help="Save every case there, one file a family.")
@click.pass_context
def main(context, count, first_seed, families, differing, keep):
    """Generate cases, record the real scheduler's answers, and compare schedviz with them. Exit 1 if any differs.

    The real binaries come from the folder in KUBE_BIN, else from .kube/bin.
    """
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the control plane is stopped too
    if context.invoked_subcommand:
        return
    tally = Tally()
    with _plane() as plane:
        for family in families or FAMILIES:
            click.echo(f"Recording {family}", err=True)
            cases = [_try(plane, generate(family, seed), tally) for seed in range(first_seed, first_seed + count)]
            if keep:
                write_cases(keep / f"{family}.jsonl.gz", cases)
    tally.show()
    if tally.differing:
        write_cases(differing, tally.differing)
        sys.exit(f"The cases that differ are in {differing}")


@main.command()
@click.argument("files", nargs=-1, type=CASE_FILE)
def check(files):
    """Compare schedviz with the answers in these files (default: the committed cases)."""
    tally = Tally()
    for path in files or committed_files():
        for case in read_cases(path):
            tally.add(case, _compare(case))
    tally.show()
    sys.exit(bool(tally.differing))


@main.command("record")
@click.argument("file", type=CASE_FILE)
@click.argument("output", type=OUTPUT)
@click.option("--case", "names", multiple=True, help="Only the cases with these names.")
def record_again(file, output, names):
    """Record the cases of FILE into OUTPUT, and name those whose answers changed."""
    cases = _named(read_cases(file), names)
    with _plane() as plane:
        recorded = [record(plane, case) for case in cases]
    write_cases(output, recorded)
    for before, after in zip(cases, recorded, strict=True):
        if before.get("expected", after["expected"]) != after["expected"]:
            click.echo(f"{after['name']}: changed")


@main.command()
@click.argument("name")
@click.argument("folder", type=OUTPUT)
@click.argument("files", nargs=-1, type=CASE_FILE)
def write(name, folder, files):
    """Write one case's snapshot, configuration and answers into FOLDER, and print the command that runs it."""
    case = _named([case for path in files or committed_files() for case in read_cases(path)], [name])[0]
    folder.mkdir(parents=True, exist_ok=True)
    for stem, content in {
        "snapshot": snapshot_of(case),
        "config": case["config"],
        "expected": case["expected"],
    }.items():
        (folder / f"{stem}.json").write_text(json.dumps(content, indent=1))
    if "dump" in case:
        (folder / "dump.json").write_text(json.dumps(snapshot_of({"objects": case["dump"]}), indent=1))
    options = f"--ties name --kubernetes-version {release_of(case)} --explain -o json"
    click.echo(f"schedviz run {folder}/snapshot.json --config {folder}/config.json {options}")


def _plane():
    if missing := missing_binaries():
        raise click.UsageError(f"{binaries_folder()} lacks {', '.join(missing)}: run `make .kube` or set KUBE_BIN")
    return Plane()


def _named(cases, names):
    if unknown := set(names) - {case["name"] for case in cases}:
        raise click.UsageError(f"no case is named {', '.join(sorted(unknown))}")
    return [case for case in cases if not names or case["name"] in names]


def _try(plane, case, tally):
    recorded = with_dump(plane, record(plane, case))
    if _compare(recorded):  # on a busy machine one of the API server's caches may have lagged
        recorded = with_dump(plane, record(plane, case))
    tally.add(recorded, _compare(recorded))
    return recorded


def _compare(case):
    try:
        return compare(case)
    except Exception as error:  # one crash should not cost a long run its other results
        return f"schedviz raised {error!r}"


if __name__ == "__main__":
    main()
