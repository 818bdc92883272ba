"""Games that see only the exponents of a number's primes."""

from collections.abc import Callable
from dataclasses import dataclass

from seqgen.core.positions import Position
from seqgen.core.structures.base import Structure
from seqgen.support.arithmetic import least_with_same_signature

_OPTIONS_PER_HEAP = 25


@dataclass(frozen=True)
class PrimeSignature(Structure):
    """Two numbers whose primes have the same exponents, such as 12 and 50, are the same game."""

    @property
    def reduction(self) -> Callable[[Position], Position]:
        return least_with_same_signature

    def search_cost(self, start: int, stop: int) -> float:
        return _OPTIONS_PER_HEAP * (stop - start)
