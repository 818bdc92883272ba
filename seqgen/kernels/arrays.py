"""Blocks whose values are arrays, with the operations that would be too slow in Python."""

from collections import Counter
from typing import Any

import numpy as np

from seqgen.compiler.jit import Array, at, jit
from seqgen.core.blocks import Block, Tally
from seqgen.core.measures.base import ENDLESS
from seqgen.core.positions import Position


class ArrayBlock(Block):
    """Its positions are a range, and its values are -1 or more."""

    def as_list(self) -> list[Any]:
        return list(self.values.tolist())

    def where(self, wanted: int) -> list[Position]:
        return list((np.flatnonzero(self.values == wanted) + self.positions[0]).tolist()) if len(self) else []

    def tally(self) -> Tally:
        if not len(self):
            return Tally()
        least, greatest = int(self.values.min()), int(self.values.max())
        if greatest - least < 3:
            hits = {value: self.values == value for value in range(least, greatest + 1)}
            found = [(value, np.count_nonzero(mask), mask.argmax()) for value, mask in hits.items()]
        else:
            counts, firsts = np.zeros((2, greatest - least + 1), np.int64)
            _count(self.values, least, counts, firsts)
            found = [(least + int(slot), counts[slot], firsts[slot]) for slot in np.flatnonzero(counts)]
        return Tally(
            Counter({value: int(count) for value, count, _ in found if count}),
            {value: self.positions[first] for value, count, first in found if count},
        )

    def records_above(self, best: float) -> list[tuple[Position, int]]:
        best = max(best, ENDLESS)
        if not len(self) or self.values.max() <= best:
            return []
        values, indices = np.unique(np.maximum.accumulate(self.values), return_index=True)
        return [(self.positions[i], int(value)) for i, value in zip(indices, values, strict=True) if value > best]

    def lines(self, first_index: int, separator: str) -> bytes:
        if not 0 <= first_index < 10**18:
            return super().lines(first_index, separator)
        text = np.empty(len(self) * (len(str(first_index + len(self))) + 14), np.uint8)
        return text[: _write_lines(self.values.astype(np.int32), first_index, ord(separator), text)].tobytes()


def outcomes_from_grundy(positions: range, grundy: Array) -> ArrayBlock:
    return ArrayBlock(positions, (grundy != 0).view(np.int8), grundy)


def with_room(array: Array, size: int) -> Array:
    """The array, or a longer copy of it with zeros at the end."""
    if len(array) >= size:
        return array
    longer = np.zeros(max(size, len(array) * 3 // 2), array.dtype)
    longer[: len(array)] = array
    return longer


@jit
def _count(values: Array, least: int, counts: Array, firsts: Array) -> None:
    for index in range(len(values) - 1, -1, -1):
        slot = at(values[at(index)] - least)
        counts[slot] += 1
        firsts[slot] = index


@jit
def _write_lines(values: Array, index: int, separator: int, text: Array) -> int:
    end = 0
    for value in values:
        for number, after in ((index, separator), (int(np.int64(value)), 10)):
            if number < 0:
                text[end] = ord("-")
                end += 1
            rest = np.uint64(abs(number))
            digits, power = 1, np.uint64(10)
            while rest >= power:
                digits, power = digits + 1, power * np.uint64(10)
            for place in range(end + digits - 1, end - 1, -1):
                text[at(place)] = np.uint64(ord("0")) + rest % np.uint64(10)
                rest //= np.uint64(10)
            text[end + digits] = after
            end += digits + 1
        index += 1
    return end
