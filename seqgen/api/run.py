"""`run`: the terms of a sequence, as data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Unpack

from seqgen.core.game import Game
from seqgen.core.positions import Position, brief
from seqgen.engines.jobs import Job, Options
from seqgen.sequences.stream import Stream
from seqgen.sequences.targets import resolve


@dataclass(frozen=True, repr=False)
class Terms:
    """Proved terms, from index `offset`. Endless play is -1. They stop before the position `undecided`, if any.

    It iterates over its terms, and `numpy.asarray` takes it.
    """

    game: str
    sequence: str
    offset: int | None
    terms: list[Any]
    undecided: Position | None
    engine: str

    def __iter__(self) -> Iterator[Any]:
        return iter(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        # Left to itself, numpy would round a mix of small and 64-bit unsigned terms to floats.
        array = np.array(self.terms, dtype)
        return np.array(self.terms, object) if dtype is None and array.dtype.kind == "f" else array

    def __repr__(self) -> str:
        shown = ", ".join([*map(brief, self.terms[:20]), *["..."] * (len(self) > 20)])
        start = "" if self.offset is None else f" from index {self.offset}"
        end = "" if self.undecided is None else f"; undecided at {brief(self.undecided)}"
        return f"<{self.game} {self.sequence}, {len(self):,} terms{start}: {shown}{end}>"


def run(target: str | Game, **options: Unpack[Options]) -> Terms:
    """The terms of a game's sequence, or of an OEIS entry, computed from the moves.

    >>> run("tribulations", limit=9)
    <tribulations remoteness, 10 terms from index 0: 0, 1, 2, 1, 6, 3, 1, 5, 3, 2>
    """
    job = Job.of(options)
    stream = Stream(resolve(target, job), job)
    terms, failure = stream.collect()
    undecided = failure.position if failure else None
    return Terms(stream.game.name, str(stream.view), stream.offset, terms, undecided, stream.engine.name)
