"""The named recorded cases, and ways to run a cluster under a changed configuration."""

from schedviz.engine.config import read_config
from schedviz.engine.config.writing import to_yaml
from tests.conformance.case_files import COMMITTED, read_cases

STORIES = {case["name"]: case for case in read_cases(COMMITTED / "stories.jsonl.gz")}


def reread(document):
    return read_config(to_yaml(document), "config")
