from collections.abc import Iterator

from seqgen.core.decorators import game
from seqgen.core.positions import Sum
from seqgen.core.structures.octal import Octal


@game("grundys-game", sequence="grundy", structure=Octal("4", unequal=True))
def grundys_game(n: int) -> Iterator[Sum]:
    """Split a heap into two heaps of different sizes."""
    for part in range(1, (n + 1) // 2):
        yield Sum(part, n - part)
