from collections.abc import Iterator

from seqgen.core.decorators import game
from seqgen.support.arithmetic import divisors


@game("sum-from-product", first=1)
def sum_from_product(n: int) -> Iterator[int]:
    """Write n = a * b and move to n - a - b, which must be at least 1."""
    for a in divisors(n):
        b = n // a
        if a <= b and n - a - b >= 1:
            yield n - a - b
