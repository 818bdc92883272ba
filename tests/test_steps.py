import math
from functools import partial
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seqgen
from seqgen import Game, PutOrTake
from seqgen.errors import BadInput, CannotServe
from seqgen.kernels.put_or_take.polynomials import Polynomial, proved_polynomial
from seqgen.kernels.put_or_take.steps import OUT_OF_REACH, compile_steps, take_from


def polygonal(sides, k, divisor=2):
    doubled = (sides - 2) * k**2
    doubled -= (sides - 4) * k
    return doubled // divisor


def multiples_of(factor):
    return lambda k: factor * k


def is_listed(step):
    return len(compile_steps(step)[2]) > 0


def take(steps, heap, error=0.0):
    return take_from(steps, heap * (1 + error), np.uint64(heap % 2**64))


POLYNOMIALS = {
    "squares": lambda k: k * k,
    "cubes": lambda k: k**3,
    "through a helper": lambda k: polygonal(3, k),
    "pentagonal": partial(polygonal, 5),
    "tetrahedral": lambda k: k * (k + 1) * (k + 2) // 6,
    "binomial": lambda k: math.comb(k + 1, 2),
    "shifts": lambda k: ((k * k + k) >> 1) + (k << 2),
    "constant remainder": lambda k: (k * k + k + 7) // 2,
    "negative divisor": lambda k: (-k * k - k - 1) // -2,
    "closure": multiples_of(7),
    "default": lambda k, exponent=4: pow(k, exponent),
    "narrowing at first": lambda k: k**3 - 15 * k**2 + 80 * k,
    "no source": eval("lambda k: k * k + 1"),
}


@pytest.mark.parametrize("name", POLYNOMIALS)
def test_a_polynomial_is_proved(name):
    step = POLYNOMIALS[name]
    ranks = [*range(1, 50), 10**30 + 1]
    assert list(map(proved_polynomial(step).at, ranks)) == list(map(step, ranks))
    assert not is_listed(step)


def catching(k):
    try:
        return k * k + (k == 6000 or k % 6000 == 0)
    except Exception:
        return k * k


CALLS = count()
LOOKALIKES = {
    "remainder": lambda k: k * k + (k % 6000 == 0),
    "equality": lambda k: k * k + (k == 6000),
    "branch": lambda k: k * k if k - 6000 else k * k + 1,
    "quotient": lambda k: k * k + k // 10**40,
    "shift": lambda k: k * k + (k >> 200),
    "table": lambda k: k * k + {6000: 1}.get(k, 0),
    "maximum": lambda k: max(k * k, 10**30 * (k - 10**25)),
    "float": lambda k: int(k * k / 1),
    "caught": catching,
    "type": lambda k: k * k + (type(k) is int and k == 6000),
    "isinstance": lambda k: k * k + (isinstance(k, int) and k == 6000),
    "attribute": lambda k: k * k + (hasattr(k, "real") and k == 6000),
    "state": lambda k: k * k + next(CALLS) // 10**9,
    "exponent": lambda k: 2**k,
    "binomial that fails": lambda k: math.comb(k - 5, 2),
}


@pytest.mark.parametrize("name", LOOKALIKES)
def test_what_only_looks_like_a_polynomial_is_not_taken_for_one(name):
    assert proved_polynomial(LOOKALIKES[name]) is None


def test_a_late_exception_among_the_steps_is_played():
    structure = PutOrTake(lambda k: k * (k + 1) // 2 + 3 * (k == 4500))
    game = Game("dented", structure.moves, structure=structure)
    edge = structure.step(4500)
    options = {"sequence": "remoteness", "start": edge - 6, "limit": edge + 6}
    kernel = seqgen.run(game, engine="kernel", **options)
    assert (kernel.engine, kernel.terms[6]) == ("kernel", 1)
    assert kernel.terms == seqgen.run(game, engine="reference", **options).terms


COEFFICIENTS = st.lists(st.integers(-100, 100), min_size=1, max_size=6)


@given(COEFFICIENTS, st.integers(1, 3))
def test_growth_is_proved_just_where_it_holds(lower, leading):
    polynomial = Polynomial([*lower, leading])
    # No root of its gaps lies beyond these ranks.
    values = [0, *map(polynomial.at, range(1, 130))]
    assert polynomial.is_positive_and_increasing() == (values == sorted(set(values)))


def test_a_polynomial_that_falls_late_is_not_computed():
    assert not proved_polynomial(lambda k: 10**12 * k - k * k).is_positive_and_increasing()


@given(COEFFICIENTS, st.integers(-6, 6).filter(bool))
def test_a_quotient_is_proved_just_where_the_remainder_is_constant(coefficients, divisor):
    polynomial = Polynomial(coefficients)
    values = list(map(polynomial.at, range(20)))
    if len({value % divisor for value in values}) > 1:
        with pytest.raises(CannotServe):
            polynomial // divisor
    else:
        assert list(map((polynomial // divisor).at, range(20))) == [value // divisor for value in values]


@pytest.mark.parametrize(
    "step",
    [lambda k: 2**32 * (k * k + 100 * k), lambda k: k**6 + 100 * k**5, lambda k: 999 * (k**4 - 16 * k**3 + 99 * k * k)],
)
def test_lopsided_polynomials_are_exact_up_to_their_reach(step):
    steps = compile_steps(step)
    last = PutOrTake(step).rank(int(steps[3])) - 2
    assert not is_listed(step)
    for rank in {*range(1, min(last, 300)), last // 2, last}:
        gap = step(rank + 1) - step(rank)
        for error in (-(2.0**-46), 2.0**-46):
            assert take(steps, step(rank), error) == (0, gap)
            assert take(steps, step(rank + 1) - 1, error) == (gap - 1, 1)


def test_listed_steps_are_exact_where_floats_are_not():
    steps = compile_steps(lambda k: 3**k)
    assert take(steps, 3**37 - 1) == (2 * 3**36 - 1, 1)
    assert take(steps, 3**37) == (0, 2 * 3**37)
    # The list ends with 3^38, the last step below 2^61. A float that has drifted must not hide that.
    for heap, error in ((3**38, 0.0), (3**38, -0.5), (3**38 + 1, -1e-9), (2**64 + 5, 0.0)):
        assert take(steps, heap, error)[0] == OUT_OF_REACH


@pytest.mark.parametrize("step", [lambda k: 5 * 2**k, lambda k: k * k + 9])
def test_a_heap_below_the_first_step_has_no_take(step):
    steps = compile_steps(step)
    assert [take(steps, heap)[0] for heap in (0, 9, 10)] == [OUT_OF_REACH, OUT_OF_REACH, 0]


def test_a_table_of_steps_serves_as_far_as_it_goes():
    table = np.array([0, 1, 4, 9, 20])
    assert compile_steps(lambda k: table[k])[2].tolist() == [1, 4, 9, 20]


@pytest.mark.parametrize("step", [lambda k: k * (k + 1) / 2, lambda k: k * k + (0.5 if k == 900 else 0)])
def test_steps_that_are_no_integers_are_left_to_the_reference_solver(step):
    with pytest.raises(CannotServe, match="float, not an integer"):
        compile_steps(step)


@pytest.mark.parametrize("step", [lambda k: 5, lambda k: k - 1, lambda k: (k - 3) ** 2 + 1, lambda k: 1 // (k - 1)])
def test_steps_that_do_not_rise_from_above_zero_are_refused(step):
    with pytest.raises(BadInput, match="of PutOrTake"):
        compile_steps(step)
