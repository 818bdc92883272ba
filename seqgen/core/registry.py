"""From a name to a Game: `@game`, families, plugin files and entry points."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakSet

from seqgen.core.game import Entry, Game, MoveFunction, Position, Structure
from seqgen.core.positions import replayable
from seqgen.errors import BadInput, unknown_name, user_code_error
from seqgen.support.anumbers import is_a_number, parse_a_number


@dataclass(frozen=True)
class Family:
    """Games named `NAME:PARAMETER`. Those with an alias or an entry are registered as well."""

    parameter: str
    example: str
    rule: str
    member: Callable[[str], Game]


FAMILIES: dict[str, Family] = {}
_games: dict[str, Game] = {}
_built_in: WeakSet[Game] = WeakSet()
_loaded: set[str | Path] = set()


def plain_name(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def game(
    name: str,
    *,
    first: int = 0,
    positions: Iterable[Position] | None = None,
    sequence: str = "p-positions",
    aliases: Iterable[str] = (),
    entries: Iterable[Entry] = (),
    structure: Structure | None = None,
    compile: bool = False,
    grundy_formula: Callable[[Any], int] | None = None,
    winning_move: Callable[[Any], Position | None] | None = None,
) -> Callable[[MoveFunction], Game]:
    """Register a move function, which takes a position and returns or yields its options.

    Sequences read the positions `first`, `first + 1`..., or else those of `positions`. The function's
    docstring is the rule. The other arguments are optional; docs/games.md describes them.
    """
    if not isinstance(name, str):
        raise BadInput('@game needs a name: write @game("my-game")')
    names = [plain_name(each) for each in (name, *aliases)]
    for each in names:
        if not re.fullmatch(r"\w[\w.-]*", each) or is_a_number(each):
            raise BadInput(f"{each!r} cannot name a game: use letters, digits and hyphens, and no A-number")
    if not isinstance(first, int):
        raise BadInput("first= must be a whole number; use positions= for anything else")
    if positions is not None and not isinstance(positions, Iterable):
        raise BadInput("positions= must be an iterable, such as pairs()")
    if structure is not None and not isinstance(structure, Structure):
        raise BadInput("structure= must be a PutOrTake, Subtraction, Octal or PrimeSignature")
    if structure is not None and (positions is not None or first < 0):
        raise BadInput("structure= is for games on one heap of 0 or more")

    def decorate(moves: MoveFunction) -> Game:
        rule = " ".join((inspect.getdoc(moves) or "").split("\n\n")[0].split())
        return register(
            Game(
                names[0],
                moves,
                rule,
                first=first,
                positions=None if positions is None else replayable(positions),
                sequence=sequence,
                aliases=tuple(names[1:]),
                entries=tuple(replace(entry, id=parse_a_number(entry.id)) for entry in entries),
                structure=structure,
                compile=compile,
                grundy_formula=grundy_formula,
                winning_move=winning_move,
            )
        )

    return decorate


def register(new: Game) -> Game:
    for name in (new.name, *new.aliases):
        if name in _games and not _redefines(new, _games[name]):
            raise BadInput(f"the name {name!r} is already used by another game")
    _games.update(dict.fromkeys((new.name, *new.aliases), new))
    return new


def mark_as_built_in() -> None:
    _built_in.update(_games.values())


def is_built_in(candidate: Game) -> bool:
    """Whether seqgen's own tests vouch for the game's declarations, and every process knows it by name."""
    return candidate in _built_in


def _redefines(new: Game, old: Game) -> bool:
    """A notebook cell may be run again."""
    origins = {(each.moves.__module__, getattr(each.moves, "__name__", "")) for each in (new, old)}
    return len(origins) == 1 and new.moves.__module__ == "__main__"


def get_game(name: str | Game) -> Game:
    """The game with this name, such as "tribulations" or "octal:0.137"."""
    if isinstance(name, Game):
        return name
    name = plain_name(name)
    family, colon, parameter = name.partition(":")
    if colon and family in FAMILIES:
        member = FAMILIES[family].member(parameter)
        _built_in.add(member)
        return _games.get(member.name, member)
    if is_a_number(name):
        raise BadInput(f"{parse_a_number(name)} is an entry, and a game is needed here; see `seqgen list`")
    if name not in _games:
        _load_entry_points()
    if name in _games:
        return _games[name]
    if name in FAMILIES:
        raise BadInput(f"{name} is a family of games: name a member, like {FAMILIES[name].example}")
    raise unknown_name("game", name, [*_games, *(each.example for each in FAMILIES.values())])


def list_games() -> list[Game]:
    """Every registered game, by name."""
    _load_entry_points()
    return sorted(set(_games.values()), key=lambda each: each.name)


def find_entry(a_number: str) -> tuple[Game, Entry] | None:
    """The game that claims an entry, with its claim."""
    for search_further in (False, True):
        if search_further:
            _load_entry_points()
        for candidate in _games.values():
            for entry in candidate.entries:
                if entry.id == a_number:
                    return candidate, entry
    return None


def load_plugin(path: str | os.PathLike[str]) -> list[Game]:
    """Run a Python file, once, and return the games that it registers."""
    file = Path(path).resolve()
    module = ModuleType(f"seqgen_plugin_{len(_loaded)}")
    before = set(_games.values())
    if file not in _loaded:
        try:
            source = file.read_bytes()
        except OSError as error:
            raise BadInput(f"cannot read the plugin {path}: {error.strerror}") from None
        if source[:2] in (b"\xff\xfe", b"\xfe\xff"):
            source = source.decode("utf-16", "replace").encode()
        module.__file__ = str(file)
        sys.modules[module.__name__] = module
        # Last on the path, so that the plugin finds its neighbours and they shadow nothing.
        sys.path.append(str(file.parent))
        with _all_or_nothing(f"the plugin {path} failed"):
            exec(compile(source, file, "exec"), module.__dict__)
        _loaded.add(file)
    return [each for each in dict.fromkeys(_games.values()) if each not in before]


def _load_entry_points() -> None:
    # Put off until a name is missing: the scan costs as much as a small run.
    from importlib.metadata import entry_points

    if "entry points" in _loaded:
        return
    _loaded.add("entry points")
    try:
        for point in entry_points(group="seqgen.games"):
            with _all_or_nothing(f"the installed plugin {point.name} failed"):
                point.load()
    except BadInput:
        _loaded.discard("entry points")
        raise


@contextmanager
def _all_or_nothing(context: str) -> Iterator[None]:
    before = dict(_games)
    try:
        yield
    except (Exception, SystemExit) as error:
        _games.clear()
        _games.update(before)
        raise user_code_error(context, error) from error
