"""Endless or single-pass iterables that can be read again and again, by several threads and after a Ctrl-C."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from seqgen.errors import BadInput, user_code_error

T = TypeVar("T")
_ITEMS_AT_ONCE = 4096


@dataclass(frozen=True)
class Restartable(Generic[T]):
    """An iterable that calls `begin` for each pass."""

    begin: Callable[[], Iterator[T]]

    def __iter__(self) -> Iterator[T]:
        return self.begin()


class Replay(Generic[T]):
    """Keeps what `source` has given. It draws no item before one is asked for, since the next may never come."""

    def __init__(self, source: Iterable[T]) -> None:
        self._source = source
        self._stream = iter(source)
        self._seen: list[T] = []
        self._failure: BadInput | None = None
        self._drawing = threading.RLock()

    def __iter__(self) -> Iterator[T]:
        seen, index = self._seen, 0
        while index < len(seen) or self._draw(index + 1):
            yield seen[index]
            index += 1

    def between(self, start: int, stop: int) -> Iterator[T]:
        """The items from place `start` up to `stop`, drawn in batches."""
        while start < stop:
            end = min(stop, start + _ITEMS_AT_ONCE)
            is_whole = self._draw(end)
            yield from self._seen[start:end]
            if not is_whole:
                return
            start = end

    def _draw(self, size: int) -> bool:
        """Whether the source has this many items."""
        with self._drawing, _deferred_interrupt() as interrupts:
            while len(self._seen) < size and not interrupts:
                # A generator that has raised looks finished, which would cut the sequence short.
                if self._failure:
                    raise self._failure
                try:
                    self._seen.append(next(self._stream))
                except StopIteration:
                    return False
                except Exception as error:
                    self._failure = user_code_error("an iterable given to @game stopped", error)
                    raise self._failure from error
                except BaseException:
                    self._recover()
                    raise
        return True

    def _recover(self) -> None:
        if isinstance(self._source, Iterator):
            self._failure = BadInput("an iterator given to @game was interrupted; define the game again")
        else:
            self._stream = islice(self._source, len(self._seen), None)


@contextmanager
def _deferred_interrupt() -> Iterator[list[int]]:
    """A Ctrl-C inside a generator would end it for good, so the first one waits for the block. A second does not."""
    interrupts: list[int] = []
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield interrupts
        return

    def note(number: int, _frame: object) -> None:
        if interrupts:
            raise KeyboardInterrupt
        interrupts.append(number)

    try:
        signal.signal(signal.SIGINT, note)
        yield interrupts
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if interrupts:
            raise KeyboardInterrupt
