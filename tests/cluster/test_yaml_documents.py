import pytest

from schedviz.cluster.messages import InputError
from schedviz.cluster.yaml_documents import yaml_documents


def parse(text):
    (document,) = yaml_documents(text.encode())
    return document


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("yes", True),
        ("N", False),
        ("Off", False),
        ("'yes'", "yes"),
        ("!!str 12", "12"),
        ("0755", 493),
        ("0x1F", 31),
        ("1_000", 1000),
        ("0.5", 0.5),
        ("1e3", 1000),
        ("12:30", "12:30"),
        ("2026-01-01", "2026-01-01"),
        ("1.2.3", "1.2.3"),
        ("500m", "500m"),
    ],
)
def test_unquoted_values_read_as_in_kubernetes(text, value):
    parsed = parse(f"key: {text}")["key"]

    assert (parsed, type(parsed)) == (value, type(value))


def test_null_is_absent():
    assert parse("a: ~\nb:\nc: [null, 1]") == {"c": [1]}


def test_a_merge_gives_way_to_own_keys():
    assert parse("a: &base {x: 1, z: 2}\nb: {x: 3, <<: *base}")["b"] == {"x": 3, "z": 2}


def test_alias_expansion_is_bounded():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12)]

    with pytest.raises(InputError, match="aliases expand past the limit"):
        parse("\n".join(["l0: &l0 [a]", *levels]))


def test_nesting_through_aliases_is_bounded():
    levels = [f"l{n}: &l{n} [*l{n - 1}]" for n in range(1, 200)]

    with pytest.raises(InputError, match="nested past the limit"):
        parse("\n".join(["l0: &l0 [a]", *levels]))
