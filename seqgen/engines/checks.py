"""Holds what a plugin declares (a structure, a closed form, compiled moves) against its move function."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from seqgen.core.blocks import Block
from seqgen.core.budget import Budget
from seqgen.core.game import Game, Measure, P
from seqgen.core.positions import Position, Sum, brief, parts_of
from seqgen.core.structures.octal import Octal
from seqgen.core.structures.prime_signature import PrimeSignature
from seqgen.core.structures.put_or_take import PutOrTake
from seqgen.core.structures.subtraction import Subtraction
from seqgen.errors import BadInput, SeqgenError, Undecided, user_code_error
from seqgen.solvers.moves import Mover
from seqgen.solvers.reference import Reference, value_from
from seqgen.support.arithmetic import least_with_same_signature
from seqgen.support.numerals import counted

LEADING = 200
_SAMPLE = 48
_OPTIONS_PER_CHECK = 100_000


def sample(start: int, stop: int) -> list[int]:
    """Both ends of a range, and positions spread over it evenly and by magnitude. Always the same ones."""
    chooser = random.Random(start ^ stop)
    width = stop - start
    even = (chooser.randrange(width) for _ in range(_SAMPLE // 2))
    by_magnitude = (chooser.randrange(width) >> chooser.randrange(width.bit_length()) for _ in range(_SAMPLE // 2))
    return sorted(start + each for each in {0, width - 1, *even, *by_magnitude})


def check_structure(game: Game, positions: Iterable[int]) -> int:
    """Compare the declared moves with the real ones, and return at how many positions that was affordable."""
    structure, budget = game.structure, Budget()
    reduce = least_with_same_signature if isinstance(structure, PrimeSignature) else None
    mover = Mover(game, budget, reduce)
    checked = 0
    waiting = list(positions)
    for position in waiting:
        with budget.attempt(_OPTIONS_PER_CHECK):
            real = mover.options(position)
            if isinstance(structure, PutOrTake | Subtraction | Octal):
                declared = Mover(Game(f"the structure of {game.name}", structure.moves), budget).options(position)
            else:
                declared = mover.options(least_with_same_signature(position))
            real_set, declared_set = ({_without_empty_heaps(each) for each in both} for both in (real, declared))
            for option in real_set ^ declared_set:
                source, other = ("moves", "declaration") if option in real_set else ("declaration", "moves")
                raise BadInput(
                    f"{game.name} is declared {type(structure).__name__}, but is not: from {brief(position)}, "
                    f"the move to {brief(option)} is in its {source} and not in its {other}"
                )
            if position < game.first + LEADING and not reduce:
                waiting += {part for each in real for part in parts_of(each) if part < game.first} - set(waiting)
            checked += 1
    return checked


def _without_empty_heaps(option: Position) -> Position:
    parts = [part for part in parts_of(option) if part != 0]
    return Sum(*parts) if len(parts) > 1 else parts[0] if parts else 0


def check_leading_moves(game: Game) -> int:
    positions = list(range(game.first, game.first + LEADING))
    if isinstance(game.structure, PutOrTake):
        # Lines of play run far beyond any limit, so the far steps count too.
        step = game.structure.step
        for rank in (3**power for power in range(2, 20)):
            edge = call_declared(game, step, rank)
            positions += [edge - 1, edge]
            if edge > 10**6:
                break
    return check_structure(game, positions)


def _recheck(reference: Reference, measure: Measure, position: Position, value: int, source: str) -> bool:
    """Solve a position on the reference solver, if that is affordable, and insist on the same value."""
    reference.budget.renew()
    with reference.budget.attempt(_OPTIONS_PER_CHECK):
        _insist(reference.mover.game, position, value, reference.value(measure, position), source)
        return True
    return False


class Audit:
    """The sampling that goes with one job whose engine rests on a plugin's word."""

    def __init__(self, game: Game, measure: Measure, misere: bool) -> None:
        self._game, self._measure, self._misere = game, measure, misere
        self._reference = Reference(game, misere)
        self._values = self._moves = 0

    def summary(self) -> str | None:
        if not (self._values or self._moves):
            return None
        basis = "declared structure" if self._moves else "compiled moves"
        moves = f", and the moves of {self._moves:,} were held against the declaration" if self._moves else ""
        return (
            f"The engine rests on the plugin's {basis}: a sample of {counted(self._values, 'position')} "
            f"was rechecked on the reference solver{moves}."
        )

    def moves(self, start: int, stop: int) -> None:
        self._moves += check_structure(self._game, sample(start, stop))

    def independent(self, start: int, stop: int, value_of: Callable[[int], int]) -> None:
        """For an engine that can value any position by itself."""
        self.moves(start, stop)
        for position in sample(start, stop):
            with suppress(Undecided):
                self._values += _recheck(self._reference, self._measure, position, value_of(position), "its engine")

    def table(self, block: Block, recall: Callable[[int], int] | None) -> None:
        """For a table. Its first positions are solved afresh; with `recall`, far ones are held to their options."""
        leading = block[: max(0, self._game.first + LEADING - block.positions[0])]
        for position, value in zip(leading.positions, leading.as_list(), strict=True):
            self._values += _recheck(self._reference, self._measure, position, value, "its engine")
        if recall:
            self._reference.budget.renew()
            with self._reference.budget.attempt(_OPTIONS_PER_CHECK):
                for position in reversed(sample(block.positions[0], block.positions[-1] + 1)):
                    values = [recall(option) for option in self._reference.mover.options(position)]
                    expected = value_from(values, self._measure, self._misere)
                    _insist(self._game, position, recall(position), expected, "its engine")
                    self._values += 1


def _insist(game: Game, position: Position, value: int, expected: int, source: str) -> None:
    if value != expected:
        raise BadInput(f"{game.name}: at {brief(position)} the moves give {expected}, but {source} gives {value}")


def check_closed_forms(game: Game) -> None:
    reference = Reference(game)
    for position in islice(iter(game.space), LEADING):
        if game.grundy_formula:
            value = call_declared(game, game.grundy_formula, position)
            if not _recheck(reference, "grundy", position, value, "grundy_formula"):
                return
        if game.winning_move:
            move = call_declared(game, game.winning_move, position)
            if not _recheck(reference, "outcome", position, int(move is not None), "winning_move (1 for a win)"):
                return
            if move is not None:
                if move not in reference.mover.options(position):
                    raise BadInput(f"{game.name}: winning_move gives {brief(move)}, no option of {brief(position)}")
                _recheck(reference, "outcome", move, P, f"winning_move from {brief(position)} (0 for a loss)")


def call_declared(game: Game, function: Callable[[Position], Position], argument: Position) -> Position:
    try:
        return function(argument)
    except SeqgenError:
        raise
    except Exception as error:
        raise user_code_error(f"a declaration of {game.name} failed at {brief(argument)}", error) from error
