from collections.abc import Iterator

from seqgen.core.game import Entry
from seqgen.core.registry import game
from seqgen.support.arithmetic import divisors


def exponent_of_two(n: int) -> int:
    return (n & -n).bit_length() - 1


@game("divisor-game", first=1, grundy_formula=exponent_of_two, entries=[Entry("A007814", "grundy", 1)])
def divisor_game(n: int) -> Iterator[int]:
    """Subtract from n a divisor smaller than n."""
    for divisor in divisors(n):
        if divisor < n:
            yield n - divisor
