from collections.abc import Iterator
from math import isqrt

from seqgen.core.decorators import game
from seqgen.core.structures.put_or_take import PutOrTake


def triangular(k: int) -> int:
    return k * (k + 1) // 2


@game("tribulations", sequence="remoteness", structure=PutOrTake(triangular))
def tribulations(n: int) -> Iterator[int]:
    """Put or take the largest triangular number that the heap holds."""
    if n:
        step = triangular((isqrt(8 * n + 1) - 1) // 2)
        yield n - step
        yield n + step
