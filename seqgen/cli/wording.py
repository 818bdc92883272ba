"""Positions, moves and values in words, for `solve` and `play`."""

from collections import Counter
from itertools import zip_longest

from seqgen.api.solve.solving import Solution
from seqgen.cli.output import say
from seqgen.core.game import Game
from seqgen.core.positions import Position, Sum, show
from seqgen.support.numerals import counted

_MOST_PARTS_SHOWN = 12


def position_text(parts: list[Position]) -> str:
    return show(Sum(*parts)) if len(parts) <= _MOST_PARTS_SHOWN else f"the sum of {len(parts):,} positions"


def print_pictures(game: Game, parts: list[Position]) -> None:
    """The positions as `show=` draws them, side by side."""
    pictures = [(game.picture(part) or "").split("\n") for part in parts[:_MOST_PARTS_SHOWN]] if game.show else []
    widths = [max(map(len, picture)) for picture in pictures]
    for number, lines in enumerate(zip_longest(*pictures, fillvalue="")):
        gap = "     " if number else "  +  "
        say(("  " + gap.join(map(str.ljust, lines, widths))).rstrip())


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
