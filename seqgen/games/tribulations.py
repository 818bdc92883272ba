from collections.abc import Iterator
from math import isqrt

from seqgen.core.game import Entry
from seqgen.core.registry import game
from seqgen.core.structures import PutOrTake


def triangular(k: int) -> int:
    return k * (k + 1) // 2


@game(
    "tribulations",
    sequence="remoteness",
    structure=PutOrTake(triangular),
    entries=[
        Entry("A006019", "remoteness", 0),
        Entry("A006020", "suspense", 1),
        Entry("A266726", "p-positions", 1),
    ],
)
def tribulations(n: int) -> Iterator[int]:
    """Put or take the largest triangular number that the heap holds."""
    if n:
        step = triangular((isqrt(8 * n + 1) - 1) // 2)
        yield n - step
        yield n + step
