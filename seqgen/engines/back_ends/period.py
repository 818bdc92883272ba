"""A proved period as a back end: it gives every heap, however large, by arithmetic."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

from seqgen.core.blocks import Block, Tally
from seqgen.core.budget import Pace
from seqgen.core.game import Game
from seqgen.core.measures.base import Measure
from seqgen.core.measures.grundy import GRUNDY
from seqgen.core.positions import Position
from seqgen.engines.back_end import CANNOT, BackEnd, Request
from seqgen.engines.back_ends.kernel import Kernels
from seqgen.engines.back_ends.search import Search
from seqgen.engines.declarations import Declaration
from seqgen.engines.engine import Engine
from seqgen.engines.history import History
from seqgen.errors import CannotServe, Undecided

# A range is worth a search for a period from this heap on, and the search may go this fraction of its way.
_SMALLEST_RANGE = 1 << 17
_FRACTION_SEARCHED = 16
_LARGEST_SEARCH = 1 << 24
# What the checks of a plugin's structure cost. Below that, a search of its moves is better, and assumes nothing.
_CHECKS_COST = 100_000
_LARGEST_LIST, _BLOCK = 1 << 16, 1 << 21


@dataclass(frozen=True)
class Repetition:
    """g(n + period) = g(n) for all n from `start` on, proved from the heaps up to `bound`."""

    period: int
    start: int
    bound: int
    argument: str


class ProvedPeriod(BackEnd):
    """The values are those of the game's structure, from heap 0. Each is a character, so that `str` can search them."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.values = ""
        self.found: Repetition | None = None
        self._theorem = self.game.structure.period_theorem if self.game.structure else None
        self._source: Engine | None = None
        self._is_exhausted = False

    def serves(self, measure: Measure) -> bool:
        has_period = self._theorem is not None and measure.follows_from_grundy and not self.misere
        return has_period and self.job.engine == "auto"

    def method(self, measure: Measure) -> str:
        return "proved period" if self.found else "table of Grundy values"

    def assumption(self, measure: Measure) -> Declaration | None:
        return self.audit.moves

    def cost(self, request: Request) -> float:
        return -2 if self.found or request.stop >= _SMALLEST_RANGE else CANNOT

    def cost_at(self, measure: Measure, position: Position) -> float:
        if type(position) is not int or position < 0:
            return CANNOT
        return _CHECKS_COST if self.audit.moves and not self.values else 0

    def work(self, request: Request) -> float:
        self._require_period(request)
        return (request.stop - request.start) / 80

    def search(self, stop: int, pace: Pace) -> Iterator[int]:
        """Compute ever more heaps below `stop`, until a period is proved. Yields how many there are."""
        if self._source is None:
            structure = self.game.structure
            assert structure
            assert structure.move_function
            bare = Game(self.game.name, structure.move_function, structure=structure)
            self._source = Engine(bare, False, self.job, [Kernels, Search], pace)
        pieces, length, due = [self.values], len(self.values), 0
        try:
            for block in () if self.found else self._source.blocks_in_stages(GRUNDY, length, stop):
                pieces.append("".join(map(chr, block.as_list())))
                length += len(block)
                yield length
                if length >= due:
                    pieces, due = ["".join(pieces)], length * 5 // 4
                    if self._proof(pieces[0]):
                        break
        except Undecided:
            if not self._keep("".join(pieces)):
                raise
        else:
            self._keep("".join(pieces))

    def _keep(self, values: str) -> bool:
        """Whether these values prove a period that the game may be taken to have."""
        if len(values) > len(self.values):
            self.values, found = values, self._proof(values)
            if found:
                self.audit.check_far_beyond(self.audit.moves, found.bound)
            self.found = found
        return self.found is not None

    def _proof(self, values: str) -> Repetition | None:
        assert self._theorem
        length, backward = len(values), values[::-1]
        tail = self._theorem.shortest_repeat(length)
        period = backward.find(backward[:tail], 1) if tail < length else -1
        if period < 0:
            return None
        start = bisect_left(range(length), True, key=lambda n: values[n : length - period] == values[n + period :])
        seen, theorem = self._theorem.condition(start, period)
        if seen.stop + period > length:
            return None
        argument = f"g(n + {period}) = g(n) for {seen.start} <= n < {seen.stop}, and so for all larger n by {theorem}."
        return Repetition(period, start, seen.stop + period - 1, argument)

    def _search_up_to(self, stop: int) -> None:
        if not (self.found or self._is_exhausted):
            try:
                deque(self.search(min(stop, _LARGEST_SEARCH), Pace.NEVER), maxlen=0)
            except Undecided:
                self._is_exhausted = True

    def _require_period(self, request: Request) -> Repetition:
        self._search_up_to(request.stop // _FRACTION_SEARCHED)
        if not self.found:
            raise CannotServe("no period is proved")
        return self.found

    def _grundy(self, heap: int) -> int:
        if self.found and heap >= self.found.start:
            heap = self.found.start + (heap - self.found.start) % self.found.period
        return ord(self.values[heap])

    def value(self, measure: Measure, position: Position) -> int:
        if position >= len(self.values) and not self.found:
            self._search_up_to(position + 1)
            if position >= len(self.values) and not self.found:
                raise CannotServe("no period is proved")
            self.audit.check_heaps(self.audit.moves, self.game.first, max(self.game.first, position) + 1)
        return int(measure.from_grundy(self._grundy(position)))

    def _values_of(self, measure: Measure, start: int, stop: int) -> list[int]:
        return [int(measure.from_grundy(self._grundy(heap))) for heap in range(start, stop)]

    def blocks(self, request: Request) -> Iterator[Block]:
        found = self._require_period(request)
        self.audit.check_heaps(self.audit.moves, request.start, request.stop)
        measure, start, stop = request.measure, request.start, request.stop
        if stop - start <= _LARGEST_LIST:
            yield Block(range(start, stop), self._values_of(measure, start, stop))
            return
        import numpy as np

        from seqgen.kernels.arrays import ArrayBlock

        if start < (middle := min(stop, max(start, found.start))):
            yield Block(range(start, middle), self._values_of(measure, start, middle))
        cycle = np.array(self._values_of(measure, middle, middle + found.period), np.int32)
        cycles = np.tile(cycle, min(_BLOCK, stop - middle) // found.period + 1)
        for low in range(middle, stop, len(cycles)):
            self.budget.clock.check()
            span = range(low, min(stop, low + len(cycles)))
            yield ArrayBlock(span, cycles[: len(span)])

    def tallies(self, request: Request, history: History | None) -> Iterator[tuple[int, Tally]]:
        found = self._require_period(request)
        self.audit.check_heaps(self.audit.moves, request.start, request.stop)
        start, stop = request.start, request.stop
        # All the periods but the first and what is left over have the same counts as the first.
        middle = min(stop, max(start, found.start))
        repeats = max(0, (stop - middle) // found.period - 1)
        written_out = range(start, stop - repeats * found.period)
        values = self._values_of(request.measure, written_out.start, written_out.stop)
        tally = Block(written_out, values).tally()
        for value, times in Counter(values[middle - start :][: found.period]).items():
            tally.counts[value] += times * repeats
        yield stop, tally
