"""What a command is about: a view of a game, perhaps as an OEIS entry numbers it."""

from dataclasses import dataclass, replace

from seqgen.core.game import Entry, Game
from seqgen.core.registry import claims_to, get_game
from seqgen.engines.jobs import Job
from seqgen.errors import BadInput
from seqgen.sequences.views import View, check_view, parse_view
from seqgen.support.anumbers import is_a_number, parse_a_number


@dataclass(frozen=True)
class Target:
    """`offset`, if given, is the index to begin at. A table indexed by position begins at that position."""

    game: Game
    view: View
    entry: Entry | None = None
    offset: int | None = None

    def __post_init__(self) -> None:
        check_view(self.view, self.game)

    def __str__(self) -> str:
        return f"{self.game.name} {self.view}"

    @classmethod
    def of_entry(cls, game: Game, entry: Entry) -> "Target":
        return cls(game, parse_view(entry.view), entry, entry.offset)

    @property
    def notes(self) -> list[str]:
        """What a reader of the terms must know besides."""
        inferred = f"Inferred: {self.entry.inferred}" if self.entry and self.entry.inferred else None
        return [note for note in (self.view.convention, inferred) if note]

    def a_number(self, against: str | None) -> str | None:
        """The entry to hold the terms against: the one named, or else the target's own."""
        return parse_a_number(against) if against else self.entry.id if self.entry else None

    def require_numbers(self) -> None:
        if not self.view.gives_numbers(self.game):
            raise BadInput(f"the terms of {self} are not numbers; choose a view such as :coordinate=smaller")

    def adapt(self, job: Job) -> Job:
        """Where an entry's positions are not numbers, `--limit` is its last index."""
        if self.offset is None or job.limit is None or self.view.is_numbered(self.game):
            return job
        if job.limit < self.offset:
            raise BadInput(f"--limit {job.limit} is below the first index, which is {self.offset}")
        return replace(job, limit=None, terms=job.limit - self.offset + 1)


def resolve(target: str | Game, job: Job) -> Target:
    if isinstance(target, Game) or not is_a_number(target):
        game = get_game(target)
        return Target(game, parse_view(job.sequence or game.sequence, job.misere))
    a_number = parse_a_number(target)
    claim = next(iter(claims_to(a_number)), None)
    if not claim:
        raise BadInput(f"no game claims {a_number}; name the game, as in `seqgen verify GAME --against {a_number}`")
    resolved = Target.of_entry(*claim)
    if parse_view(job.sequence or claim[1].view, job.misere) != resolved.view:
        raise BadInput(f"{a_number} is {resolved}; for another sequence, name the game in its place")
    return resolved
