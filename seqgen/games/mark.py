from collections.abc import Iterator
from dataclasses import replace

from seqgen.core.game import Entry, Game
from seqgen.core.registry import FAMILIES, Family, game, register
from seqgen.errors import BadInput
from seqgen.support.numerals import clip, parse_number

_INFERRED = "the entry names the game but not its rule; this rule gives every listed term."


def mark(parameter: str) -> Game:
    try:
        divisor = parse_number(parameter)
    except BadInput:
        divisor = 0
    if divisor < 2:
        raise BadInput(f"{clip(parameter)!r} does not name a game of Mark: give a divisor of 2 or more, like mark:4")

    def moves(n: int) -> Iterator[int]:
        if n:
            yield n // divisor
            yield from range(n - 1, max(-1, n - divisor), -1)

    name = "mark" if divisor == 2 else f"mark:{divisor}"
    return Game(name, moves, f"Subtract less than {divisor}, or divide by {divisor} and round down.")


FAMILIES["mark"] = Family("T", "mark:3", "Subtract less than T, or divide by T and round down.", mark)
register(
    replace(
        mark("2"),
        entries=(
            Entry("A171944", "n-positions:misere", 1, inferred=_INFERRED),
            Entry("A171945", "p-positions:misere", 1, inferred=_INFERRED),
        ),
    )
)
register(
    replace(
        mark("4"),
        entries=(
            Entry("A171948", "n-positions:lead=0", 1),
            Entry("A171949", "p-positions", 1, inferred=_INFERRED),
        ),
    )
)


@game(
    "upmark",
    first=1,
    entries=[
        Entry("A171946", "n-positions:lead=0", 1),
        Entry("A171947", "p-positions", 1, inferred=_INFERRED),
    ],
)
def upmark(n: int) -> Iterator[int]:
    """From n > 1, subtract 1, or halve and round up."""
    if n > 1:
        yield n - 1
        yield (n + 1) // 2
