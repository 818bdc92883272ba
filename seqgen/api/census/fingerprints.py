"""Digests of a game's rule, by which a checkpoint tells an edited game from the one that it counted."""

import dis
import hashlib
import inspect
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from seqgen.core.budget import Budget
from seqgen.core.game import Game
from seqgen.core.positions import Position, Sum, is_tuple_of_numbers, parts_of
from seqgen.core.registry import is_built_in
from seqgen.engines.sampling import bits_of
from seqgen.solvers.moves import Mover

_PROBE_OPTIONS = 2000
_MOVES_FOLLOWED = 8
# A line of play may rise, but not to where the move function could be far slower.
_MOST_EXTRA_BITS = 4


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]


def probe(game: Game, rank: int) -> str:
    """A digest of one position, of its options and, in a plugin, of those along one line of play from it."""
    root = game.space.position_at(rank)
    mover, texts = Mover(game, Budget(_PROBE_OPTIONS)), [_text(root)]

    def follow(position: Position) -> None:
        for _ in range(1 if is_built_in(game) else _MOVES_FOLLOWED):
            options = {_text(each): each for part in parts_of(position) for each in _first_options(mover, part)}
            texts.append(",".join(sorted(options)))
            if not options:
                return
            position = options[sorted(options)[int(_digest(texts[-1]), 16) % len(options)]]
            if bits_of(position) > bits_of(root) + _MOST_EXTRA_BITS:
                return

    if root is not None:
        mover.budget.attempt(lambda: follow(root))
    return _digest(";".join(texts))


def _first_options(mover: Mover, position: Position) -> list[Position]:
    """All the options, or the first of very many. A set has no first ones that every process agrees on."""
    options = list(islice(mover.one_by_one(position), _PROBE_OPTIONS // 2))
    is_cut = len(options) == _PROBE_OPTIONS // 2
    has_stable_order = all(type(each) in (int, Sum) or is_tuple_of_numbers(each) for each in options)
    return [] if is_cut and not has_stable_order else options


def _text(position: Position) -> str:
    """The same text in every process, whatever the order of a set or the address of an object."""
    if isinstance(position, frozenset | set | Sum):
        return "{" + ",".join(sorted(map(_text, position.parts if isinstance(position, Sum) else position))) + "}"
    if isinstance(position, tuple | list):
        return "(" + ",".join(map(_text, position)) + ")"
    if isinstance(position, int):
        return hex(position)
    kind = type(position)
    if is_dataclass(position):
        return kind.__name__ + _text([getattr(position, each.name) for each in fields(position) if each.compare])
    if " at 0x" not in (text := repr(position)):
        return text
    names = getattr(position, "__dict__", getattr(kind, "__slots__", ()))
    # A private attribute may be a cached hash, which differs between processes.
    return kind.__name__ + _text([getattr(position, name, None) for name in sorted(names) if name[0] != "_"])


def probe_version_1(game: Game, rank: int) -> str:
    """The options of one position. Of a position that is an object, it sees only the type."""
    position, mover = game.space.position_at(rank), Mover(game, Budget(_PROBE_OPTIONS))
    options = mover.budget.attempt(lambda: frozenset(() if position is None else mover.one_by_one(position)))
    return _digest("many" if options is None else _text_version_1(options))


def _text_version_1(position: Position) -> str:
    if isinstance(position, frozenset | Sum):
        parts = position.parts if isinstance(position, Sum) else position
        return "{" + ",".join(sorted(map(_text_version_1, parts))) + "}"
    if isinstance(position, tuple):
        return "(" + ",".join(map(_text_version_1, position)) + ")"
    return _text(position) if isinstance(position, int | str) else type(position).__name__


def is_seen_by_version_1(position: Position) -> bool:
    return _text_version_1(position) == _text(position)


def code_digest(game: Game) -> list[str] | None:
    """This Python's version, and a digest of a plugin's code with the functions and constants that it names."""
    if is_built_in(game):
        return None
    step = getattr(game.structure, "step", None)
    texts: list[str] = []
    functions = [each for each in (game.moves, game.start, step) if isinstance(each, FunctionType)]
    for function in functions:
        texts.append(_code_text(function.__code__))
        for name, value in _named_by(function).items():
            value = inspect.unwrap(value.moves if isinstance(value, Game) else value)
            if _is_constant(value):
                texts.append(f"{name}={_text(value)}")
            elif isinstance(value, FunctionType) and value.__module__ == function.__module__ and value not in functions:
                functions.append(value)
    return [sys.implementation.cache_tag, _digest(";".join(texts))]


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


def _code_text(code: CodeType) -> str:
    """The instructions, without line numbers or the docstring."""
    steps = (step for each in _codes_in(code) for step in dis.get_instructions(each))
    return " ".join(step.opname + ("" if isinstance(step.argval, CodeType) else _text(step.argval)) for step in steps)


def _named_by(function: FunctionType) -> dict[str, Any]:
    """What a function reads from outside itself. A variable that it sets is its own state, and no part of the rule."""
    steps = [step for code in _codes_in(function.__code__) for step in dis.get_instructions(code)]
    read = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF")}
    written = {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    outside = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    named = {name: outside[name] for name in sorted(read - written) if name in outside}
    return named | {"defaults": function.__defaults__}


def _is_constant(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_constant, value))
    return isinstance(value, int | float | str | range)
