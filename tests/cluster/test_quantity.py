import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schedviz.cluster.quantity import Quantity, amounts, parse_quantity, readable


@pytest.mark.parametrize(
    ("text", "milli", "canonical"),
    [
        ("500m", 500, "500m"),
        ("0.5", 500, "500m"),
        (".5", 500, "500m"),
        ("+2.", 2000, "2"),
        ("0.0005", 1, "1m"),
        ("100u", 1, "1m"),
        ("1000", 10**6, "1k"),
        ("1.5Gi", 1536 * 2**20 * 1000, "1536Mi"),
        ("0.5Ki", 512_000, "512"),
        ("3e9", 3 * 10**12, "3e9"),
        ("25e8", 25 * 10**11, "2500e6"),
        ("1E", 10**21, "1E"),
        ("-0", 0, "0"),
    ],
)
def test_reads_and_prints(text, milli, canonical):
    quantity = parse_quantity(text)

    assert (quantity.milli, str(quantity)) == (milli, canonical)


@pytest.mark.parametrize(
    "text", ["", "Gi", "1GB", "1gi", "1K", "1,5", "1 Gi", "-1", "1e999", "\N{FULLWIDTH DIGIT ONE}"]
)
def test_refuses(text):
    with pytest.raises(ValueError, match="quantity"):
        parse_quantity(text)


def test_a_sum_keeps_the_notation_of_its_first_term_that_is_not_zero():
    assert str(parse_quantity("0") + parse_quantity("2e9") + parse_quantity("500M")) == "2500e6"


def test_only_cpu_keeps_its_thousandths():
    assert amounts({"cpu": parse_quantity("1500m"), "memory": parse_quantity("1500m")}) == {"cpu": 1500, "memory": 2}


@pytest.mark.parametrize(
    ("resource", "amount", "text"),
    [
        ("cpu", 1200, "1.2"),
        ("cpu", 10_000, "10"),
        ("cpu", 0, "0"),
        ("memory", 3 * 2**29, "1.5Gi"),
        ("a.io/gpu", 2048, "2048"),
    ],
)
def test_readable(resource, amount, text):
    assert readable(resource, amount) == text


@settings(derandomize=True)
@given(st.integers(0, 2**70), st.sampled_from(["decimal", "binary", "exponent"]))
def test_the_canonical_form_reads_back(milli, notation):
    assert parse_quantity(str(Quantity(milli, notation))).milli == milli
