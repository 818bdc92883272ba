"""Grundy values by the mex rule, and of sums by the Sprague-Grundy theorem."""

from collections.abc import Iterable

from seqgen.core.positions import Position, Sum, brief_line, parts_of
from seqgen.errors import Loopy
from seqgen.solvers.descent import Cycle, descend
from seqgen.solvers.moves import Mover


def mex(values: Iterable[int | None]) -> int:
    """The least number, from 0 up, that is not among the values."""
    seen = set(values)
    least = 0
    while least in seen:
        least += 1
    return least


class GrundySolver:
    def __init__(self, mover: Mover) -> None:
        self.mover = mover
        self.table: dict[Position, int] = {}

    def value(self, position: Position) -> int:
        if type(position) is Sum:
            total = 0
            for part in position.parts:
                total ^= self.value(part)
            return total
        if position not in self.table:
            options = self.mover.options(position)
            try:
                self.table[position] = self._evaluate(options)
            except KeyError:
                self._descend(position)
        return self.table[position]

    def _descend(self, root: Position) -> None:
        mover = self.mover
        try:
            descend(root, self.table, mover.options, self._missing, self._evaluate, mover.budget, downhill_only=False)
        except Cycle as cycle:
            raise Loopy(
                f"{mover.game.name} is loopy (play can go round {brief_line(cycle.args[0])}), "
                "so it has no Grundy values, and its sums are not solved"
            ) from None

    def _missing(self, options: list[Position]) -> list[Position]:
        table = self.table
        return [part for option in options for part in parts_of(option) if part not in table]

    def _evaluate(self, options: list[Position]) -> int:
        table = self.table
        if Sum not in map(type, options):
            return mex(map(table.__getitem__, options))
        values = []
        for option in options:
            total = 0
            for part in parts_of(option):
                total ^= table[part]
            values.append(total)
        return mex(values)
