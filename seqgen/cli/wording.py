"""Positions, moves and values in words, for `solve` and `play`."""

from collections import Counter

from seqgen.api.solve.solving import Solution
from seqgen.core.positions import Position, Sum, show
from seqgen.support.numerals import counted

_MOST_PARTS_SHOWN = 12


def position_text(parts: list[Position]) -> str:
    return show(Sum(*parts)) if len(parts) <= _MOST_PARTS_SHOWN else f"the sum of {len(parts):,} positions"


def move_text(before: list[Position], after: list[Position]) -> str:
    """Only the part that changes, as in `4 -> 2`."""
    gone, come = Counter(before) - Counter(after), Counter(after) - Counter(before)
    if not gone:
        return f"{position_text(before)} -> {position_text(after)}"
    return f"{show(Sum(*gone.elements()))} -> {show(Sum(*come.elements()))}"


def value_text(solution: Solution) -> str:
    words = [{"draw": "a draw", "unknown": "undecided"}.get(solution.outcome, solution.outcome)]
    if solution.remoteness is not None:
        words.append(f"remoteness {solution.remoteness}")
    if solution.grundy is not None:
        words.append(f"Grundy value {solution.grundy}")
    return ", ".join(words)


def in_moves(solution: Solution) -> str:
    return f" in {counted(solution.remoteness, 'move')}" if solution.remoteness else ""
