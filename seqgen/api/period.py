"""`period`: proves that a Grundy sequence repeats for ever, from finitely many of its values."""

from dataclasses import dataclass
from typing import Unpack

from seqgen.core.budget import Pace
from seqgen.core.game import Game
from seqgen.core.measures.grundy import GRUNDY
from seqgen.core.registry import get_game
from seqgen.engines.audit import Basis
from seqgen.engines.back_ends.period import ProvedPeriod
from seqgen.engines.choice import engine_for
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job, Options
from seqgen.errors import BadInput, CannotServe, Undecided
from seqgen.support.long_numbers import long_numbers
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
    basis: Basis = "moves"


@long_numbers()
def period(game: str | Game, **options: Unpack[Options]) -> Period:
    """Prove the period of an octal or finite subtraction game, using heaps up to `limit`.

    >>> found = period("octal:0.77")
    >>> found.period, found.start
    (12, 71)
    """
    job, game = Job.of(options), get_game(game)
    if job.misere or job.start is not None or job.sequence not in (None, GRUNDY.name):
        raise BadInput("a period is proved for the Grundy values, from the first heap, in normal play")
    engine, prover = _prover_for(game, job)
    unchecked = Period(
        game.name, None, None, False, 0, "No period is proved, since its structure could not be checked."
    )
    if not engine.may_use(prover, GRUNDY):
        return unchecked
    stop = game.space.ranks_between(None, job.limit, game.name)[1] or game.first + (job.terms or DEFAULT_LIMIT + 1)
    ending = "--limit searches further"
    try:
        for length in prover.search(stop, Pace.EACH_POSITION):
            report_progress(length, stop)
    except CannotServe:
        return unchecked
    except Undecided as error:
        ending = str(error)
    if not (found := prover.found):
        bound = len(prover.values) - 1
        return Period(
            game.name, None, None, False, bound, f"No period is proved by the heaps up to {bound:,}; {ending}."
        )
    engine.note_use(prover, GRUNDY)
    engine.audit.announce()
    return Period(game.name, found.period, found.start, True, found.bound, found.argument, engine.audit.basis)


def _prover_for(game: Game, job: Job) -> tuple[Engine, ProvedPeriod]:
    if not (game.structure and game.structure.period_theorem):
        raise BadInput(
            f"no theorem proves a period for {game.name}: it takes an octal game or a finite subtraction game "
            "(a plugin declares that with structure=)"
        )
    engine = engine_for(game, GRUNDY, False, job)
    prover = next(each for each in engine.back_ends if isinstance(each, ProvedPeriod))
    if job.engine == "reference" and prover.assumption(GRUNDY):
        raise BadInput(
            f"no theorem proves a period from the moves of {game.name} alone, and --engine reference uses no "
            "declaration; make the structure the whole game, or leave the option out"
        )
    return engine, prover
