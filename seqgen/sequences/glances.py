"""A quick look at every sequence of a game, for finding out which one an entry is."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from seqgen.core.budget import Budget
from seqgen.core.game import Game
from seqgen.core.positions import Sum
from seqgen.engines.jobs import Job
from seqgen.errors import Loopy, Undecided
from seqgen.sequences.stream import SCREENFUL_POSITIONS, Stream
from seqgen.sequences.targets import Target
from seqgen.sequences.views import parse_view, sequences_of
from seqgen.solvers.moves import Mover

_GLANCE_OPTIONS = 25_000


def leading_terms(
    game: Game, misere: bool, count: int, offset: int | None = None
) -> Iterator[tuple[Target, list[int]]]:
    """Each plain sequence of a game, with as many of its first terms as a small search gives."""
    names = sequences_of(game)
    if game.space.has_numbers:
        names += [f"{table}:{step}" for table in ("grundy", "remoteness") for step in ("first", "records")]
    # Pairs have many positions to a term, and sums cost several times as much as other options.
    budget = _GLANCE_OPTIONS * (1 if game.positions is None else 5)
    if _splits_early(game):
        budget //= 3
    for name in names:
        if not (misere and name.startswith("grundy")):
            target = Target(game, parse_view(name, misere), offset=offset)
            job = Job(terms=count, budget=budget, engine="reference")
            cap = (offset or 0) + game.first + SCREENFUL_POSITIONS
            with suppress(Loopy):
                yield target, Stream(target, job, cap).collect()[0]


def _splits_early(game: Game) -> bool:
    mover = Mover(game, Budget(_GLANCE_OPTIONS))
    with suppress(Undecided):
        return any(Sum in map(type, mover.options(position)) for position in islice(iter(game.space), 20))
    return False
