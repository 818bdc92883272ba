"""Any measure on a game without cycles, from its recurrence and its rule for sums."""

from collections.abc import Iterable, Sequence
from functools import reduce

from seqgen.core.measures.base import Measure
from seqgen.core.positions import Position, Sum, brief_line, parts_of
from seqgen.errors import Loopy
from seqgen.solvers.descent import Cycle, descend
from seqgen.solvers.moves import Mover


class RecurrenceSolver:
    def __init__(self, mover: Mover, measure: Measure, misere: bool) -> None:
        self.mover, self.measure, self.misere = mover, measure, misere
        self.table: dict[Position, int] = {}
        self._options_of = mover.options if measure.add else mover.real_options

    def value(self, position: Position, _upcoming: Sequence[Position] = (), _index: int = 0) -> int:
        """No search is shared with the positions that come next."""
        if type(position) is Sum:
            if self.measure.add:
                return reduce(self.measure.add, map(self.value, position.parts), 0)
            position = self.mover.standard(position)
        if position not in self.table:
            options = self._options_of(position)
            try:
                self.table[position] = self._evaluate(options)
            except KeyError:
                self._descend(position)
        return self.table[position]

    def _descend(self, root: Position) -> None:
        budget = self.mover.budget
        try:
            descend(root, self.table, self._options_of, self._missing, self._evaluate, budget, downhill_only=False)
        except Cycle as cycle:
            sums = ", and its sums are not solved" if self.measure.add else ""
            raise Loopy(
                f"{self.mover.game.name} is loopy (play can go round {brief_line(cycle.args[0])}), "
                f"so it has no {self.measure.noun}s{sums}"
            ) from None

    def _missing(self, options: list[Position]) -> list[Position]:
        table = self.table
        if self.measure.add and Sum in map(type, options):
            options = [part for option in options for part in parts_of(option)]
        return [option for option in options if option not in table]

    def _evaluate(self, options: list[Position]) -> int:
        known, add = self.table.__getitem__, self.measure.add
        values: Iterable[int] = map(known, options)
        if add and Sum in map(type, options):
            values = [reduce(add, map(known, each.parts), 0) if type(each) is Sum else known(each) for each in options]
        value = self.measure.from_options(values, self.misere)
        assert value is not None, "without cycles there is no endless play"
        return value
