"""Where declarations are checked. Every choice is seeded, so a job always checks the same positions."""

import random
from collections.abc import Iterator

from seqgen.core.positions import Position, is_tuple_of_numbers

_SAMPLE = 48
_LOWEST_RUNG_BITS = 8


def spread_over(start: int, stop: int) -> list[int]:
    """Both ends of a range, and numbers spread over it evenly and by magnitude."""
    chooser = random.Random(start ^ stop)
    width = stop - start
    even = (chooser.randrange(width) for _ in range(_SAMPLE // 2))
    by_magnitude = (chooser.randrange(width) >> chooser.randrange(width.bit_length()) for _ in range(_SAMPLE // 2))
    return sorted(start + each for each in {0, width - 1, *even, *by_magnitude})


def bits_of(position: Position) -> int:
    """The length of the largest number in a heap or a tuple of heaps; 0 for any other position."""
    heaps = position if is_tuple_of_numbers(position) else (position,) if isinstance(position, int) else ()
    return max((heap.bit_length() for heap in heaps), default=0)


def rungs_below(position: Position) -> Iterator[Position]:
    """Ever larger copies of a position, scaled down. What each costs foretells what the next would."""
    bits, top = _LOWEST_RUNG_BITS, bits_of(position)
    while bits < top:
        shift = top - bits
        yield position >> shift if isinstance(position, int) else tuple(heap >> shift for heap in position)
        bits += max(2, bits // 8)
