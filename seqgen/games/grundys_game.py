from collections.abc import Iterator

from seqgen.core.game import Entry, Sum
from seqgen.core.registry import game
from seqgen.core.structures import Octal


@game(
    "grundys-game",
    sequence="grundy",
    structure=Octal("4", unequal=True),
    entries=[
        Entry("A002188", "grundy", 0),
        Entry("A036685", "p-positions", 1),
        Entry("A036686", "p-positions:misere", 0, reach=16),
        Entry("A180120", "grundy:records", 1, reach=60),
    ],
)
def grundys_game(n: int) -> Iterator[Sum]:
    """Split a heap into two heaps of different sizes."""
    for part in range(1, (n + 1) // 2):
        yield Sum(part, n - part)
