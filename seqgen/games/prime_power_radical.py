from collections.abc import Iterator
from math import prod

from seqgen.core.decorators import game
from seqgen.core.structures.prime_signature import PrimeSignature
from seqgen.support.arithmetic import factorize


@game("prime-power-radical", first=1, structure=PrimeSignature())
def prime_power_radical(n: int) -> Iterator[int]:
    """Divide n > 1 by a prime power that divides it, or by its radical."""
    exponents = factorize(n)
    for prime, most in exponents.items():
        for exponent in range(1, most + 1):
            yield n // prime**exponent
    if len(exponents) > 1:
        yield n // prod(exponents)
