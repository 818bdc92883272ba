from collections.abc import Iterator
from math import isqrt

from seqgen.core.decorators import game
from seqgen.core.structures.put_or_take import PutOrTake


@game("put-or-take-square", aliases=["epstein"], structure=PutOrTake(lambda k: k * k))
def put_or_take_square(n: int) -> Iterator[int]:
    """Put or take the largest square that the heap holds (Epstein's game)."""
    if n:
        step = isqrt(n) ** 2
        yield n - step
        yield n + step
