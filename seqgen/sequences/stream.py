"""From a target to its terms, as a stream."""

from collections.abc import Iterator
from itertools import chain, count, islice

from seqgen.core.blocks import Block
from seqgen.core.game import P
from seqgen.core.positions import Position, brief
from seqgen.core.spaces.tuples import tuples
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job
from seqgen.errors import Undecided
from seqgen.sequences import transforms
from seqgen.sequences.plan import align
from seqgen.sequences.targets import Target
from seqgen.sequences.transforms import Blocks
from seqgen.sequences.views import LISTS
from seqgen.solvers.reference import BYTES_PER_POSITION, undecided_at
from seqgen.support.machine import require_memory
from seqgen.support.reporting import report_progress

_SCREENFUL_TERMS = 100
SCREENFUL_POSITIONS = 2000


class Stream:
    """The terms of a target, in blocks. Reading raises Undecided after the last term that is proved.

    `offset` is the index of the first term, or None for a list cut by `--start`. No position beyond `cap`
    is read. With no bound at all, the stream is a screenful.
    """

    def __init__(self, target: Target, job: Job, cap: int | None = None) -> None:
        self.target, self.game, self.view = target, target.game, target.view
        job = target.adapt(job)
        self.engine = Engine(self.game, self.view.measure, self.view.misere, job)
        self._renews = job.is_bounded
        alignment = align(target, job)
        start, self.offset, self.most_terms = alignment.start, alignment.offset, job.terms
        stops = [alignment.stop, None if cap is None else cap + 1]
        if not job.is_bounded:
            self.most_terms = min(_SCREENFUL_TERMS, (target.entry and target.entry.reach) or _SCREENFUL_TERMS)
            stops.append(start + SCREENFUL_POSITIONS)
        if self.view.is_table and self.most_terms is not None:
            dropped = sum(max(0, step.value) for step in self.view.steps if step.name == "shift")
            stops.append(start + self.most_terms + dropped + alignment.surplus)
        stop = min((stop for stop in stops if stop is not None), default=None)
        self._is_search = not self.view.is_table and self.most_terms is not None
        self.engine.budget.searching = not job.is_bounded or (self._is_search and job.limit is None)
        blocks = self._apply_steps(self._read(start, stop), alignment.is_cut)
        self._blocks = transforms.without_first(blocks, alignment.surplus)

    def _read(self, start: int, stop: int | None) -> Blocks:
        """The solved values of the positions that the view reads."""
        domain, heaps = self.view.domain, self.game.space.width or 1
        if not domain:
            return self.engine.blocks(start, stop, may_end_early=self._is_search)
        if stop is not None and not self._is_search:
            require_memory(BYTES_PER_POSITION * (stop - start), f"{self.target} for {stop - start:,} terms")
        if domain.name == "completion":
            return map(self._complete, islice(tuples(heaps - 1), stop))
        if domain.name in ("rows", "antidiagonals"):
            triangle = ((row, column) for row in count() for column in range(row + 1))
            return self.engine.blocks_at(islice(triangle if domain.name == "rows" else tuples(heaps), stop))
        numbers = count(start) if stop is None else range(start, stop)
        line = {
            "row": ((domain.value, n) for n in numbers),
            "column": ((n, domain.value) for n in numbers),
            "diagonal": ((n,) * heaps for n in numbers),
        }[domain.name]
        return transforms.numbered((block.values for block in self.engine.blocks_at(line)), start)

    def _complete(self, heaps: tuple[int, ...]) -> Block:
        """The least last heap that puts a position in the list."""
        budget = self.engine.budget
        if self._renews:
            budget.renew()
        for last in count():
            position = (*heaps, last)
            try:
                budget.spend(1)
                budget.hold(BYTES_PER_POSITION)
            except Undecided as error:
                raise undecided_at(position, error) from None
            if self.engine.reference.value("outcome", position) == LISTS[self.view.base]:
                break
        return Block([heaps[0] if len(heaps) == 1 else heaps], [last])

    def _apply_steps(self, blocks: Blocks, is_cut: bool) -> Blocks:
        view = self.view
        if view.base in LISTS and not view.has("completion"):
            chunks = (block.where(LISTS[view.base]) for block in blocks)
            if view.base == "exceptional":
                chunks = (chunk for whole in chunks for chunk in self._exceptional(whole))
            blocks = transforms.numbered(chunks, 1)
        for step in view.steps:
            if step.name == "where":
                blocks = transforms.numbered(transforms.where(blocks, step.value), 1)
            elif step.name == "first":
                blocks = transforms.numbered(transforms.first_occurrences(blocks), 0)
            elif step.name == "records":
                blocks = transforms.numbered(transforms.records(blocks), 1)
            elif step.name == "coordinate":
                blocks = transforms.numbered(transforms.coordinates(blocks, step.value), 1)
            elif step.name == "shift":
                blocks = transforms.without_first(blocks, max(0, step.value))
            elif step.name == "plus":
                blocks = transforms.plus(blocks, step.value)
            elif not is_cut:
                blocks = chain([Block([self.game.first - 1], [step.value])], blocks)
        return blocks

    def _exceptional(self, won: list[int]) -> Iterator[list[int]]:
        """The N-positions from which no move down wins."""
        reference, found = self.engine.reference, []
        try:
            for heap in won:
                reference.budget.renew_unless_searching()
                options = reference.mover.options(heap)
                if options and all(reference.value("outcome", each) != P for each in options if _is_below(each, heap)):
                    found.append(heap)
        except Undecided as error:
            yield found
            raise Undecided(f"position {brief(heap)} is undecided: {error}", heap) from None
        yield found

    def __iter__(self) -> Blocks:
        given = 0
        for block in self._blocks if self.most_terms is None else transforms.only_first(self._blocks, self.most_terms):
            if len(block):
                yield block
                given += len(block)
                if self._renews:
                    self.engine.budget.renew()
            if self._is_search or self.view.domain:
                report_progress(given, self.most_terms)

    def collect(self) -> tuple[list[Position], Undecided | None]:
        """The proved terms, and what stopped them if they end too soon."""
        terms: list[Position] = []
        try:
            for block in self:
                terms += block.as_list()
        except Undecided as error:
            return terms, error
        return terms, None


def _is_below(option: Position, heap: int) -> bool:
    return not isinstance(option, int) or option < heap
