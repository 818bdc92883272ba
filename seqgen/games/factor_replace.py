from collections.abc import Iterator

from seqgen.core.decorators import game
from seqgen.core.structures.prime_signature import PrimeSignature
from seqgen.support.arithmetic import divisors


@game("factor-replace", first=1, sequence="grundy", structure=PrimeSignature())
def factor_replace(n: int) -> Iterator[int]:
    """Replace n by a factor other than 1 and n. Played on a list of numbers, as a sum."""
    for factor in divisors(n):
        if 1 < factor < n:
            yield factor
