"""The order in which a game's positions are read, and positions as text."""

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from seqgen.core.game import Game, Position, Sum
from seqgen.errors import BadInput, user_code_error
from seqgen.support.numerals import brief_number, clip, digits_of, parse_number

T = TypeVar("T")


@dataclass(frozen=True)
class _Tuples:
    heaps: int

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        for total in count():
            yield from _with_total(total, self.heaps)


def _with_total(total: int, heaps: int) -> Iterator[tuple[int, ...]]:
    if heaps == 1:
        yield (total,)
        return
    for head in range(total + 1):
        for rest in _with_total(total - head, heaps - 1):
            yield (head, *rest)


def tuples(heaps: int) -> Iterable[tuple[int, ...]]:
    """Every tuple of `heaps` heap sizes, by total and then in dictionary order."""
    if heaps < 1:
        raise BadInput("a position needs at least one heap")
    return _Tuples(heaps)


def pairs() -> Iterable[tuple[int, ...]]:
    """(0, 0), (0, 1), (1, 0), (0, 2)...: a table read by antidiagonals."""
    return tuples(2)


class Replay(Generic[T]):
    """A user's iterable, perhaps endless or good for one pass only, that can be read again and again."""

    def __init__(self, source: Iterable[T]) -> None:
        self._source = iter(source)
        self._seen: list[T] = []
        self._failure: BadInput | None = None

    def __iter__(self) -> Iterator[T]:
        for index in count():
            if index == len(self._seen):
                # A generator that has raised looks finished, which would cut the sequence short.
                if self._failure:
                    raise self._failure
                try:
                    self._seen.append(next(self._source))
                except StopIteration:
                    return
                except BaseException as error:
                    self._failure = user_code_error("an iterable given to @game stopped", error)
                    if isinstance(error, Exception):
                        raise self._failure from error
                    raise
            yield self._seen[index]


def replayable(positions: Iterable[T]) -> Iterable[T]:
    return positions if isinstance(positions, Collection | _Tuples) else Replay(positions)


def in_order(game: Game) -> Iterator[Position]:
    return count(game.first) if game.positions is None else iter(game.positions)


def heap_count(game: Game) -> int | None:
    """The length of the game's positions, if they are tuples of numbers."""
    sample = next(in_order(game), None)
    if isinstance(sample, tuple) and sample and all(isinstance(heap, int) for heap in sample):
        return len(sample)
    return None


def has_numbers(game: Game) -> bool:
    return isinstance(next(in_order(game), None), int)


def checked_position(game: Game, position: Position) -> Position:
    """The position, which may be given as text, if it belongs to the game."""
    if isinstance(position, str):
        position = parse_position(game, position)
    elif isinstance(position, list):
        position = tuple(position)
    elif hasattr(position, "__index__"):
        position = int(position)
    if (wanted := _requirement_broken(game, position)) is not None:
        raise BadInput(f"{brief(position)} is not a position of {game.name}: {wanted}")
    return position


def _requirement_broken(game: Game, position: Position) -> str | None:
    if game.positions is None:
        fits = isinstance(position, int) and position >= game.first
        return None if fits else f"its positions are the whole numbers from {game.first} up"
    sample = next(in_order(game), None)
    if isinstance(game.positions, _Tuples):
        heaps = game.positions.heaps
        fits = isinstance(position, tuple) and len(position) == heaps
        fits = fits and all(isinstance(heap, int) and heap >= 0 for heap in position)
        return None if fits else f"give {heaps} heaps of 0 or more, like {','.join('357924'[:heaps])}"
    try:
        hash(position)
    except TypeError:
        return "a position must be hashable"
    if isinstance(game.positions, Collection):
        return None if position in game.positions else "it is not among those that the game lists"
    return None if isinstance(position, type(sample)) else f"its positions look like {brief(sample)}"


def parse_position(game: Game, text: str) -> Position:
    """Read a position in the form of the game's own: `7`, `3,5`, a word, or a Python literal."""
    if game.positions is None and "," not in text:
        return parse_number(text)
    sample = next(in_order(game), None)
    if isinstance(sample, str):
        return text
    try:
        numbers = [parse_number(piece) for piece in text.strip("()[] ").rstrip(",").split(",")]
    except BadInput:
        if isinstance(sample, int):
            raise
        try:
            literal = ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            raise BadInput(f"cannot read {clip(text)!r} as a position of {game.name}") from None
        return frozenset(literal) if isinstance(literal, set) else literal
    if isinstance(sample, frozenset):
        return frozenset(numbers)
    return tuple(numbers) if isinstance(sample, tuple) or len(numbers) > 1 else numbers[0]


def show(position: Position) -> str:
    """A position in full, as `parse_position` reads it."""
    if isinstance(position, int):
        return digits_of(position)
    if isinstance(position, Sum):
        return " + ".join(map(show, position.parts)) or "nothing"
    if isinstance(position, tuple) and all(isinstance(heap, int) for heap in position):
        return f"({','.join(map(show, position))})"
    return position if isinstance(position, str) and position else repr(position)


def brief(position: Position) -> str:
    """A position short enough for a message, however large it is."""
    if isinstance(position, int):
        return brief_number(position)
    if isinstance(position, Sum):
        return _first_few(position.parts, " + ") or "nothing"
    if isinstance(position, tuple):
        return f"({_first_few(position, ',')})"
    return clip(repr(position), 60)


def _first_few(parts: Sequence[Position], separator: str) -> str:
    return clip(separator.join([*map(brief, parts[:8]), *["..."] * (len(parts) > 8)]), 120)


def brief_line(line: Sequence[Position]) -> str:
    """A line of play, with its middle left out if it is long."""
    if len(line) <= 7:
        return " -> ".join(map(brief, line))
    return f"{' -> '.join(map(brief, line[:5]))} -> ... -> {brief(line[-1])} ({len(line) - 1:,} moves)"
