from collections.abc import Iterator

from seqgen.core.decorators import game
from seqgen.core.game import Game
from seqgen.core.registry import Family, register, register_family
from seqgen.errors import BadInput
from seqgen.support.numerals import clip, parse_number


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


register_family(Family("mark", "T", "Subtract less than T, or divide by T and round down.", mark, "3"))
register(mark("2"))


@game("upmark", first=1)
def upmark(n: int) -> Iterator[int]:
    """From n > 1, subtract 1, or halve and round up."""
    if n > 1:
        yield n - 1
        yield (n + 1) // 2
