"""A user's own move function, compiled: for one heap whose moves all go down.

The table is filled in order by compiled code that calls the guarded move function. Whatever that cannot
do (a move upward, an overflow, an exception) ends the kernel, and the reference solver takes over.
"""

import numpy as np

from seqgen.compiler.filling import MEASURES, NEEDS, NOT_DOWN, TOO_MANY, filler_for
from seqgen.compiler.jit import Array
from seqgen.core.blocks import Block
from seqgen.core.budget import Budget
from seqgen.core.measures.base import ENDLESS, Measure
from seqgen.errors import CannotServe
from seqgen.kernels.arrays import ArrayBlock, with_room
from seqgen.kernels.base import TableKernel, Task
from seqgen.solvers.moves import Mover

# Moves may land this far below the first position; the reference solver values those positions.
_BELOW = 1024
_UNKNOWN = -2
_OPERATIONS_PER_OPTION = 5
_MOST_COUNTED = 100_000


class CompiledKernel(TableKernel):
    name = "compiled moves"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        game = task.game
        self._fill = filler_for(game.moves)
        self.done = game.first
        self._base = game.first - _BELOW
        self._values = np.full(_BELOW, _UNKNOWN, np.int32)
        self._seen = np.zeros(0, np.int64)
        self._greatest = 0
        self.recall = self._recall

    def memory(self, start: int, stop: int) -> int:
        return 4 * (stop - self._base)

    def operations(self, start: int, stop: int) -> float:
        return (stop - start) * _OPERATIONS_PER_OPTION * (1 + self._options_near(start))

    def _options_near(self, position: int) -> int:
        mover = Mover(self.game, Budget())
        return mover.budget.attempt(lambda: len(mover.options(position)), _MOST_COUNTED) or mover.budget.spent

    def _recall(self, position: int) -> int:
        return int(self._values[position - self._base])

    def restore(self, measure: Measure, values: Array) -> None:
        if measure == self.measure:
            self._values = with_room(self._values, self.done - self._base + len(values))
            self._values[self.done - self._base :][: len(values)] = values
            self.done += len(values)
            self._greatest = max(self._greatest, int(values.max(initial=0)))

    def advance(self, stop: int, horizon: int) -> Block:
        start = self.done
        self._values = with_room(self._values, horizon - self._base)
        if stop - self._base >= 1 << 31:
            raise CannotServe("its table holds at most 2^31 positions")
        while self.done < stop:
            # Each position can add one to the greatest value.
            self._seen = with_room(self._seen, self._greatest + stop - start + 2)
            measure = MEASURES.index(self.measure.name)
            try:
                self.done, reason, option = self._fill(
                    self._values, self._base, self.done, stop, measure, self.misere, self._seen
                )
            except Exception as error:
                cause = "numba cannot compile it" if type(error).__module__.startswith("numba") else repr(error)
                raise CannotServe(cause) from None
            if reason == TOO_MANY:
                raise CannotServe(f"position {self.done} has no end of options")
            if reason == NOT_DOWN or (reason == NEEDS and not self._value_below_first(option)):
                raise CannotServe(f"the move {self.done} -> {option} leaves the table")
        values = self._values[start - self._base : stop - self._base]
        self._greatest = max(self._greatest, int(values.max()))
        return ArrayBlock(range(start, stop), values)

    def _value_below_first(self, option: int) -> bool:
        solved = self.budget.extra(lambda: self.reference.value(self.measure, option), 100_000, share=0.5)
        value = ENDLESS if solved is None else solved
        self._values[option - self._base] = value
        self._greatest = max(self._greatest, value)
        return value != ENDLESS
