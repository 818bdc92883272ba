"""The loop that fills a table in order, compiled around one move function."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from seqgen.compiler.jit import Array, at, jit
from seqgen.compiler.translation import translate

_MOST_OPTIONS = 1 << 27
MEASURES = ("outcome", "remoteness", "grundy")
DONE, NEEDS, NOT_DOWN, TOO_MANY = range(4)
_moves: Any = None


def _fill(
    values: Array, base: int, start: int, stop: int, measure: int, misere: bool, seen: Array
) -> tuple[int, int, int]:
    """Gives the position reached, why it stopped there, and the option at fault. `_moves` is bound per game."""
    for position in range(start, stop):
        options, fastest_win, slowest_loss = 0, 1 << 40, -1
        for option in _moves(position):
            options += 1
            if options > _MOST_OPTIONS:
                return position, TOO_MANY, 0
            if not base <= option < position:
                return position, NOT_DOWN, option
            value = int(np.int64(values[at(option - base)]))
            if value < 0:
                return position, NEEDS, option
            if measure == 2:
                seen[at(value)] = position - base
            elif (value & 1) == (misere and measure == 1):
                fastest_win = min(fastest_win, value)
            else:
                slowest_loss = max(slowest_loss, value)
        if measure == 2:
            result = 0
            while seen[at(result)] == position - base:
                result += 1
        elif measure == 1:
            result = 1 + (fastest_win if fastest_win < 1 << 40 else slowest_loss)
        else:
            result = int(fastest_win == 0 if options else misere)
        values[at(position - base)] = result
    return stop, DONE, 0


def filler_for(moves: Callable[..., Any]) -> Any:
    """`_fill` for one game. It poses as part of the user's file, so numba caches it there, under its meaning."""
    translated = translate(moves)
    name = f"fill_{translated.__name__}"
    code = _fill.__code__.replace(co_filename=inspect.getfile(moves), co_firstlineno=1, co_name=name, co_qualname=name)
    return jit(FunctionType(code, globals() | {"_moves": translated}, name))
