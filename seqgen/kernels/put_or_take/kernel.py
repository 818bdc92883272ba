"""The put-or-take kernel: outcome and remoteness, at a fraction of a nanosecond for each heap.

It wins where the gaps between steps are wide, yet narrow beside the heap, as for polygonal numbers. The
reference solver supplies the first heaps, the table grows from those, and any heap that the compiled
sweeps cannot close goes back to the reference solver.
"""

import threading
from collections import Counter

import numpy as np

from seqgen.compiler.jit import Array
from seqgen.core.budget import Budget
from seqgen.core.game import ENDLESS, Game, Measure, N, P
from seqgen.core.structures.put_or_take import PutOrTake
from seqgen.errors import CannotServe, Undecided
from seqgen.kernels.arrays import ArrayBlock
from seqgen.kernels.base import WindowKernel
from seqgen.kernels.put_or_take import lanes
from seqgen.kernels.put_or_take.lanes import PADDING, STUCK, WIN
from seqgen.kernels.put_or_take.steps import compile_steps
from seqgen.solvers.reference import Reference

_SEED = 256
_SEED_OPTIONS = 100_000
_NO_SCORES = np.zeros(0, np.int8)
_NO_BITS = np.zeros(0, np.uint64)


class PutOrTakeKernel(WindowKernel):
    name = "put-or-take lanes"

    def __init__(self, game: Game, measure: Measure, misere: bool, threads: int, budget: Budget) -> None:
        super().__init__(game, measure, misere, threads, budget)
        assert isinstance(game.structure, PutOrTake)
        self._structure = game.structure
        self._steps = compile_steps(game.structure.step)
        self._timed = measure == "remoteness"
        self._table: lanes.Table = (0, _NO_SCORES, _NO_BITS, _NO_BITS)
        self._draws = False
        self._can_grow = True
        self._one_solver = threading.Lock()

    def _table_size(self, start: int, stop: int) -> int:
        """Twice the table serves two more plies. It may cost a thirtieth of the job, or more for a few plies."""
        rank, span = self._structure.rank(stop), stop - start
        gap = self._structure.step(rank + 2) - self._structure.step(rank + 1)
        worthwhile = max(span // (32 if self._timed else 128), min(gap << 5, span << 6))
        return -(-min(gap << 12, worthwhile, 1 << (27 if self._timed else 32)) // 64) * 64

    def memory(self, start: int, stop: int) -> int:
        return self._table_size(start, stop) // (1 if self._timed else 4) * 9 // 8

    def prepare(self, start: int, stop: int) -> None:
        if not self._table[0]:
            self._seed()
        wanted = self._table_size(start, stop)
        while self._can_grow and (size := self._table[0]) < wanted:
            grown = min(wanted, 16 * size)
            self._make_room(grown)
            try:
                for block in self.blocks(size, grown):
                    self._append(block.values)
            except Undecided:
                self._can_grow = False

    def _seed(self) -> None:
        # Heaps with no move must be in the table, since the sweeps take for granted that there is one.
        size = _SEED + self._structure.step(1) // 64 * 64
        # A hopeless game must not use up the default budget here, and then again on the reference solver.
        solver = Reference(self.game, self.misere, Budget(_SEED_OPTIONS + size))
        try:
            blocks = (solver if self.reference.budget.is_default else self.reference).blocks(self.measure, range(size))
            values = np.array([value for block in blocks for value in block.values])
        except Undecided as error:
            raise CannotServe(f"its table cannot be started: {error}") from None
        self._make_room(size)
        self._append(values)
        if not self._can_grow:
            raise CannotServe("play from the first heaps is too long for its lanes")

    def _make_room(self, size: int) -> None:
        held, *old = self._table
        new = [
            np.zeros((size + PADDING) // heaps_per_item * needed, array.dtype)
            for array, heaps_per_item, needed in zip(
                old, (1, 64, 64), (self._timed, *[not self._timed] * 2), strict=True
            )
        ]
        for longer, array in zip(new, old, strict=True):
            longer[: len(array)] = array
        self._table = (held, new[0], new[1], new[2])

    def _append(self, values: Array) -> None:
        size, scores, lost, won = self._table
        if not self._can_grow or len(values) % 64 or values.max(initial=0) > lanes.LONGEST_IN_TABLE:
            self._can_grow = False
            return
        if self._timed:
            remoteness = np.arange(WIN + 1)
            score_of = np.where(remoteness % 2 != self.misere, WIN - remoteness, remoteness - WIN)
            # ENDLESS indexes the last of these, which is 0.
            scores[size : size + len(values)] = score_of.astype(np.int8).take(values)
        else:
            for bits, outcome in ((lost, P), (won, N)):
                packed = np.packbits(values == outcome, bitorder="little")
                bits.view(np.uint8)[size // 8 : (size + len(values)) // 8] = packed
        self._draws = self._draws or bool((values == ENDLESS).any())
        self._table = (size + len(values), scores, lost, won)

    def window(self, start: int, stop: int) -> tuple[Array, Undecided | None]:
        # Read once, the table first: it grows while other threads sweep, and `_draws` is set before it does.
        table, draws = self._table, self._draws
        size, scores, lost, won = table
        raw = np.empty(stop - start + PADDING, np.int8)
        known = max(0, min(size, stop) - start)
        if self._timed:
            raw[:known] = scores[start : start + known]
            lanes.sweep_scores(self._steps, table, draws, start + known, stop - start - known, raw[known:])
        else:
            raw[:known] = _unpack(won, start, known) - _unpack(lost, start, known)
            totals = np.zeros(3, np.int64)
            lanes.sweep_outcomes(self._steps, table, draws, start + known, stop - start - known, raw[known:], totals)
        raw = raw[: stop - start]
        values = (WIN - np.abs(raw) if self._timed else (raw > 0).view(np.int8)) | -(raw == 0).view(np.int8)
        if raw.min(initial=0) == STUCK:
            values = values.astype(np.int32)
            for index in np.flatnonzero(raw == STUCK).tolist():
                try:
                    values[index] = self._solve_one(start + index)
                except Undecided as error:
                    return values[:index], error
        return values, None

    def _solve_one(self, heap: int) -> int:
        with self._one_solver:
            self.reference.budget.renew_unless_searching()
            return self.reference.value(self.measure, heap)

    def count(self, start: int, stop: int) -> Counter[int]:
        table = self._table
        known = min(max(start, table[0]), stop)
        counts = self._count_by_windows(start, known)
        if self._timed:
            totals = np.zeros(256, np.int64)
            lanes.count_scores(self._steps, table, self._draws, known, stop - known, totals)
            stuck = totals[0]
            swept: Counter[int] = Counter()
            for score, total in enumerate(totals.tolist(), STUCK):
                swept[WIN - abs(score) if score else ENDLESS] += total
        else:
            totals = np.zeros(3, np.int64)
            lanes.sweep_outcomes(self._steps, table, self._draws, known, stop - known, _NO_SCORES, totals)
            lost, won, stuck = totals.tolist()
            swept = Counter({P: lost, N: won, ENDLESS: stop - known - lost - won})
        return counts + (self._count_by_windows(known, stop) if stuck else swept)

    def _count_by_windows(self, start: int, stop: int) -> Counter[int]:
        counts: Counter[int] = Counter()
        for first in range(start, stop, self.widest_window):
            values, failure = self.window(first, min(stop, first + self.widest_window))
            if failure:
                raise failure
            counts += ArrayBlock(range(len(values)), values).tally().counts
        return counts


def _unpack(bits: Array, start: int, count: int) -> Array:
    unpacked = np.unpackbits(bits.view(np.uint8)[start // 8 : (start + count + 7) // 8], bitorder="little")
    return unpacked[start % 8 : start % 8 + count].view(np.int8)
