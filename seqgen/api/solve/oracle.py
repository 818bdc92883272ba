"""Answers questions about single positions and sums, each by the cheapest means that is exact."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from seqgen.api.solve.shortcuts import Shortcuts
from seqgen.core.budget import Budget
from seqgen.core.game import ENDLESS, Game, N, P
from seqgen.core.positions import Parts, Position, brief, joined, parts_of
from seqgen.engines.checks import call_declared
from seqgen.engines.engine import reference_for
from seqgen.errors import Loopy, Undecided
from seqgen.solvers.descent import height
from seqgen.solvers.reference import undecided_at
from seqgen.solvers.scores import outcome_of, score_from, score_of

# What a remoteness or a Grundy value may cost beyond a few times what the outcome did.
_EXTRA_OPTIONS = 300_000
_MOVE_OPTIONS = 3_000_000
_HIGHEST_SEARCHED_AFTER_SHORTCUT = 5000


@dataclass(frozen=True)
class Value:
    outcome: int
    remoteness: int | None = None
    grundy: int | None = None


class Oracle:
    def __init__(self, game: Game, misere: bool, budget: int | None) -> None:
        self.game, self.misere = game, misere
        self.budget = Budget(budget)
        self.reference = reference_for(game, misere, self.budget)
        self.shortcuts = Shortcuts(game, misere, budget)
        self._too_high_to_time = float("inf")
        self._grundy: dict[Position, int] = {}

    def grundy(self, parts: Parts) -> int:
        total, known = 0, self._grundy
        if len(parts) > 1:
            # The largest first, so that one table serves them all.
            for part in sorted({part for part in parts if part not in known}, key=height, reverse=True):
                known[part] = self._grundy_of(part)
        for part in parts:
            total ^= known[part] if part in known else self._grundy_of(part)
        return total

    def _grundy_of(self, part: Position) -> int:
        reduce = self.reference.mover.reduce
        value = None if reduce else self.shortcuts.value("grundy", part)
        return self.reference.grundy.value(reduce(part) if reduce else part) if value is None else value

    def outcome(self, parts: Parts) -> int:
        """It raises Undecided if the budget runs out, and Loopy for a sum with a cycle in it."""
        try:
            if len(parts) != 1 and not self.misere and not self._plays_loopy_sums:
                return N if self.grundy(parts) else P
            quick = self.shortcuts.value("outcome", parts[0]) if len(parts) == 1 else None
            return self.reference.value("outcome", joined(parts)) if quick is None else quick
        except Undecided as error:
            position = joined(parts)
            if error.position not in (None, position):
                raise Undecided(f"{brief(position)} is out of reach: {error}", position) from None
            raise undecided_at(position, error) from None

    @property
    def _plays_loopy_sums(self) -> bool:
        """The game's own moves made a sum with a cycle in it, and the real position has been searched."""
        return self.reference.splits and self.reference.loopy

    def refuse_loopy_sum(self, parts: Parts) -> None:
        if len(parts) > 1 and self.misere:
            with self.budget.attempt(_EXTRA_OPTIONS, share=0.1):
                for part in parts:
                    self.reference.grundy.value(self.reference.mover.reduced(part))

    def evaluate(self, parts: Parts, *, times_sums: bool = False) -> Value:
        """The outcome, with the remoteness and the Grundy value where they are cheap beside it."""
        self.budget.renew()
        before = self.budget.spent
        outcome = self.outcome(parts)
        allowance = _EXTRA_OPTIONS + 4 * (self.budget.spent - before)
        if outcome == ENDLESS:
            return Value(outcome)
        position, remoteness, grundy = joined(parts), None, None
        size, is_sum = height(position), len(parts) != 1
        searched = self.reference.mover.reduce or self._searched_score(position) is not None
        cheap = searched or size <= _HIGHEST_SEARCHED_AFTER_SHORTCUT
        if cheap and size < self._too_high_to_time and (self.misere or times_sums or not is_sum):
            self.budget.renew()
            with self.budget.attempt(allowance, share=0.5):
                remoteness = self.reference.value("remoteness", position)
            if remoteness is None:
                self._too_high_to_time = 0.8 * size
        if not self.misere and (cheap or is_sum or self.shortcuts.is_cheap_grundy(position)):
            self.budget.renew()
            with self.budget.attempt(allowance, share=0.5), suppress(Loopy):
                grundy = self.grundy(parts)
        return Value(outcome, remoteness, grundy)

    def _searched_score(self, position: Position) -> int | None:
        scores, mover = self.reference.scores, self.reference.mover
        key = mover.reduced(position)
        key = mover.standard(key) if scores.exact or scores.sure else key
        return scores.exact.get(key, scores.sure.get(key))

    def moves(self, parts: Parts) -> Iterator[Parts]:
        """Every position that one move gives, lazily, once for each different part."""
        for index in sorted({part: index for index, part in reversed(list(enumerate(parts)))}.values()):
            for option in self.reference.mover.one_by_one(parts[index]):
                yield _replaced(parts, index, option)

    def best_move(self, parts: Parts, value: Value) -> Parts | None:
        """The fastest win, the slowest loss or a move that keeps the draw; without a remoteness, any of its kind."""
        self.budget.renew()
        with self.budget.attempt(_MOVE_OPTIONS + self.budget.spent):
            if value.remoteness is not None:
                due = score_of(value.remoteness, self.misere)
                for move in self.moves(parts):
                    score = self._score_after(move)
                    if score is not None and score_from([score], self.misere) == due:
                        return move
                return None
            if value.outcome == P:
                return next(self.moves(parts), None)
            if value.outcome == N and len(parts) == 1 and self.game.winning_move and not self.misere:
                return parts_of(call_declared(self.game, self.game.winning_move, parts[0]))
            if value.grundy:
                return self._move_to_zero(parts, value.grundy)
            # A search has settled the move that it relied on; the others may be beyond any budget.
            outcome = self.outcome if self._searched_score(joined(parts)) is None else self._searched_outcome
            wanted = P if value.outcome == N else ENDLESS
            return next((move for move in self.moves(parts) if outcome(move) == wanted), None)
        return None

    def _score_after(self, move: Parts) -> int | None:
        """A search knows the end of play in one form only, which need not be this move's."""
        score, mover = self._searched_score(joined(move)), self.reference.mover
        is_over = score is None and not any(mover.can_move(mover.reduced(part)) for part in move)
        return score_from([], self.misere) if is_over else score

    def _searched_outcome(self, move: Parts) -> int | None:
        score = self._score_after(move)
        return None if score is None else outcome_of(score)

    def _move_to_zero(self, parts: Parts, total: int) -> Parts | None:
        for index, part in enumerate(parts):
            if (wanted := self.grundy((part,)) ^ total) < wanted ^ total:
                for option in self.reference.mover.one_by_one(part):
                    if self.grundy(parts_of(option)) == wanted:
                        return _replaced(parts, index, option)
        return None


def _replaced(parts: Parts, index: int, option: Position) -> Parts:
    return (*parts[:index], *parts_of(option), *parts[index + 1 :])
