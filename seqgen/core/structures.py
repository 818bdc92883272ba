"""Shapes of game that have a kernel. A game declares one, and seqgen checks it against the moves."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from seqgen.core.game import Position, Structure, Sum
from seqgen.core.positions import Replay
from seqgen.errors import BadInput
from seqgen.support.numerals import clip


@dataclass(frozen=True)
class PutOrTake(Structure):
    """Put or take the largest step that the heap holds. The steps are step(1) < step(2) < ..."""

    step: Callable[[int], int]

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


class Subtraction(Structure):
    """Take one of `steps` from the heap: a finite collection, or an increasing endless iterable."""

    def __init__(self, steps: Iterable[int]) -> None:
        self.finite = isinstance(steps, Collection)
        self.steps: Iterable[int] = sorted(set(steps)) if self.finite else Replay(steps)

    def up_to(self, n: int) -> Iterator[int]:
        """The steps that fit in a heap of n."""
        previous = 0
        for step in self.steps:
            if not isinstance(step, int) or step <= previous:
                raise BadInput("the steps of Subtraction must be positive, increasing whole numbers")
            if step > n:
                return
            yield (previous := step)

    def moves(self, n: int) -> Iterator[int]:
        for step in self.up_to(n):
            yield n - step


class Octal(Structure):
    """Take and break, by a code such as "0.77". With `unequal`, a split needs two different heaps.

    Digit k says what may be left after taking k tokens: 1 nothing, 2 one heap, 4 two heaps, or their sum.
    """

    def __init__(self, code: str, *, unequal: bool = False) -> None:
        match = re.fullmatch(r"([0-9]*)\.([0-9]*)|(4)", code)
        problem = None
        if not match:
            problem = "write it like 0.137 or 4.07"
        elif match[1] not in (None, "", "0", "4"):
            problem = "the digit before the point must be 0, or 4 to split a heap without taking"
        elif set(code) & set("89"):
            problem = "its digits run from 0 to 7 (1: take a whole heap, 2: leave one heap, 4: leave two)"
        elif not code.strip("0."):
            problem = "it allows no move"
        if problem or not match:
            raise BadInput(f"{clip(code)!r} is not an octal code: {problem}")
        self.code = f"{match[1] or match[3] or 0}.{(match[2] or '').rstrip('0') or 0}"
        self.digits = tuple(map(int, self.code.replace(".", "").rstrip("0")))
        self.unequal = unequal

    def moves(self, n: int) -> Iterator[Position]:
        for taken, digit in enumerate(self.digits[: n + 1]):
            if digit & (1 if taken == n else 2):
                yield n - taken
        rests = [n - taken for taken, digit in enumerate(self.digits) if digit & 4]
        # Small parts first, over all the digits: in a periodic game a winning split is among them.
        for part in range(1, max(rests, default=0) // 2 + 1):
            for rest in rests:
                if 2 * part + self.unequal <= rest:
                    yield Sum(part, rest - part)


@dataclass(frozen=True)
class PrimeSignature(Structure):
    """Two numbers whose primes have the same exponents, such as 12 and 50, are the same game."""
