from collections.abc import Iterator

from seqgen.core.decorators import game
from seqgen.core.spaces.tuples import pairs

Pair = tuple[int, int]


def take_from_one(heaps: Pair) -> Iterator[Pair]:
    x, y = heaps
    yield from ((less, y) for less in range(x))
    yield from ((x, less) for less in range(y))


@game(
    "two-heap-nim",
    positions=pairs(),
    sequence="grundy",
    grundy_formula=lambda heaps: heaps[0] ^ heaps[1],
    winning_move=lambda heaps: None if heaps[0] == heaps[1] else (min(heaps),) * 2,
)
def two_heap_nim(heaps: Pair) -> Iterator[Pair]:
    """Take any number from one of two heaps."""
    return take_from_one(heaps)
