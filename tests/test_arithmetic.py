from collections import Counter
from itertools import takewhile
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import factorint, nextprime, primerange

from seqgen import Undecided
from seqgen.support.arithmetic import factorize, primes

P15, P40 = nextprime(10**14), nextprime(3**83)


@given(st.integers(1, 2**21) | st.integers(1, 10**15))
def test_factoring(number):
    assert factorize(number) == factorint(number)


@pytest.mark.parametrize(
    "factors",
    [
        [53] * 30 + [2**127 - 1],
        [P40] * 3,
        [P40, nextprime(P40)],
        [1000003] * 4 + [P40],
        [P15, nextprime(3 * P15), nextprime(P15 * nextprime(3 * P15))],
    ],
    ids=["small beside huge", "a power", "close", "a repeated one", "close, and one is composite"],
)
def test_large_numbers(factors):
    assert factorize(prod(factors)) == Counter(factors)


def test_a_number_too_hard_to_factor_is_undecided():
    with pytest.raises(Undecided, match="too hard to factor"):
        factorize(nextprime(3**400) * nextprime(7**300))


def test_primes_across_the_end_of_the_table():
    found = list(takewhile(lambda prime: prime < 2_200_000, primes()))
    assert found == list(primerange(2_200_000))
