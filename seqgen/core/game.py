"""Game, Sum and Entry: the words that every other module uses."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Position: TypeAlias = Any
MoveFunction: TypeAlias = Callable[[Any], Iterable[Any] | None]
Measure: TypeAlias = Literal["outcome", "remoteness", "suspense", "grundy"]

# Outcomes as table values. ENDLESS is also the remoteness or suspense of play that never ends.
P, N, ENDLESS = 0, 1, -1
OUTCOME_NAMES = {P: "P", N: "N", ENDLESS: "draw"}


class Sum:
    """A position made of independent parts; a move is made in exactly one of them.

    The order of the parts does not matter, and `Sum()` is the empty position.

    >>> Sum(3, Sum(1, 2)) == Sum(1, 2, 3)
    True
    """

    __slots__ = ("parts",)

    def __init__(self, *parts: Position) -> None:
        if Sum in map(type, parts):
            parts = tuple(piece for part in parts for piece in parts_of(part))
        self.parts: tuple[Position, ...] = parts

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sum):
            return NotImplemented
        return self.parts == other.parts or Counter(self.parts) == Counter(other.parts)

    def __hash__(self) -> int:
        return hash((frozenset(self.parts), sum(map(hash, self.parts))))

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


def parts_of(position: Position) -> tuple[Position, ...]:
    return position.parts if type(position) is Sum else (position,)


@dataclass(frozen=True)
class Entry:
    """The claim that a view of a game is an OEIS entry.

    `reach` is how many terms are checked by default, where the later ones are too costly.
    `inferred` says what had to be guessed because the entry does not state it.
    """

    id: str
    view: str
    offset: int
    reach: int | None = None
    inferred: str = ""


class Structure:
    """A declared shape of a game's moves, for which there is a kernel."""


@dataclass(frozen=True, eq=False)
class Game:
    """A registered game, as `@game` makes it. Calling it calls its move function."""

    name: str
    moves: MoveFunction = field(repr=False)
    rule: str = ""
    first: int = 0
    positions: Iterable[Position] | None = field(default=None, repr=False)
    sequence: str = "p-positions"
    aliases: tuple[str, ...] = field(default=(), repr=False)
    entries: tuple[Entry, ...] = field(default=(), repr=False)
    structure: Structure | None = field(default=None, repr=False)
    compile: bool = field(default=False, repr=False)
    grundy_formula: Callable[[Any], int] | None = field(default=None, repr=False)
    winning_move: Callable[[Any], Position | None] | None = field(default=None, repr=False)

    def __call__(self, position: Position) -> Iterable[Position]:
        options = self.moves(position)
        return () if options is None else options
