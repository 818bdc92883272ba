"""Depth-first evaluation of a graph without cycles, on an explicit stack."""

from collections.abc import Callable, Sequence

from seqgen.core.budget import Budget
from seqgen.core.positions import Position, Sum
from seqgen.errors import Undecided

_FRAME_BYTES = 300
_VALUE_BYTES = 120


class Cycle(Exception):
    """Play can return to where it was, by the line `args[0]`."""


class Uphill(Exception):
    """A move leads to a larger position, so the graph may well be infinite."""


def height(position: Position) -> int:
    """A guess at how much play is left. It orders the search, and no value depends on it."""
    if isinstance(position, int):
        return abs(position)
    if type(position) is Sum:
        return sum(map(height, position.parts))
    if isinstance(position, tuple):
        return sum([abs(part) if isinstance(part, int) else 1 for part in position])
    return len(position) if isinstance(position, str | frozenset) else 0


def descend(
    root: Position,
    table: dict[Position, int],
    options_of: Callable[[Position], list[Position]],
    missing_from: Callable[[list[Position]], Sequence[Position]],
    evaluate: Callable[[list[Position]], int],
    budget: Budget,
    *,
    downhill_only: bool,
) -> None:
    """Put the value of `root`, and of all that it reaches, in `table`."""
    stack = [root]
    line: dict[Position, list[Position]] = {}
    held: list[int] = []
    try:
        while stack:
            position = stack[-1]
            if position in table:
                stack.pop()
                continue
            if position in line:
                options = line.pop(position)
                budget.hold(_VALUE_BYTES - held.pop())
            else:
                options = options_of(position)
                missing = missing_from(options)
                if not missing:
                    budget.admit(position, _VALUE_BYTES)
                else:
                    line[position] = options
                    held.append(budget.admit(position, _FRAME_BYTES, 1 + len(options)))
                    for option in missing:
                        if option in line:
                            path = list(line)
                            raise Cycle([*path[path.index(option) :], option])
                    # Lowest first: that keeps the line short, and meets a cycle before a runaway.
                    if len(missing) > 1:
                        missing = sorted(missing, key=height, reverse=True)
                    if downhill_only and height(missing[0]) > height(position):
                        raise Uphill
                    stack += missing
                    continue
            table[position] = evaluate(options)
            stack.pop()
    except Undecided as error:
        raise Undecided(str(error), line=list(line)) from None
