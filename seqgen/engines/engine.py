"""The one place that chooses between the reference solver and the kernels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import count, islice
from typing import TYPE_CHECKING, Any

from seqgen.core.blocks import Block
from seqgen.core.budget import DEFAULT_BYTES, Budget
from seqgen.core.game import Game, Measure
from seqgen.core.positions import Position
from seqgen.core.registry import is_built_in
from seqgen.core.structures.octal import Octal
from seqgen.core.structures.prime_signature import PrimeSignature
from seqgen.core.structures.put_or_take import PutOrTake
from seqgen.core.structures.subtraction import Subtraction
from seqgen.engines.checks import Audit, check_leading_moves
from seqgen.engines.jobs import Job
from seqgen.errors import BadInput, Undecided
from seqgen.solvers.reference import BYTES_PER_POSITION, Reference, undecided_at
from seqgen.support.arithmetic import least_with_same_signature
from seqgen.support.machine import require_memory
from seqgen.support.reporting import log, report_progress

if TYPE_CHECKING:
    from seqgen.compiler.jit import Array
    from seqgen.kernels.base import Kernel, WindowKernel

# Loading numba and a kernel takes about as long as the reference solver does for this many options.
_STARTUP_OPTIONS = 1_500_000


@dataclass(frozen=True)
class Offer:
    """A kernel that can serve a game, the fewest positions that repay loading it, and where it must stop."""

    path: str
    break_even: int
    has_windows: bool = False
    reach: int = 1 << 61


def offer_for(game: Game, measure: Measure, misere: bool) -> Offer | None:
    structure = game.structure
    if isinstance(structure, PrimeSignature):
        return Offer("signatures.SignatureKernel", 60_000, True, 10**16) if game.first >= 1 else None
    if isinstance(structure, PutOrTake) and measure in ("outcome", "remoteness"):
        return Offer("put_or_take.kernel.PutOrTakeKernel", 30_000, True)
    if isinstance(structure, Subtraction) and measure in ("outcome", "grundy"):
        few = len(list(islice(structure.up_to(1 << 61 if structure.finite else 1 << 40), 64))) < 64
        sizes = (1 << bits for bits in count(8))
        size = next(n for n in sizes if n * (6 + sum(1 for _ in structure.up_to(n))) > _STARTUP_OPTIONS)
        return (
            Offer("subtraction.FewStepsKernel", size, reach=1 << 40) if few else Offer("subtraction.SieveKernel", size)
        )
    if isinstance(structure, Octal) and measure in ("outcome", "grundy") and not misere:
        return Offer("octal.OctalKernel", 600)
    if game.compile and game.positions is None and measure != "suspense" and abs(game.first) < 1 << 60:
        return Offer("compiled.CompiledKernel", 0)
    return None


def reference_for(game: Game, misere: bool, budget: Budget) -> Reference:
    """The reference solver, on signatures if the game declares that it may be."""
    if game.structure and not is_built_in(game):
        check_leading_moves(game)
    reduces = isinstance(game.structure, PrimeSignature)
    return Reference(game, misere, budget, least_with_same_signature if reduces else None)


class Engine:
    """The values of one measure of one game, for one job. Ranges are of ranks, and leave out `stop`."""

    def __init__(self, game: Game, measure: Measure, misere: bool, job: Job) -> None:
        if measure == "grundy" and misere:
            raise BadInput("there are no Grundy values in misère play")
        self.game, self.measure, self.misere, self.job = game, measure, misere, job
        self.budget = Budget(job.budget)
        self.kernel: Kernel | None = None
        self._audit = None if is_built_in(game) else Audit(game, measure, misere)
        if job.engine == "reference":
            self.reference, self.offer = Reference(game, misere, self.budget), None
            return
        self.reference = reference_for(game, misere, self.budget)
        self.offer = offer_for(game, measure, misere)
        if not self.offer and game.compile:
            log.warning(f"{game.name} runs in Python: compile=True serves one heap, and not suspense")
        elif not self.offer and job.engine == "kernel":
            raise BadInput(f"no kernel gives the {'misère ' * misere}{measure} of {game.name}; use --engine auto")

    @property
    def name(self) -> str:
        """The value of `--engine` that stands for what has been used."""
        return "kernel" if self.kernel else "reference"

    @property
    def method(self) -> str:
        if self.kernel:
            return f"kernel ({self.kernel.name})"
        return "reference (on prime signatures)" if self.reference.mover.reduce else "reference"

    @property
    def assurance(self) -> str | None:
        """What was done about trusting a plugin's word, if the values rest on it."""
        return self._audit.summary() if self._audit else None

    def choose(self, start: int, stop: int) -> None:
        """Load the kernel if it pays for this range, and refuse a range that cannot fit in memory."""
        offer = self.offer
        if offer and stop > offer.reach:
            if self.job.engine == "kernel":
                raise BadInput(f"the kernel of {self.game.name} serves positions below {offer.reach:,}")
            self.kernel = None
        elif offer and not self.kernel:
            size = stop - (start if offer.has_windows else self.game.first)
            if self.job.engine == "kernel" or size >= offer.break_even:
                self._load(offer)
        if self.kernel:
            size = self.kernel.memory(start, stop)
        else:
            size = 0 if self.reference.mover.reduce else BYTES_PER_POSITION * (stop - start)
        if self.budget.searching and self.budget.is_default and size > DEFAULT_BYTES:
            position = next(self._positions(start, None), None)
            raise undecided_at(position, Undecided("the budget ran out of memory"))
        require_memory(size, f"the {self.measure} of {self.game.name} for {stop - start:,} positions")

    def _positions(self, start: int, stop: int | None) -> Iterator[Position]:
        if self.game.positions is None:
            return count(start) if stop is None else iter(range(start, stop))
        return islice(iter(self.game.space), start, stop)

    def _load(self, offer: Offer) -> None:
        from seqgen.errors import CannotServe

        module, name = offer.path.rsplit(".", 1)
        kind = getattr(import_module(f"seqgen.kernels.{module}"), name)
        try:
            self.kernel = kind(self.game, self.measure, self.misere, self.job.threads, self.budget)
        except CannotServe as reason:
            self._give_up_kernel(reason)

    def _give_up_kernel(self, reason: Exception) -> None:
        what = "compile=True" if self.offer and not self.offer.break_even else "the kernel"
        log.warning(f"{self.game.name} falls back to Python, since {what} cannot serve: {reason}")
        self.kernel = self.offer = None

    def windows(self, start: int, stop: int) -> "WindowKernel | None":
        """The chosen kernel, ready for this range, if its windows are independent."""
        if not (self.kernel and self.offer and self.offer.has_windows):
            return None
        from seqgen.errors import CannotServe
        from seqgen.kernels.base import WindowKernel

        kernel = self.kernel
        assert isinstance(kernel, WindowKernel)
        try:
            kernel.prepare(start, stop)
        except CannotServe as reason:
            self._give_up_kernel(reason)
            return None
        if self._audit:
            self._audit.independent(start, stop, kernel.value)
        return kernel

    def blocks(
        self, start: int, stop: int | None, *, may_end_early: bool = False, reporting: bool = True
    ) -> Iterator[Block]:
        """If the reader may stop early, the range is taken in growing stages, each with its own engine."""
        if stop is not None and not may_end_early:
            self.choose(start, stop)
            blocks = self._stage(start, stop)
            return self._reporting(blocks, stop - start) if reporting else blocks
        return self._stages(start, stop)

    def _stages(self, start: int, stop: int | None) -> Iterator[Block]:
        width, is_compiled = 256, False
        while stop is None or start < stop:
            end = start + width if stop is None else min(stop, start + width)
            self.choose(start, end)
            for block in self._stage(start, end):
                if self.kernel and not is_compiled:
                    # The time that numba took is no part of the search.
                    is_compiled = True
                    self.budget.renew()
                yield block
                start += len(block)
                if self.kernel and self.budget.searching:
                    try:
                        self.budget.spend(0 if self.budget.is_default else len(block))
                    except Undecided as error:
                        raise undecided_at(start, error) from None
            if start < end:
                return
            width *= 2

    def _reporting(self, blocks: Iterator[Block], total: int) -> Iterator[Block]:
        done = 0
        for block in blocks:
            done += len(block)
            report_progress(done, total)
            yield block

    def _stage(self, start: int, stop: int) -> Iterator[Block]:
        if start >= stop:
            return
        if kernel := self.windows(start, stop):
            yield from kernel.blocks(start, stop)
            return
        if self.kernel:
            from seqgen.errors import CannotServe

            try:
                recall = getattr(self.kernel, "recall", None)
                if self._audit and not recall:
                    self._audit.moves(self.game.first, stop)
                for block in self.kernel.blocks(self.game.first, stop):
                    if self._audit and len(block):
                        self._audit.table(block, recall)
                    if len(block) and block.positions[-1] >= start:
                        yield block[max(0, start - block.positions[0]) :]
                        start = block.positions[-1] + 1
                return
            except CannotServe as reason:
                self._give_up_kernel(reason)
            self.choose(self.game.first, stop)
            # In order, the earlier positions cost a move each; from far up they would be one huge search.
            for _ in self.reference.blocks(self.measure, range(self.game.first, start)):
                pass
        if self._audit and self.reference.mover.reduce:
            self._audit.independent(start, stop, partial(self.reference.value, self.measure))
        yield from self.blocks_at(self._positions(start, stop))

    def basis(self, block: Block) -> tuple[Measure, Any]:
        """What `restore` needs of a block."""
        if not self.kernel:
            return self.reference.basis(self.measure, block)
        return (self.measure, block.values) if block.grundy is None else ("grundy", block.grundy)

    def restore(self, measure: Measure, origin: int, arrays: Iterable["Array"], wanted: int) -> int:
        """Take values that an earlier run proved, from rank `origin` on. Gives the rank to go on from."""
        if kernel := self.kernel:
            from seqgen.kernels.base import TableKernel

            assert isinstance(kernel, TableKernel)
            if kernel.done < origin <= self.game.first:
                list(kernel.blocks(origin, origin))
            for array in arrays if kernel.done == origin else ():
                kernel.restore(measure, array)
            return max(kernel.done, self.game.first)
        if self.reference.mover.reduce:
            return wanted
        values = (value for array in arrays for value in array.tolist())
        self.reference.restore(measure, self._positions(origin, None), values)
        return wanted

    def blocks_at(self, positions: Iterable[Position]) -> Iterator[Block]:
        """The values of any positions, from the reference solver."""
        return self.reference.blocks(self.measure, positions)
