"""Every measure of a game, from its move function alone. The kernels are tested against this."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from seqgen.core.blocks import Block
from seqgen.core.budget import Budget
from seqgen.core.game import ENDLESS, Game, Measure, N, P
from seqgen.core.positions import Position, Sum, brief, brief_line
from seqgen.errors import BadInput, Loopy, Undecided
from seqgen.solvers.grundy import GrundySolver, mex
from seqgen.solvers.moves import Mover
from seqgen.solvers.scores import WIN, ScoreSolver, outcome_of, remoteness_of, score_from, score_of

BYTES_PER_POSITION = 160
# A block is handed on after this many options, so that a reader who has enough can stop the work.
_BLOCK_OPTIONS = 50_000
_SCORE_OF_OUTCOME = {P: -WIN, N: WIN}


class _Splits(Exception):
    """A move gave a sum, so outcomes are far cheaper by way of Grundy values."""


def undecided_at(position: Position, error: Undecided) -> Undecided:
    """The error that a user sees when the search for one position's value has failed."""
    if error.position is not None:
        return error
    line = f"; the search ran along {brief_line(error.line)}" if len(error.line) > 1 else ""
    return Undecided(f"position {brief(position)} is undecided: {error}{line}", position)


def value_from(option_values: list[int], measure: Measure, misere: bool) -> int:
    """The outcome, remoteness or Grundy value that the options' values imply."""
    if measure == "grundy":
        return mex(option_values)
    if measure == "remoteness":
        return remoteness_of(score_from([score_of(value, misere) for value in option_values], misere))
    return outcome_of(score_from([_SCORE_OF_OUTCOME.get(value, 0) for value in option_values], misere))


class Reference:
    def __init__(
        self, game: Game, misere: bool = False, budget: Budget | None = None, reduce: Callable[[int], int] | None = None
    ) -> None:
        self.misere = misere
        self.budget = budget or Budget()
        self.mover = Mover(game, self.budget, reduce)
        self.grundy = GrundySolver(self.mover)
        self.scores = ScoreSolver(self._real_options, misere, self.budget)
        # Suspense is the remoteness of the game in which the winner keeps to winning moves and the
        # loser wants the end: the same solver, with the other convention for who has won.
        self._stalling = ScoreSolver(self._options_that_keep_the_outcome, not misere, self.budget)
        self.splits = False
        self.loopy = False
        self._wants_outcome = False

    def value(self, measure: Measure, position: Position) -> int:
        """One value. It raises Undecided if the budget runs out."""
        try:
            return self._method(measure)(self.mover.reduced(position), (), 0)
        except Undecided as error:
            raise undecided_at(position, error) from None

    def blocks(self, measure: Measure, positions: Iterable[Position]) -> Iterator[Block]:
        """The values of the positions, in order, up to the first that is undecided."""
        method, budget = self._method(measure), self.budget
        stream, size = iter(positions), 32
        while batch := list(islice(stream, size)):
            size = min(2 * size, 4096)
            try:
                hash(tuple(batch))
            except TypeError as error:
                raise BadInput(f"{self.mover.game.name} lists an unhashable position ({error})") from None
            values: list[int] = []
            done, due = 0, budget.spent + _BLOCK_OPTIONS
            for index, position in enumerate(batch, 1):
                try:
                    if not budget.searching:
                        budget.renew()
                    else:
                        budget.hold(BYTES_PER_POSITION)
                        budget.spend(1)
                    values.append(method(position, batch, index))
                except Undecided as error:
                    failure = undecided_at(position, error)
                    break
                if budget.spent > due or index == len(batch):
                    yield Block(batch[done:index], values)
                    values, done, due = [], index, budget.spent + _BLOCK_OPTIONS
            else:
                continue
            if values:
                yield Block(batch[done : done + len(values)], values)
            raise failure

    def basis(self, measure: Measure, block: Block) -> tuple[Measure, list[int]]:
        """What later values need of a block. For outcomes, that is what they were derived from."""
        if measure == "outcome":
            positions = list(map(self.mover.reduced, block.positions))
            if all(position in self.grundy.table for position in positions):
                return "grundy", [self.grundy.table[position] for position in positions]
            if all(position in self.scores.exact for position in positions):
                return "remoteness", [remoteness_of(self.scores.exact[position]) for position in positions]
        return measure, block.values

    def restore(self, measure: Measure, positions: Iterable[Position], values: Iterable[int]) -> None:
        """Take values that an earlier run proved, if they are of a kind that later values are made from."""
        known = zip(positions, values, strict=False)
        if measure == "grundy":
            self.grundy.table.update(known)
        elif measure == "remoteness":
            self.scores.exact.update((each, score_of(value, self.misere)) for each, value in known)

    def _method(self, measure: Measure) -> Callable[[Position, Sequence[Position], int], int]:
        if measure == "grundy":
            if self.misere:
                raise BadInput("there are no Grundy values in misère play")
            return lambda position, _upcoming, _index: self.grundy.value(position)
        return {"outcome": self._outcome, "remoteness": self._remoteness, "suspense": self._suspense}[measure]

    def _outcome(self, position: Position, upcoming: Sequence[Position], index: int) -> int:
        if type(position) is Sum and not self.misere:
            self.splits = True
        if self.splits and not self.loopy:
            try:
                return N if self.grundy.value(position) else P
            except Loopy:
                self.loopy = True
        self._wants_outcome = not (self.misere or self.loopy)
        try:
            return outcome_of(self.scores.score(self.mover.standard(position), False, upcoming, index))
        except _Splits:
            self.splits = True
        finally:
            self._wants_outcome = False
        return self._outcome(position, upcoming, index)

    def _real_options(self, position: Position) -> list[Position]:
        if not self._wants_outcome:
            return self.mover.real_options(position)
        options = self.mover.options(position)
        if Sum in map(type, options):
            raise _Splits
        return options

    def _remoteness(self, position: Position, upcoming: Sequence[Position], index: int) -> int:
        return remoteness_of(self.scores.score(self.mover.standard(position), True, upcoming, index))

    def _suspense(self, position: Position, upcoming: Sequence[Position], index: int) -> int:
        if self._outcome(position, upcoming, index) == ENDLESS:
            return ENDLESS
        return remoteness_of(self._stalling.score(self.mover.standard(position), True))

    def _options_that_keep_the_outcome(self, position: Position) -> list[Position]:
        options = self.mover.real_options(position)
        if self._outcome(position, (), 0) == P:
            return options
        return [option for index, option in enumerate(options) if self._outcome(option, options, index) == P]
