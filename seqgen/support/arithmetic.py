"""Factoring, for the games that need it and for the reduction to prime signatures."""

from array import array
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count
from math import isqrt, prod

from seqgen.errors import Undecided
from seqgen.support.numerals import brief_number

_TABLE_SIZE = 1 << 20
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
# sympy splits any number below this in seconds; above it, one with no small factor may take years.
_ALWAYS_FACTORED = 10**40


@cache
def _prime_factor_table() -> "array[int]":
    """A prime factor of each composite number, and 0 for a prime."""
    table = array("H", bytes(2 * _TABLE_SIZE))
    for prime in range(2, isqrt(_TABLE_SIZE) + 1):
        if not table[prime]:
            multiples = range(prime * prime, _TABLE_SIZE, prime)
            table[prime * prime :: prime] = array("H", [prime]) * len(multiples)
    return table


def factorize(n: int) -> dict[int, int]:
    """The exponent of each prime in n. Small factors are peeled here; sympy finds the rest."""
    exponents: dict[int, int] = {}
    for prime in _SMALL_PRIMES:
        if n < _TABLE_SIZE:
            break
        while n % prime == 0:
            n //= prime
            exponents[prime] = exponents.get(prime, 0) + 1
    if n >= _TABLE_SIZE:
        return exponents | _factorize_large(n)
    table = _prime_factor_table()
    while n > 1:
        prime = table[n] or n
        n //= prime
        exponents[prime] = exponents.get(prime, 0) + 1
    return exponents


@lru_cache(maxsize=4096)
def _factorize_large(n: int) -> dict[int, int]:
    from sympy import factorint, isprime

    if n < _ALWAYS_FACTORED:
        return {int(prime): int(exponent) for prime, exponent in factorint(n).items()}
    exponents: dict[int, int] = {}
    for factor, times in factorint(n, limit=10**5 if n < 10**300 else 10**3).items():
        if factor >= _ALWAYS_FACTORED and not isprime(factor):
            raise Undecided(f"{brief_number(int(factor))} is too hard to factor")
        primes = _factorize_large(int(factor)) if factor < _ALWAYS_FACTORED else {int(factor): 1}
        for prime, exponent in primes.items():
            exponents[prime] = exponents.get(prime, 0) + exponent * int(times)
    return exponents


def divisors(n: int) -> Iterator[int]:
    """Every divisor of n. The first is 1, which comes before any factoring."""
    yield 1
    found = [1]
    for prime, exponent in factorize(n).items():
        for index in range(len(found) * exponent):
            found.append(found[index] * prime)
            yield found[-1]


def primes() -> Iterator[int]:
    from sympy import sieve

    for bits in count(1):
        yield from map(int, sieve.primerange(1 << bits, 2 << bits))


@lru_cache(maxsize=1 << 12)
def with_signature(*exponents: int) -> int:
    """The least number whose primes have these exponents."""
    bases = _SMALL_PRIMES if len(exponents) <= len(_SMALL_PRIMES) else primes()
    return prod(map(pow, bases, sorted(exponents, reverse=True)))


def least_with_same_signature(n: int) -> int:
    return with_signature(*factorize(n).values()) if n > 1 else n
