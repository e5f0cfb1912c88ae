"""Short ways to lint."""

import json
from functools import cache

from schedviz.analysis.lint.reports import lint
from schedviz.analysis.lint.survey import ConfigText, survey_snapshot
from schedviz.cluster.release import Release
from tests.builders import CONFIG_HEADER, read
from tests.conformance.case_files import COMMITTED, read_cases


def report(objects=(), config=None, release=None):
    text = ConfigText("config", json.dumps(CONFIG_HEADER | config)) if config is not None else None
    return lint(survey_snapshot(read(list(objects)), release and Release.parse(release)), text)


def found(code, objects=(), config=None, release=None):
    return [each for each in report(objects, config, release).findings if each.code == code]


def severities(code, *arguments, **options):
    return [each.severity for each in found(code, *arguments, **options)]


def profile(**fields):
    return {"profiles": [{"schedulerName": "default-scheduler", **fields}]}


def args(plugin, **fields):
    return {"name": plugin, "args": fields}


def strategy(kind="MostAllocated", **fields):
    return args("NodeResourcesFit", scoringStrategy={"type": kind, **fields})


def scores(*disabled, **weights):
    enabled = [{"name": name, "weight": weight} for name, weight in weights.items()]
    return {"score": {"enabled": enabled, "disabled": [{"name": name} for name in disabled]}}


@cache
def stories():
    return {case["name"]: case for case in read_cases(COMMITTED / "stories.jsonl.gz")}
