"""The two kinds of kernel: those whose windows stand alone, and those that need the earlier values."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from time import perf_counter

from seqgen.compiler.jit import Array
from seqgen.core.blocks import Block, Tally
from seqgen.core.budget import Budget
from seqgen.core.game import Game, Measure
from seqgen.errors import Undecided
from seqgen.kernels.arrays import ArrayBlock
from seqgen.solvers.reference import Reference
from seqgen.support.machine import map_in_order

# Ctrl-C and checkpoints are served between calls, so a call aims at this many seconds.
CALL_SECONDS = 0.1


class Kernel(ABC):
    name: str

    def __init__(self, game: Game, measure: Measure, misere: bool, threads: int, budget: Budget) -> None:
        self.game = game
        self.measure = measure
        self.misere = misere
        self.threads = threads
        self.reference = Reference(game, misere, budget)

    @abstractmethod
    def memory(self, start: int, stop: int) -> int:
        """The bytes needed for these positions."""

    @abstractmethod
    def blocks(self, start: int, stop: int) -> Iterator[Block]:
        """The values from `start` up to `stop`, which is left out. Later calls go on from there."""


class TableKernel(Kernel):
    """Fills a table from its first position up. `done` is the first position not yet in it."""

    done = 0

    @abstractmethod
    def advance(self, stop: int, horizon: int) -> Block:
        """Compute some positions from `done` on, and at most to `stop`, of a job that ends at `horizon`."""

    @abstractmethod
    def restore(self, measure: Measure, values: Array) -> None:
        """Take the values from position `done` on, if they are of use."""

    def blocks(self, start: int, stop: int) -> Iterator[Block]:
        stride = 64
        while self.done < stop:
            began = perf_counter()
            block = self.advance(min(stop, self.done + stride), stop)
            took = perf_counter() - began
            stride = next_stride(stride, took, 1 << 22)
            yield block[max(0, start - block.positions[0]) :]


class WindowKernel(Kernel):
    """Computes any window by itself, so threads, or machines, share nothing but read-only tables."""

    widest_window = 1 << 21
    widest_count = 1 << 28

    def __init__(self, game: Game, measure: Measure, misere: bool, threads: int, budget: Budget) -> None:
        super().__init__(game, measure, misere, threads, budget)
        self._earliest: dict[int, int] = {}
        self._stride = 1 << 10

    @abstractmethod
    def prepare(self, start: int, stop: int) -> None:
        """Build the tables for a job, before any other call."""

    @abstractmethod
    def window(self, start: int, stop: int) -> tuple[Array, Undecided | None]:
        """The values, up to the first that is undecided, and the error for that one."""

    @abstractmethod
    def count(self, start: int, stop: int) -> Counter[int]:
        """How often each value occurs: faster than `window`, as it writes nothing out."""

    def value(self, position: int) -> int:
        return int(next(block for block in self.blocks(position, position + 1) if len(block)).values[0])

    def blocks(self, start: int, stop: int) -> Iterator[Block]:
        def compute(span: range) -> tuple[int, Array, Undecided | None]:
            began = perf_counter()
            values, failure = self.window(span.start, span.stop)
            self._stride = next_stride(len(span), perf_counter() - began, self.widest_count)
            return span.start, values, failure

        for first, values, failure in map_in_order(compute, self._spans(start, stop, self.widest_window), self.threads):
            yield ArrayBlock(range(first, first + len(values)), values)
            if failure:
                raise failure

    def tallies(self, start: int, stop: int) -> Iterator[tuple[int, Tally]]:
        """The tally of each stretch, with the position after it.

        A value's first position may be missing from a tally if an earlier stretch has given one.
        """
        return map_in_order(self._tally, self._spans(start, stop, self.widest_count), self.threads)

    def _spans(self, start: int, stop: int, widest: int) -> Iterator[range]:
        while start < stop:
            span = range(start, min(stop, start + min(self._stride, widest)))
            yield span
            start = span.stop

    def _tally(self, span: range) -> tuple[int, Tally]:
        began = perf_counter()
        tally = Tally(self.count(span.start, span.stop))
        self._stride = next_stride(len(span), perf_counter() - began, self.widest_count)
        sought = {value for value in tally.counts if self._earliest.get(value, span.stop) >= span.start}
        start, width = span.start, 1 << 12
        while sought:
            values, _ = self.window(start, min(span.stop, start + width))
            for value in list(sought):
                if (hits := values == value).any():
                    self._earliest[value] = tally.first[value] = start + int(hits.argmax())
                    sought.remove(value)
            start, width = start + width, min(2 * width, self.widest_window)
        return span.stop, tally


def next_stride(stride: int, seconds: float, widest: int) -> int:
    """How many positions the next call should take: a multiple of 64, for the sake of tables of bits."""
    factor = min(8.0, CALL_SECONDS / max(seconds, 1e-6))
    return min(widest, max(64, int(stride * factor) // 64 * 64))
