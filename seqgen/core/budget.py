"""What a search may spend before it gives up: options, memory and, by default, time."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from seqgen.core.positions import Position, Sum
from seqgen.errors import Undecided
from seqgen.support.machine import available_memory

DEFAULT_OPTIONS = 60_000_000
DEFAULT_SECONDS = 18
DEFAULT_BYTES = 1_000_000_000


def footprint(position: Position) -> int:
    """Roughly the bytes that a position takes."""
    if type(position) is Sum:
        return 40 + footprint(position.parts)
    size = sys.getsizeof(position)
    if isinstance(position, tuple | frozenset):
        # Nested parts are mostly shared with other positions, and may nest without end.
        for part in position:
            size += part.bit_length() // 7 if type(part) is int else sys.getsizeof(part)
    elif hasattr(position, "__dict__"):
        size += footprint(tuple(vars(position).values()))
    return size


class Budget:
    """A given number of options holds for a whole job. The default is renewed whenever the job advances."""

    def __init__(self, options: int | None = None) -> None:
        self.is_default = options is None
        self.spent = 0
        # In a search for terms, only a term that is found counts as an advance.
        self.searching = False
        self._most_spent: float = DEFAULT_OPTIONS if options is None else options
        self._deadline = math.inf
        self._whole_room = DEFAULT_BYTES
        if options is not None and options > DEFAULT_OPTIONS:
            self._whole_room = max(DEFAULT_BYTES, available_memory() * 6 // 10)
        self.renew()

    def renew(self) -> None:
        self._room = self._whole_room
        if self.is_default:
            self._most_spent = self.spent + DEFAULT_OPTIONS
            self._deadline = monotonic() + DEFAULT_SECONDS

    def renew_unless_searching(self) -> None:
        if not self.searching:
            self.renew()

    def spend(self, options: int) -> None:
        self.spent += options
        if self.spent > self._most_spent or monotonic() > self._deadline:
            raise Undecided("the budget ran out")

    def hold(self, size: int) -> None:
        """Charge for memory; a negative size gives it back."""
        self._room -= size
        if self._room < 0 < size:
            raise Undecided("the budget ran out of memory")

    def admit(self, position: Position, overhead: int = 0, copies: int = 1) -> int:
        """Charge for keeping so many positions like this one, and return the bytes. A huge one is slow, too."""
        size = 32 + position.bit_length() // 7 if type(position) is int else footprint(position)
        if size > 256:
            self.spend(size // 64 + (size // 128) ** 2)
        size = size * copies + overhead
        self._room -= size
        if self._room < 0:
            raise Undecided("the budget ran out of memory")
        return size

    @contextmanager
    def attempt(self, options: float = math.inf, share: float = 1.0) -> Iterator[None]:
        """Run a block on at most `options`, and `share` of what is left. Running out only ends the block."""
        saved = self._most_spent, self._deadline, self._room
        now = monotonic()
        self._most_spent = self.spent + min(options, share * (self._most_spent - self.spent))
        self._deadline = now + share * (self._deadline - now)
        self._room = int(share * self._room)
        try:
            yield
        except Undecided:
            pass
        finally:
            self._most_spent, self._deadline, self._room = saved
