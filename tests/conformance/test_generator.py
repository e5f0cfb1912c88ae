"""A case's name is enough to make it again."""

import pytest

from tests.conformance.case_files import COMMITTED, read_cases
from tests.conformance.generator.families import FAMILIES, generate
from tests.conformance.kinds import key_of


@pytest.mark.parametrize("family", FAMILIES)
def test_a_seed_still_gives_the_committed_cluster(family):
    for case in read_cases(COMMITTED / f"{family}.jsonl.gz"):
        made = generate(family, int(case["name"].rpartition("-")[2]))

        assert made == {field: case[field] for field in made}


@pytest.mark.parametrize("family", FAMILIES)
def test_other_seeds_give_clusters_without_two_objects_of_one_name(family):
    for seed in range(100, 110):
        names = [(obj["kind"], key_of(obj)) for obj in generate(family, seed)["objects"]]

        assert len(set(names)) == len(names)
