"""The steps of a view, each a function from a stream of blocks to another."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from seqgen.core.blocks import Block
from seqgen.core.positions import Position
from seqgen.sequences.views import LARGER, SMALLER

Blocks: TypeAlias = Iterator[Block]


def numbered(chunks: Iterable[list[Position]], index: int) -> Blocks:
    """A list's terms as a table of their own, so that any step can follow."""
    for chunk in chunks:
        yield Block(range(index, index + len(chunk)), chunk)
        index += len(chunk)


def where(blocks: Blocks, value: int) -> Iterator[list[Position]]:
    return (block.where(value) for block in blocks)


def first_occurrences(blocks: Blocks) -> Iterator[list[Position]]:
    """The first position with value 0, with value 1..., until one is not found."""
    found: dict[int, Position] = {}
    wanted = 0
    for block in blocks:
        for value, position in block.tally().first.items():
            if value >= wanted:
                found.setdefault(value, position)
        ready = []
        while wanted in found:
            ready.append(found.pop(wanted))
            wanted += 1
        yield ready


def records(blocks: Blocks) -> Iterator[list[Position]]:
    # Endless play has no value, and sets no record.
    best = -1
    for block in blocks:
        found = block.records_above(best)
        best = found[-1][1] if found else best
        yield [position for position, _ in found]


def coordinates(blocks: Blocks, which: int) -> Iterator[list[int]]:
    """The smaller or larger heap is taken from sorted positions only, so that (1, 2) and (2, 1) count once."""
    for block in blocks:
        if which in (SMALLER, LARGER):
            yield [position[which] for position in block.values if list(position) == sorted(position)]
        else:
            yield [position[which - 1] for position in block.values]


def without_first(blocks: Blocks, count: int) -> Blocks:
    for block in blocks:
        yield block[count:] if count else block
        count = max(0, count - len(block))


def only_first(blocks: Blocks, count: int) -> Blocks:
    for block in blocks:
        yield block[:count]
        count -= len(block)
        if count <= 0:
            return


def plus(blocks: Blocks, amount: int) -> Blocks:
    for block in blocks:
        yield Block(block.positions, [value + amount for value in block.as_list()])
