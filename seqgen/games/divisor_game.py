from collections.abc import Iterator

from seqgen.core.decorators import game
from seqgen.support.arithmetic import divisors


def exponent_of_two(n: int) -> int:
    return (n & -n).bit_length() - 1


@game("divisor-game", first=1, grundy_formula=exponent_of_two)
def divisor_game(n: int) -> Iterator[int]:
    """Subtract from n a divisor smaller than n."""
    for divisor in divisors(n):
        if divisor < n:
            yield n - divisor
