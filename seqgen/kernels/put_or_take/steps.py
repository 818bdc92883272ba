"""The steps of a put-or-take game in compiled code, for heaps of up to 104 bits.

A heap travels as a float, which says roughly where it is, and its residue modulo 2^64. The float picks a
nearby step; the residue then gives the exact distance to it, because that distance is small.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import count, pairwise, takewhile
from math import factorial, lcm
from typing import Any, TypeAlias

import numpy as np

from seqgen.compiler.jit import Array, inline, jit
from seqgen.errors import BadInput

# (coefficients of scale * step(k), highest first; scale; the steps, if no polynomial; largest heap served)
Steps: TypeAlias = tuple[Array, int, Array, float]
OUT_OF_REACH = -1

_HIGHEST_DEGREE = 6
_MOST_LISTED = 1 << 16


def compile_steps(step: Callable[[int], int]) -> Steps:
    if polynomial := _polynomial(step):
        coefficients, scale = polynomial
        # The float errs by under 2^-45 of the heap, and the guess at k by a few steps; both must fit 63 bits.
        narrow = takewhile(lambda k: scale * (step(k + 1) - step(k)) < 1 << 56, (1 << bits for bits in range(52)))
        reach = min(step(max(narrow, default=1)), (1 << 104) // scale)
        return np.array(coefficients, np.int64), scale, np.zeros(0, np.int64), float(reach)
    listed = list(takewhile(lambda size: size < 1 << 61, map(step, range(1, _MOST_LISTED))))
    if not listed or any(a >= b for a, b in pairwise([0, *listed])):
        raise BadInput("the steps of PutOrTake must be positive, increasing and, at first, below 2^61")
    return np.zeros(1, np.int64), 1, np.array(listed, np.int64), listed[-1] * (1 - 2.0**-40)


def _polynomial(step: Callable[[int], int]) -> tuple[list[int], int] | None:
    """Newton's interpolation of the first steps, if it also gives the next thousands and far ones."""
    row = [step(k) for k in range(1, _HIGHEST_DEGREE + 2)]
    ascending = [Fraction(0)] * len(row)
    basis = [1]
    for degree in range(len(ascending)):
        for power, coefficient in enumerate(basis):
            ascending[power] += Fraction(row[0] * coefficient, factorial(degree))
        row = [b - a for a, b in pairwise(row)]
        basis = [low - (degree + 1) * high for low, high in pairwise([0, *basis, 0])]
    scale = lcm(*(each.denominator for each in ascending))
    coefficients = [int(each * scale) for each in reversed(ascending)]
    while coefficients and not coefficients[0]:
        del coefficients[0]
    # With large lower terms, the leading two would be a poor guide to k.
    if len(coefficients) < 2 or not max(map(abs, coefficients)) <= 100 * coefficients[0] < 1 << 40:
        return None
    far = takewhile(lambda k: k < 1 << 56, (3**power for power in count(8)))
    previous = 0
    for k in (*range(1, 4096), *far):
        value = 0
        for coefficient in coefficients:
            value = value * k + coefficient
        if value != scale * step(k) or value <= previous:
            return None
        previous = value
    return coefficients, scale


@inline
def _scaled_step(coefficients: Array, k: int) -> Any:
    value = np.uint64(0)
    for coefficient in coefficients:
        value = value * np.uint64(k) + np.uint64(coefficient)
    return value


@jit
def take_from(steps: Steps, rough: float, residue: Any) -> tuple[int, int]:
    """What a take leaves of a heap, and how many heaps from this one on share its step."""
    coefficients, scale, listed, reach = steps
    if rough >= reach:
        return OUT_OF_REACH, 0
    if len(listed):
        heap = np.int64(residue)
        above = np.searchsorted(listed, heap, side="right")
        return heap - listed[above - 1], listed[above] - heap
    degree = len(coefficients) - 1
    power = rough * scale / coefficients[0]
    root = np.sqrt(power) if degree == 2 else power ** (1 / degree)
    k = max(1, int(root - coefficients[1] / (degree * coefficients[0])))
    scaled = residue * np.uint64(scale)
    rest = np.int64(scaled - _scaled_step(coefficients, k))
    while rest < 0:
        k -= 1
        rest = np.int64(scaled - _scaled_step(coefficients, k))
    room = np.int64(_scaled_step(coefficients, k + 1) - scaled)
    while room <= 0:
        k += 1
        rest, room = -room, np.int64(_scaled_step(coefficients, k + 1) - scaled)
    if scale <= 2:
        return int(rest >> (scale - 1)), int(room >> (scale - 1))
    return int(rest // scale), int(room // scale)


@inline
def put(rough: float, residue: Any, rest: int) -> tuple[float, Any]:
    """The heap after a put, given what a take would have left."""
    return 2 * rough - rest, residue + residue - np.uint64(rest)
