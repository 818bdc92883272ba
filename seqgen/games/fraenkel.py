"""Two games from the family of two-heap games in a 2004 paper by A. S. Fraenkel."""

from collections.abc import Callable, Iterator

from seqgen.core.game import Entry
from seqgen.core.positions import pairs
from seqgen.core.registry import game
from seqgen.games.nim import Pair, take_from_one

_INFERRED = "the entry gives only a recurrence; the rule was inferred from it, within Fraenkel's family of games."


def _entries(smaller: str, larger: str, reach: int) -> list[Entry]:
    return [
        Entry(smaller, "p-positions:coordinate=smaller", 0, reach, _INFERRED),
        Entry(larger, "p-positions:coordinate=larger", 0, reach, _INFERRED),
    ]


def _moves(heaps: Pair, bound: Callable[[int, int], int]) -> Iterator[Pair]:
    """Take from one heap, or take k and l from both with |k - l| below the bound for the heaps left."""
    yield from take_from_one(heaps)
    x, y = heaps
    for a in range(x):
        for b in range(y):
            if abs(x - a - y + b) < (bound(a, b) if a <= b else bound(b, a)):
                yield a, b


@game(
    "fraenkel-floor-bound",
    positions=pairs(),
    sequence="p-positions:coordinate=smaller",
    entries=_entries("A099352", "A099353", reach=9),
)
def floor_bound(heaps: Pair) -> Iterator[Pair]:
    """Take any number from one of two heaps x0 <= y0, or take k and l from both, leaving x1 <= y1,
    provided that |k - l| < x1 + 2 - floor((x1 + 1) / x0)."""
    x0 = min(heaps)
    return _moves(heaps, lambda x1, y1: x1 + 2 - (x1 + 1) // x0)


@game(
    "fraenkel-gap-bound",
    positions=pairs(),
    sequence="p-positions:coordinate=smaller",
    entries=_entries("A081690", "A081691", reach=7),
)
def gap_bound(heaps: Pair) -> Iterator[Pair]:
    """Take any number from one of two heaps, or take k and l from both, leaving x1 <= y1,
    provided that |k - l| < y1 - x1 + 1."""
    return _moves(heaps, lambda x1, y1: y1 - x1 + 1)
