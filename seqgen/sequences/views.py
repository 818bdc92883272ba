"""The language of `--sequence`: a base, then steps that compose from left to right.

>>> str(parse_view("Grundy:row=1:where=3"))
'grundy:row=1:where=3'
"""

from dataclasses import dataclass, replace

from seqgen.core.game import ENDLESS, Game, Measure, N, P
from seqgen.core.registry import plain_name
from seqgen.core.structures.octal import Octal
from seqgen.core.structures.put_or_take import PutOrTake
from seqgen.core.structures.subtraction import Subtraction
from seqgen.errors import BadInput, unknown_name
from seqgen.support.numerals import parse_number

TABLES: dict[str, Measure] = {name: name for name in ("outcome", "remoteness", "suspense", "grundy")}
LISTS = {"p-positions": P, "n-positions": N, "draws": ENDLESS, "exceptional": N}
# Whether each takes a value. A domain says which positions of a many-heap game are read.
DOMAINS = {"antidiagonals": False, "rows": False, "row": True, "column": True, "diagonal": False, "completion": False}
STEPS = {"where": True, "first": False, "records": False, "coordinate": True, "shift": True, "plus": True, "lead": True}
SELECTIONS = ("where", "first", "records")
_LINES = ("row", "column", "diagonal")
SMALLER, LARGER = 0, -1
_COORDINATE_NAMES = {"smaller": SMALLER, "larger": LARGER}


@dataclass(frozen=True)
class Step:
    name: str
    value: int = 0

    def __str__(self) -> str:
        names = {value: name for name, value in _COORDINATE_NAMES.items()} if self.name == "coordinate" else {}
        return f"{self.name}={names.get(self.value, self.value)}" if (DOMAINS | STEPS)[self.name] else self.name


@dataclass(frozen=True)
class View:
    base: str
    misere: bool = False
    domain: Step | None = None
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        return ":".join(map(str, [self.base, *["misere"] * self.misere, *filter(None, [self.domain]), *self.steps]))

    @property
    def measure(self) -> Measure:
        return TABLES.get(self.base, "outcome")

    def has(self, *names: str) -> bool:
        return any(step and step.name in names for step in (self.domain, *self.steps))

    def total(self, name: str) -> int:
        return sum(step.value for step in self.steps if step.name == name)

    @property
    def is_table(self) -> bool:
        """Whether each position read gives one term."""
        return (self.base in TABLES or self.has("completion")) and not self.has(*SELECTIONS)

    @property
    def is_line(self) -> bool:
        return self.has(*_LINES)

    def is_numbered(self, game: Game) -> bool:
        """Whether the positions read are consecutive numbers, which `--start` and `--limit` bound."""
        return game.positions is None or self.is_line

    def is_indexed_by_position(self, game: Game) -> bool:
        return self.is_table and self.is_numbered(game)

    def gives_positions(self, game: Game) -> bool:
        """Whether the terms are numbered positions."""
        selections = (self.base in LISTS) + sum(step.name in SELECTIONS for step in self.steps)
        return selections == 1 and self.is_numbered(game) and not self.has("plus")

    def is_increasing(self, game: Game) -> bool:
        return self.gives_positions(game) and not self.has("first")

    def gives_numbers(self, game: Game) -> bool:
        return self.is_table or self.is_line or game.space.has_numbers or self.has("coordinate", "completion")

    def then(self, name: str, value: int) -> "View":
        return replace(self, steps=(*self.steps, Step(name, value)))

    @property
    def convention(self) -> str | None:
        leads = [str(step.value) for step in reversed(self.steps) if step.name == "lead"]
        return f"The leading {', '.join(leads)} is there by convention, and is not computed." if leads else None


def parse_view(text: str, misere: bool = False) -> View:
    base, *words = text.lower().split(":")
    base = plain_name(base)
    if base not in TABLES and base not in LISTS:
        raise unknown_name("sequence", base, [*TABLES, *LISTS])
    view = View(base, misere)
    for word in words:
        name, equals, value = (part.strip() for part in word.partition("="))
        if name in ("misere", "misère"):
            view = replace(view, misere=True)
            continue
        if name not in DOMAINS and name not in STEPS:
            raise unknown_name("view", name, [*DOMAINS, *STEPS, "misere"])
        if (DOMAINS | STEPS)[name] != bool(equals):
            raise BadInput(f"write the view as {name}{'' if equals else '=NUMBER'}")
        number = _COORDINATE_NAMES.get(value) if name == "coordinate" else None
        if number is None:
            number = parse_number(value) if equals else 0
            least = {"coordinate": 1, "row": 0, "column": 0}.get(name, number)
            if number < least:
                raise BadInput(f"{name} must be {least} or more")
        if name in STEPS:
            view = view.then(name, number)
        elif view.domain or view.steps:
            raise BadInput(f"{name} chooses the positions to read, so it comes once, straight after {base}")
        else:
            view = replace(view, domain=Step(name, number))
    if view.measure == "grundy" and view.misere:
        raise BadInput("there are no Grundy values in misère play")
    return view


def check_view(view: View, game: Game) -> None:
    """Refuse a view that has no meaning for the game."""
    heaps = game.space.width or 1
    if view.base == "exceptional" and game.positions is not None:
        raise BadInput("exceptional is for games on one heap, where a move puts or takes")
    if view.domain and (heaps < 2 or (view.has("row", "column", "rows") and heaps > 2)):
        raise BadInput(f"{view.domain.name} is for games on two heaps, which {game.name} is not")
    if view.has("completion") and view.base not in LISTS:
        raise BadInput("completion follows a list of positions, as in p-positions:completion")
    labels_are_numbers = view.is_line or game.space.has_numbers
    terms_are_numbers = labels_are_numbers or view.base in TABLES or view.has("completion")
    labels_are_numbers |= view.base in LISTS and not view.has("completion")
    for step in view.steps:
        if step.name == "coordinate":
            if terms_are_numbers or not 1 < heaps >= step.value:
                raise BadInput(f"{step} needs a list of positions with {max(2, step.value)} or more heaps")
            terms_are_numbers = True
        elif step.name != "shift" and not terms_are_numbers:
            raise BadInput(f"{step} needs terms that are numbers: put coordinate=... before it")
        elif step.name in SELECTIONS:
            terms_are_numbers, labels_are_numbers = labels_are_numbers, True


def sequences_of(game: Game) -> list[str]:
    """The plain sequences of a game, its default first. Each is a sequence of numbers."""
    heaps = game.space.width or 1
    names = ["p-positions", "n-positions", "draws"] if game.space.has_numbers else []
    if isinstance(game.structure, Subtraction | Octal):
        names.remove("draws")
    if heaps == 2:
        names += ["p-positions:coordinate=smaller", "p-positions:coordinate=larger"]
    if heaps > 1:
        names += ["p-positions:completion"]
    names += ["remoteness", "suspense", "exceptional" if isinstance(game.structure, PutOrTake) else "grundy"]
    return sorted(names, key=lambda name: name != game.sequence)
