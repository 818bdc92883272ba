"""`play`: a game in progress, against the solver."""

from itertools import islice

from seqgen.api.solve.oracle import Oracle
from seqgen.api.solve.solving import Solution, opened, solution_of
from seqgen.core.game import Game
from seqgen.core.positions import Parts, Position, Sum, brief, joined, parts_of
from seqgen.engines.jobs import Number
from seqgen.errors import BadInput

_MOST_SEARCHED = 2_000_000


class Board:
    """The positions on the table, with the way back. `play` makes one."""

    def __init__(self, oracle: Oracle, parts: Parts) -> None:
        self._oracle = oracle
        self._history = [parts]
        self._solutions: dict[Parts, Solution] = {}

    def __repr__(self) -> str:
        return f"<{self._oracle.game.name} at {brief(joined(self._history[-1]))}, after {self.moves_made} moves>"

    @property
    def position(self) -> list[Position]:
        return list(self._history[-1])

    @property
    def moves_made(self) -> int:
        return len(self._history) - 1

    def options(self, most: int = 100) -> list[list[Position]]:
        """The first `most` positions that one move gives. None means that the game is over."""
        self._oracle.budget.renew()
        moves = islice(self._oracle.moves(self._history[-1]), 4 * most)
        return [list(move) for move in {Sum(*move): move for move in moves}.values()][:most]

    def solution(self) -> Solution:
        """Who wins from here, and by which move."""
        parts = self._history[-1]
        if parts not in self._solutions:
            self._solutions[parts] = solution_of(self._oracle, parts, times_sums=len(parts) < 20)
        return self._solutions[parts]

    def move(self, *positions: Position) -> None:
        """Move to these positions, in any order. It raises BadInput if no move leads there."""
        wanted = Sum(*positions)
        best = self._solutions.get(self._history[-1])
        if best and best.best_move is not None and Sum(*best.best_move) == wanted:
            self._history.append(tuple(best.best_move))
            return
        self._oracle.budget.renew()
        with self._oracle.budget.attempt(_MOST_SEARCHED):
            for move in self._oracle.moves(self._history[-1]):
                if len(move) == len(parts_of(wanted)) and Sum(*move) == wanted:
                    self._history.append(move)
                    return
            raise BadInput(f"no move leads to {brief(joined(wanted.parts))}")
        raise BadInput(f"none of the first {_MOST_SEARCHED:,} moves leads to {brief(joined(wanted.parts))}")

    def undo(self) -> None:
        """Take back one move."""
        if not self.moves_made:
            raise BadInput("there is no move to undo")
        self._history.pop()


def play(game: str | Game, *positions: Position, misere: bool = False, budget: Number | None = None) -> Board:
    """Set up a position, or a sum of several, to be played move by move.

    >>> board = play("tribulations", 4)
    >>> board.options()
    [[1], [7]]
    >>> board.move(7)
    >>> board.solution().best_move
    [13]
    """
    board = Board(*opened(game, positions, misere, budget))
    # A sum of a loopy game is refused here, and not in the middle of play.
    board.solution()
    return board
