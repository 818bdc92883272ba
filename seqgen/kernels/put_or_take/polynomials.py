"""Proves that a step function is a polynomial, by running it on the symbol k."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import TypeAlias

from seqgen.compiler.tracing import arithmetic_copy
from seqgen.errors import CannotServe

Operand: TypeAlias = "Polynomial | int"

_HIGHEST_DEGREE = 24
_MOST_TRIED = 1000


class Polynomial:
    """A polynomial that is an integer at every integer. Each operator does what it would do to all those, or raises."""

    def __init__(self, ascending: Iterable[Fraction | int]) -> None:
        self.ascending = [Fraction(each) for each in ascending]
        while len(self.ascending) > 1 and not self.ascending[-1]:
            self.ascending.pop()
        if self.degree > _HIGHEST_DEGREE:
            raise CannotServe("its degree is too high")

    @property
    def degree(self) -> int:
        return len(self.ascending) - 1

    def at(self, k: int) -> int:
        return int(sum(coefficient * k**power for power, coefficient in enumerate(self.ascending)))

    def differences(self, k: int) -> list[int]:
        """The value at k, and its forward differences of every order."""
        row = [self.at(k + offset) for offset in range(self.degree + 1)]
        result = []
        while row:
            result.append(row[0])
            row = [b - a for a, b in pairwise(row)]
        return result

    def is_never_negative(self) -> bool:
        """True only if that is proved for every k >= 1."""
        return _stays_at_least(0, self.differences(1))

    def is_positive_and_increasing(self) -> bool:
        """True only if that is proved for every k >= 1."""
        first, *gaps = self.differences(1)
        return first > 0 and bool(gaps) and _stays_at_least(1, gaps)

    def __add__(self, other: Operand) -> "Polynomial":
        return Polynomial(a + b for a, b in zip_longest(self.ascending, _lifted(other).ascending, fillvalue=0))

    def __mul__(self, other: Operand) -> "Polynomial":
        factor = _lifted(other)
        product = [Fraction(0)] * (self.degree + factor.degree + 1)
        for i, a in enumerate(self.ascending):
            for j, b in enumerate(factor.ascending):
                product[i + j] += a * b
        return Polynomial(product)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Polynomial":
        return self * -1

    def __sub__(self, other: Operand) -> "Polynomial":
        return self + -other

    def __rsub__(self, other: int) -> "Polynomial":
        return -self + other

    def __pow__(self, exponent: int) -> "Polynomial":
        if not 0 <= _integer(exponent) <= _HIGHEST_DEGREE:
            raise CannotServe("its exponent is out of range")
        return math.prod([self] * exponent, start=Polynomial([1]))

    def __floordiv__(self, divisor: int) -> "Polynomial":
        # Each value is the one at 0 plus integer multiples of the differences there. If the divisor divides
        # those, the remainder is the same for every k.
        at_zero, *differences = self.differences(0)
        if any(each % _integer(divisor) for each in differences):
            raise CannotServe("its remainder depends on k")
        return Polynomial(each / divisor for each in (self - at_zero % _integer(divisor)).ascending)

    def __lshift__(self, bits: int) -> "Polynomial":
        return self * (1 << _integer(bits))

    def __rshift__(self, bits: int) -> "Polynomial":
        return self // (1 << _integer(bits))


def proved_polynomial(step: Callable[[int], int]) -> Polynomial | None:
    """The polynomial that equals `step` at every k >= 1, if that can be proved."""
    try:
        return _lifted(arithmetic_copy(step, {math.comb: _binomial, pow: pow})(Polynomial([0, 1])))
    except (CannotServe, ArithmeticError, NameError, RecursionError, TypeError, ValueError):
        return None


def _stays_at_least(least: int, differences: list[int]) -> bool:
    """Walk along a polynomial until no difference is negative: from there on it never falls."""
    for _ in range(_MOST_TRIED):
        if differences[0] < least:
            return False
        if min(differences) >= 0:
            return True
        differences = [a + b for a, b in pairwise([*differences, 0])]
    return False


def _binomial(total: Operand, chosen: int) -> Operand:
    if isinstance(total, int):
        return math.comb(total, chosen)
    if not (0 <= _integer(chosen) <= _HIGHEST_DEGREE and _lifted(total).is_never_negative()):
        raise CannotServe("math.comb may refuse its arguments")
    falling = math.prod((total - offset for offset in range(chosen)), start=Polynomial([1]))
    return falling // math.factorial(chosen)


def _integer(value: object) -> int:
    if type(value) is not int:
        raise CannotServe("an operand is no constant integer")
    return value


def _lifted(value: object) -> Polynomial:
    return value if isinstance(value, Polynomial) else Polynomial([_integer(value)])
