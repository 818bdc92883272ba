from collections.abc import Iterator
from math import isqrt

from seqgen.core.game import Entry
from seqgen.core.registry import game
from seqgen.core.structures import PutOrTake

_EXCEPTIONAL = "the entry does not define an exceptional N-position; it is read as one that only the put wins."


@game(
    "put-or-take-square",
    aliases=["epstein"],
    structure=PutOrTake(lambda k: k * k),
    entries=[
        Entry("A005240", "p-positions", 1),
        Entry("A005241", "n-positions", 1),
        Entry("A259963", "exceptional", 1, inferred=_EXCEPTIONAL),
    ],
)
def put_or_take_square(n: int) -> Iterator[int]:
    """Put or take the largest square that the heap holds (Epstein's game)."""
    if n:
        step = isqrt(n) ** 2
        yield n - step
        yield n + step
