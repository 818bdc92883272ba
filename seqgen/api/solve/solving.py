"""`solve`: who wins a position or a sum, how fast, and by which move."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, TypeAlias, cast

from seqgen.api.solve.oracle import Oracle, Value
from seqgen.core.arguments import parts_named
from seqgen.core.game import OUTCOME_NAMES, Game
from seqgen.core.positions import Parts, Position
from seqgen.core.registry import get_game
from seqgen.engines.jobs import Number, whole_number
from seqgen.errors import BadInput, Undecided

Outcome: TypeAlias = Literal["P", "N", "draw", "unknown"]
MOST_OPTIONS_SHOWN = 60
LONGEST_LINE_SHOWN = 200
_DRAWN_MOVES_SHOWN = 12
_SIDE_OPTIONS = 1_000_000


@dataclass(frozen=True)
class Solution:
    """N means that the player to move wins. `best_move` is the list of positions after the move.

    A field that does not apply, or would cost far more than the outcome did, is None. `reason` says why an
    outcome is unknown. `line` (the positions after each move of best play) and `options` need `explain`.
    """

    position: list[Position]
    outcome: Outcome
    remoteness: int | None = None
    grundy: int | None = None
    best_move: list[Position] | None = None
    reason: str | None = field(default=None, repr=False)
    line: list[list[Position]] = field(default_factory=list, repr=False)
    options: list["Solution"] = field(default_factory=list, repr=False)


def solve(
    game: str | Game, *positions: Position, misere: bool = False, budget: Number | None = None, explain: bool = False
) -> Solution:
    """Solve a position, or the sum of several.

    >>> solve("factor-replace", 2, 4, 7, 11)
    Solution(position=[2, 4, 7, 11], outcome='N', remoteness=None, grundy=1, best_move=[2, 2, 7, 11])
    """
    oracle, parts = opened(game, positions, misere, budget)
    solution = solution_of(oracle, parts)
    return _explained(oracle, solution) if explain and solution.outcome != "unknown" else solution


def opened(game: str | Game, positions: Parts, misere: bool, budget: Number | None) -> tuple[Oracle, Parts]:
    game = get_game(game)
    if not positions:
        raise BadInput("give at least one position")
    parts = parts_named(game, positions)
    oracle = Oracle(game, misere, whole_number("budget", budget, 1))
    oracle.refuse_loopy_sum(parts)
    return oracle, parts


def solution_of(oracle: Oracle, parts: Parts, *, times_sums: bool = False) -> Solution:
    try:
        value = oracle.evaluate(parts, times_sums=times_sums)
    except Undecided as error:
        return Solution(list(parts), "unknown", reason=str(error))
    move = oracle.best_move(parts, value)
    return replace(_unplayed(parts, value), best_move=None if move is None else list(move))


def _unplayed(parts: Parts, value: Value) -> Solution:
    return Solution(list(parts), cast(Outcome, OUTCOME_NAMES[value.outcome]), value.remoteness, value.grundy)


def _explained(oracle: Oracle, solution: Solution) -> Solution:
    timed = solution.remoteness is not None
    line: list[list[Position]] = []
    step = solution
    while step.best_move is not None and len(line) < (
        _DRAWN_MOVES_SHOWN if step.outcome == "draw" else LONGEST_LINE_SHOWN
    ):
        line.append(step.best_move)
        if step.best_move in (solution.position, *line[:-1]):
            break
        step = solution_of(oracle, tuple(step.best_move), times_sums=timed)
    options: dict[Parts, Solution] = {}
    oracle.budget.renew()
    with oracle.budget.attempt(_SIDE_OPTIONS):
        for move in islice(oracle.moves(tuple(solution.position)), MOST_OPTIONS_SHOWN):
            options[move] = Solution(list(move), "unknown")
    for move in options:
        oracle.budget.renew()
        with oracle.budget.attempt(_SIDE_OPTIONS // len(options) + _SIDE_OPTIONS // 10):
            oracle.outcome(move)
            options[move] = _unplayed(move, oracle.evaluate(move, times_sums=timed))
    return replace(solution, line=line, options=list(options.values()))
