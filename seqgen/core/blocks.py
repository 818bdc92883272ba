"""Values travel in blocks, so that a job's memory need not follow its length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from seqgen.core.positions import Position, show


@dataclass
class Tally:
    """How often each value occurs, and where it first does."""

    counts: Counter[int] = field(default_factory=Counter)
    first: dict[int, Position] = field(default_factory=dict)

    def add(self, later: "Tally") -> None:
        self.counts.update(later.counts)
        for value, position in later.first.items():
            self.first.setdefault(value, position)


@dataclass
class Block:
    """Consecutive positions with their values. Kernels subclass it to hold arrays.

    `grundy` holds the Grundy values behind a block of outcomes, where later outcomes depend on them.
    """

    positions: Sequence[Position]
    values: Any
    grundy: Any = None

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, part: slice) -> Self:
        grundy = None if self.grundy is None else self.grundy[part]
        return type(self)(self.positions[part], self.values[part], grundy)

    def as_list(self) -> list[Any]:
        return list(self.values)

    def where(self, wanted: int) -> list[Position]:
        return [position for position, value in zip(self.positions, self.values, strict=True) if value == wanted]

    def tally(self) -> Tally:
        first = dict(zip(reversed(self.values), reversed(self.positions), strict=True))
        return Tally(Counter(self.values), first)

    def records_above(self, best: int) -> list[tuple[Position, int]]:
        """The positions whose value beats `best` and every value before it, with those values."""
        records = []
        for position, value in zip(self.positions, self.values, strict=True):
            if value > best:
                records.append((position, best := value))
        return records

    def lines(self, first_index: int, separator: str) -> bytes:
        """The values, one to a line, each after its index."""
        numbered = enumerate(self.as_list(), first_index)
        return "".join([f"{index}{separator}{show(value)}\n" for index, value in numbered]).encode()
