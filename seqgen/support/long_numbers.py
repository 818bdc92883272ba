"""Python refuses to print a number of over 4,300 digits. seqgen lifts that limit while its own functions run."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T", bound=type)

_counting = threading.Lock()
_users = 0
_usual_limit = 0


@contextmanager
def long_numbers() -> Iterator[None]:
    """The limit belongs to the whole process, so the last thread to leave puts it back."""
    global _users, _usual_limit
    with _counting:
        if not _users:
            _usual_limit = sys.get_int_max_str_digits()
            sys.set_int_max_str_digits(0)
        _users += 1
    try:
        yield
    finally:
        with _counting:
            _users -= 1
            if not _users:
                sys.set_int_max_str_digits(_usual_limit)


def prints_long_numbers(kind: T) -> T:
    """For a class of results."""
    kind.__repr__ = long_numbers()(kind.__repr__)  # type: ignore[method-assign]
    return kind
