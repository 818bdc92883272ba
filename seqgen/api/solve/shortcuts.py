"""Values of one large heap that come cheaper than by search: closed forms, kernels' tables and periods."""

from array import array
from collections.abc import Iterator
from contextlib import suppress

from seqgen.api.period import Period, has_period_test, search
from seqgen.core.blocks import Block
from seqgen.core.game import Game, Measure
from seqgen.core.positions import Position
from seqgen.core.registry import is_built_in
from seqgen.core.structures.octal import Octal
from seqgen.engines.checks import call_declared, check_closed_forms
from seqgen.engines.engine import Engine, offer_for
from seqgen.engines.jobs import Job
from seqgen.errors import Undecided

# Beyond this heap no table is begun, unless it may show a period.
_LARGEST_TABLE = 1 << 30
_LARGEST_PERIOD_SEARCH = 1 << 24
_MEASURES: tuple[Measure, ...] = ("outcome", "grundy")


class _Table:
    """The values of heaps from the first up, extended on demand while the budget lasts."""

    def __init__(self, engine: Engine, stop: int) -> None:
        engine.budget.searching = True
        self.first, self.stop = engine.game.first, stop
        self._values = array("b" if engine.measure == "outcome" else "i")
        self._blocks: Iterator[Block] = engine.blocks(self.first, stop, may_end_early=True)

    def value(self, heap: int) -> int:
        while heap - self.first >= len(self._values):
            block = next(self._blocks, None)
            if block is None:
                raise Undecided("the budget ran out")
            if isinstance(block.values, list):
                self._values.extend(block.values)
            else:
                self._values.frombytes(block.values.astype(self._values.typecode).tobytes())
        return self._values[heap - self.first]


class Shortcuts:
    def __init__(self, game: Game, misere: bool, budget: int | None) -> None:
        self.game, self.misere, self._job = game, misere, Job(budget=budget)
        self._offers = {measure: offer_for(game, measure, misere) for measure in _MEASURES}
        self._tables: dict[Measure, _Table] = {}
        self._periodic: tuple[str, Period | None] = "", None
        if (game.grundy_formula or game.winning_move) and not misere and not is_built_in(game):
            check_closed_forms(game)

    def value(self, measure: Measure, heap: Position) -> int | None:
        """The outcome or Grundy value, or None where a search is the way."""
        game = self.game
        if not self.misere:
            grundy = call_declared(game, game.grundy_formula, heap) if game.grundy_formula else self._by_period(heap)
            if grundy is not None:
                return int(grundy if measure == "grundy" else grundy > 0)
            if game.winning_move and measure == "outcome":
                return int(call_declared(game, game.winning_move, heap) is not None)
        if measure == "outcome" and isinstance(game.structure, Octal) and not self.misere:
            grundy = self.value("grundy", heap)
            return None if grundy is None else int(grundy > 0)
        offer = self._offers[measure]
        if not offer or offer.has_windows or type(heap) is not int or not game.first <= heap < _LARGEST_TABLE:
            return None
        if measure not in self._tables or heap >= self._tables[measure].stop:
            if heap < max(offer.break_even, 1000 * game.compile):
                return None
            self._tables[measure] = _Table(Engine(game, measure, self.misere, self._job), heap + 1)
        return self._tables[measure].value(heap)

    def is_cheap_grundy(self, heap: Position) -> bool:
        """Whether the Grundy value costs little once the outcome is known."""
        game = self.game
        is_small = type(heap) is int and heap < 10**5 and bool(game.structure or game.compile)
        return bool(game.grundy_formula) or has_period_test(game) or isinstance(game.structure, Octal) or is_small

    def _by_period(self, heap: Position) -> int | None:
        if not has_period_test(self.game) or type(heap) is not int or heap < 0:
            return None
        values, period = self._periodic
        if not period and len(values) <= heap:
            engine = Engine(self.game, "grundy", False, self._job)
            engine.budget.searching = True
            with suppress(Undecided):
                for self._periodic in search(engine, min(heap + 1, _LARGEST_PERIOD_SEARCH)):
                    if self._periodic[1]:
                        break
            values, period = self._periodic
        if period and period.start is not None and period.period and heap >= len(values):
            heap = period.start + (heap - period.start) % period.period
        if heap >= len(values):
            raise Undecided("the budget ran out before a period was proved")
        return ord(values[heap])
