from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqgen import BadInput
from seqgen.support.numerals import parse_number


@given(st.from_regex(r"[0-9]{1,30}(_[0-9]{3})?(\.[0-9]{1,30})?([eE][-+]?[0-9]{1,2})?", fullmatch=True))
def test_a_literal_is_exact_or_refused(literal):
    value = Fraction(literal)
    if value.denominator == 1:
        assert parse_number(literal) == value
    else:
        with pytest.raises(BadInput, match="is not a whole number"):
            parse_number(literal)


def test_the_longest_literals():
    assert parse_number("9" * 10_000) + 1 == parse_number("1e10000") == 10**10_000
    assert parse_number("0e-" + "9" * 30) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "write it like") for text in ("", "1.", ".5", "1__0", "1e", "inf", "nan", "\N{FULLWIDTH DIGIT ONE}")],
        *[(text, "too large") for text in ("9" * 10_001, "1e10001", "1e" + "9" * 30)],
        ("1e-" + "9" * 30, "is not a whole number$"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_number(text)
