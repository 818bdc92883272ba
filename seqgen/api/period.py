"""`period`: proves that a Grundy sequence repeats for ever, from finitely many of its values."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Unpack

from seqgen.core.game import Game
from seqgen.core.registry import get_game
from seqgen.core.structures.octal import Octal
from seqgen.core.structures.subtraction import Subtraction
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job, Options
from seqgen.errors import BadInput
from seqgen.support.reporting import report_progress

DEFAULT_LIMIT = 100_000


@dataclass(frozen=True)
class Period:
    """g(n + period) = g(n) for all n from `start` on. Both are the least such, and None unless `proved`.

    `bound` is the largest heap that the proof needs or, with no proof, the largest that was searched.
    """

    game: str
    period: int | None
    start: int | None
    proved: bool
    bound: int
    argument: str


def has_period_test(game: Game) -> bool:
    structure = game.structure
    return (isinstance(structure, Octal) and not structure.unequal) or (
        isinstance(structure, Subtraction) and structure.finite
    )


def period(game: str | Game, **options: Unpack[Options]) -> Period:
    """Prove the period of an octal or finite subtraction game, using heaps up to `limit`.

    >>> found = period("octal:0.77")
    >>> found.period, found.start
    (12, 71)
    """
    job, game = Job.of(options), get_game(game)
    if job.misere or job.start is not None or job.sequence not in (None, "grundy"):
        raise BadInput("a period is proved for the Grundy values, from the first heap, in normal play")
    if not has_period_test(game):
        raise BadInput(
            f"no theorem proves a period for {game.name}: it takes an octal game or a finite subtraction game "
            "(a plugin declares that with structure=)"
        )
    stop = job.span(game)[1] or game.first + (job.terms or DEFAULT_LIMIT + 1)
    for values, found in search(Engine(game, "grundy", False, job), stop):
        report_progress(len(values), stop)
        if found:
            return found
    return Period(game.name, None, None, False, stop - 1, f"No period is proved by the heaps up to {stop - 1:,}.")


def search(engine: Engine, stop: int) -> Iterator[tuple[str, Period | None]]:
    """Ever more Grundy values from heap 0, each as one character, with the period once it is proved."""
    game = engine.game
    assert isinstance(game.structure, Octal | Subtraction)
    plain = Engine(Game(game.name, game.structure.moves), "grundy", False, Job())
    pieces = ["".join(chr(value) for block in plain.blocks(0, game.first) for value in block.values)]
    length = due = game.first
    for block in engine.blocks(game.first, stop, may_end_early=True):
        pieces.append("".join(map(chr, block.as_list())))
        length += len(block)
        if length >= due or length == stop:
            pieces, due = ["".join(pieces)], length * 5 // 4
            yield pieces[0], _proof(game, pieces[0])


def _proof(game: Game, values: str) -> Period | None:
    structure, length = game.structure, len(values)
    assert isinstance(structure, Octal | Subtraction)
    reach = len(structure.digits) - 1 if isinstance(structure, Octal) else max(structure.steps, default=1)
    # Any proof from these values repeats at least this many of the last ones.
    tail = (length + reach + 1) // 2 if isinstance(structure, Octal) else reach
    backward = values[::-1]
    step = backward.find(backward[:tail], 1) if tail < length else -1
    if step < 0:
        return None
    start = bisect_left(range(length), True, key=lambda n: values[n : length - step] == values[n + step :])
    if isinstance(structure, Octal):
        # From a start of 0 the theorem is false, since the empty heap cannot be a part of a split.
        low = max(start, 1)
        high = 2 * low + step + reach
        theorem = f"Guy and Smith's theorem (2 * {low} + {step} + {reach}, the most that a move takes)"
    else:
        low, high = start, start + reach
        theorem = f"induction, as no move takes more than {reach}"
    if high + step > length:
        return None
    argument = f"g(n + {step}) = g(n) for {low} <= n < {high}, and so for all larger n by {theorem}."
    return Period(game.name, step, start, True, high + step - 1, argument)
