"""`census`: how often each value occurs, and where it first does."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Unpack

from seqgen.core.blocks import Tally
from seqgen.core.game import ENDLESS, OUTCOME_NAMES, Game
from seqgen.core.positions import Position
from seqgen.core.registry import get_game
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job, Options
from seqgen.errors import BadInput, Undecided
from seqgen.sequences.views import TABLES, parse_view
from seqgen.support.files import FilePath
from seqgen.support.reporting import report_progress

if TYPE_CHECKING:
    from seqgen.api.census.checkpoints import Checkpoint

_DEFAULT_POSITIONS = 1001


@dataclass(frozen=True)
class Census:
    """Keys are "P", "N" and "draw", or a value as text: "0", "1"... Endless play counts under "draw"."""

    game: str
    sequence: str
    counts: dict[str, int]
    first: dict[str, Position]
    method: str

    def _repr_html_(self) -> str:
        from html import escape

        rows = [(self.sequence, "count", "first at")]
        rows += [(value, f"{count:,}", str(self.first[value])) for value, count in self.counts.items()]
        cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
        return f"<table><caption>{escape(self.game)}</caption>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def census(
    game: str | Game, *, checkpoint: FilePath | None = None, scheduler: str | None = None, **options: Unpack[Options]
) -> Census:
    """Count each outcome, remoteness, suspense or Grundy value. It raises Undecided if one is not proved.

    >>> census("epstein", limit=1000).counts
    {'P': 32, 'N': 130, 'draw': 839}
    """
    job, game = Job.of(options), get_game(game)
    view = parse_view(job.sequence or "outcome", job.misere)
    if view.base not in TABLES or view.steps or view.domain:
        raise BadInput(f"a census counts one of {', '.join(TABLES)}, and not {view}")
    start, stop = job.span(game)
    stop = start + (job.terms or _DEFAULT_POSITIONS) if stop is None else stop
    engine = Engine(game, view.measure, view.misere, job)
    if scheduler is not None and not (engine.offer and engine.offer.has_windows and stop <= engine.offer.reach):
        raise BadInput(
            f"the {view.measure} of {game.name} cannot be split over a cluster: only the kernels for "
            "put-or-take and prime-signature games have independent windows"
        )
    state, total, done = None, Tally(), start
    if checkpoint is not None:
        from seqgen.api.census.checkpoints import Checkpoint

        state = Checkpoint(checkpoint, engine, start, stop)
        total, done = state.tally, state.done
    if done >= stop:
        return _census_of(total, engine, str(view), "none (all is in the checkpoint)" if state else engine.method)
    if scheduler is None:
        tallies = _tallies(engine, start, done, stop, state)
    else:
        from seqgen.api.census.cluster import cluster_tallies

        tallies = cluster_tallies(scheduler, engine, done, stop)
    try:
        for done, tally in tallies:
            total.add(tally)
            report_progress(done - start, stop - start)
            if state:
                state.advance(done)
    except Undecided:
        if state:
            state.save()
        raise
    if state:
        state.save()
    return _census_of(total, engine, str(view), engine.method if scheduler is None else "kernel (on a cluster)")


def _tallies(
    engine: Engine, start: int, done: int, stop: int, state: "Checkpoint | None"
) -> Iterator[tuple[int, Tally]]:
    """Each stretch's tally, with the rank after it. First positions are ranks."""
    engine.choose(done, stop)
    if kernel := engine.windows(done, stop):
        yield from kernel.tallies(done, stop)
        return
    rank = state.restore() if state else start
    for block in engine.blocks(rank, stop, reporting=False):
        if state:
            state.remember(rank, block)
        block.positions = range(rank, rank + len(block))
        if rank + len(block) > done:
            yield rank + len(block), block[max(0, done - rank) :].tally()
        rank += len(block)


def _census_of(tally: Tally, engine: Engine, sequence: str, method: str) -> Census:
    game, first = engine.game, tally.first
    if game.positions is not None:
        ranks = set(first.values())
        listed = enumerate(islice(iter(game.space), max(ranks, default=-1) + 1))
        positions = {rank: position for rank, position in listed if rank in ranks}
        first = {value: positions[rank] for value, rank in first.items()}
    values = sorted(+tally.counts, key=lambda value: (value == ENDLESS, value))
    names = {
        value: OUTCOME_NAMES[value] if engine.measure == "outcome" or value == ENDLESS else str(value)
        for value in values
    }
    counts = {names[value]: tally.counts[value] for value in values}
    return Census(game.name, sequence, counts, {names[value]: first[value] for value in values}, method)
