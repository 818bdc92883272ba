"""Games like Tribulations, in which the one step that fits is put on the heap or taken from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from seqgen.core.structures.base import MoveFunction, Structure
from seqgen.errors import BadInput, call_user_code

_OPTIONS_PER_HEAP = 50


@dataclass(frozen=True)
class PutOrTake(Structure):
    """Put or take the largest step that the heap holds. The steps are step(1) < step(2) < ..."""

    step: Callable[[int], int]

    always_ends: ClassVar[bool | None] = False

    def rank(self, n: int) -> int:
        """How many steps are at most n."""
        low, high = 0, 1
        while self.step(high) <= n:
            if high > n:
                raise BadInput("the steps of PutOrTake must be positive and increasing")
            low, high = high, 2 * high
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.step(middle) <= n else (low, middle)
        return low

    def moves(self, n: int) -> Iterator[int]:
        if rank := self.rank(n):
            yield n - self.step(rank)
            yield n + self.step(rank)

    @property
    def move_function(self) -> MoveFunction:
        return self.moves

    def search_cost(self, start: int, stop: int) -> float:
        return _OPTIONS_PER_HEAP * (stop - start)

    def distant_heaps(self) -> Iterator[int]:
        for rank in (3**power for power in range(2, 20)):
            edge = call_user_code("the step of PutOrTake", self.step, rank)
            yield from (edge - 1, edge)
            if edge > 10**6:
                return
