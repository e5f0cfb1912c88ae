"""schedviz gives the recorded answers of the real scheduler."""

import pytest

from tests.conformance.case_files import COMMITTED, committed_files, read_cases
from tests.conformance.comparison import compare


@pytest.mark.parametrize(
    "path", committed_files(), ids=lambda path: str(path.relative_to(COMMITTED)).split(".jsonl")[0]
)
def test_every_decision_agrees(path):
    differences = {case["name"]: compare(case) for case in read_cases(path)}

    assert differences
    assert {name: found for name, found in differences.items() if found} == {}
