"""The options that `run`, `census`, `verify`, `export` and `plot` share."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal, TypeAlias, TypedDict

from seqgen.core.game import Game
from seqgen.errors import BadInput, unknown_name
from seqgen.support.machine import core_count
from seqgen.support.numerals import brief_number, parse_number

EngineChoice: TypeAlias = Literal["auto", "reference", "kernel"]
Number: TypeAlias = int | float | str
ENGINES = ("auto", "reference", "kernel")
MOST_POSITIONS = 10**18
_MOST_THREADS = 1024
_MOST_SKIPPED = 10**7


class Options(TypedDict, total=False):
    """Keyword arguments that mean what the command's options do. A number may be 10**6, 1e6 or "10^6"."""

    sequence: str | None
    start: Number | None
    limit: Number | None
    terms: Number | None
    misere: bool
    engine: EngineChoice
    budget: Number | None
    jobs: int | None


def whole_number(name: str, value: Any, least: int | None = None, most: int | None = None) -> int | None:
    if value is None:
        return None
    if isinstance(value, str | float):
        value = parse_number(str(value))
    if not hasattr(value, "__index__"):
        raise BadInput(f"--{name} must be a whole number")
    if least is not None and value < least:
        raise BadInput(f"--{name} must be {least} or more, not {brief_number(int(value))}")
    if most is not None and value > most:
        raise BadInput(f"--{name} {brief_number(int(value))} is too large: the most is {most:,}")
    return int(value)


@dataclass(frozen=True)
class Job:
    sequence: str | None = None
    start: int | None = None
    limit: int | None = None
    terms: int | None = None
    misere: bool = False
    engine: EngineChoice = "auto"
    budget: int | None = None
    jobs: int | None = None

    @classmethod
    def of(cls, options: Options) -> "Job":
        given: dict[str, Any] = dict(options)
        bounds = {"terms": (1, MOST_POSITIONS), "budget": (1, MOST_POSITIONS), "jobs": (1, _MOST_THREADS)}
        for name in ("start", "limit", *bounds):
            given[name] = whole_number(name, given.get(name), *bounds.get(name, (None, None)))
        job = cls(**given)
        if job.engine not in ENGINES:
            raise unknown_name("engine", job.engine, ENGINES)
        if job.limit is not None:
            if job.terms is not None:
                raise BadInput("give --limit or --terms, not both")
            if job.limit < min(0, job.start or 0):
                raise BadInput(f"--limit must not be negative, and is {brief_number(job.limit)}")
            if job.start is not None and job.limit < job.start:
                raise BadInput(f"--limit {brief_number(job.limit)} is below --start {brief_number(job.start)}")
            if job.limit - (job.start or 0) > MOST_POSITIONS:
                raise BadInput(f"--limit {brief_number(job.limit)} is too large: a job covers at most 10^18 positions")
        return job

    @property
    def threads(self) -> int:
        return self.jobs or core_count()

    @property
    def is_bounded(self) -> bool:
        return self.limit is not None or self.terms is not None

    def span_from(self, first: int, name: str) -> tuple[int, int | None]:
        """The first number to cover and the one after the last, where the numbers begin at `first`."""
        for option, value in (("start", self.start), ("limit", self.limit)):
            if value is not None and value < first:
                raise BadInput(f"--{option} {brief_number(value)} is outside {name}, which begins at {first}")
        return first if self.start is None else self.start, None if self.limit is None else self.limit + 1

    def span(self, game: Game) -> tuple[int, int | None]:
        """The same in ranks. A rank is the position itself or, under `positions=`, its place in that order."""
        if game.positions is None:
            return self.span_from(game.first, game.name)
        if self.start is None and self.limit is None:
            return 0, None
        if not game.space.has_numbers:
            raise BadInput(f"the positions of {game.name} are not single numbers: use --terms")
        start = 0 if self.start is None else _count_below(game, self.start)
        return start, None if self.limit is None else _count_below(game, self.limit + 1)


def _count_below(game: Game, bound: int) -> int:
    count = 0
    for count, _ in enumerate(takewhile(lambda position: position < bound, iter(game.space)), 1):
        if count > _MOST_SKIPPED:
            raise BadInput(f"{game.name} lists over {_MOST_SKIPPED:,} positions below that bound: use --terms")
    return count
