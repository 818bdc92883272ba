"""Factoring, for the games that need it and for the reduction to prime signatures."""

import threading
from array import array
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import compress, count, takewhile
from math import isqrt, prod

from seqgen.errors import Undecided
from seqgen.support.numerals import brief_number

_TABLE_SIZE = 1 << 20
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
# sympy splits any number below this in seconds; above it, one with no small factor may take years.
_ALWAYS_FACTORED = 10**40
_FERMAT_STEPS = 1000
# Steps of Pollard's methods on a number of 256 bits; a longer one gets fewer.
_POLLARD_STEPS = 200_000
# sympy keeps one sieve and one cache of factors for all threads.
_using_sympy = threading.Lock()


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
    exponents: Counter[int] = Counter()
    waiting = [(n, 1)]
    with _using_sympy:
        from sympy import factorint, isprime

        for part, times in waiting:
            if part < _ALWAYS_FACTORED:
                exponents.update({int(prime): int(power) * times for prime, power in factorint(part).items()})
            elif (divisor := _small_divisor(part)) is None and isprime(part):
                exponents[part] += times
            else:
                divisor, power = divisor or _hard_divisor(part), 0
                while part % divisor == 0:
                    part, power = part // divisor, power + 1
                waiting += (divisor, power * times), (part, times)
    return dict(exponents)


def _small_divisor(n: int) -> int | None:
    bound = 10**5 if n < 10**300 else 10**3
    return next((prime for prime in takewhile(lambda prime: prime < bound, primes()) if n % prime == 0), None)


def _hard_divisor(n: int) -> int:
    """A proper divisor of a composite number, by a fixed effort, so that every machine finds the same ones."""
    from sympy import perfect_power, pollard_pm1, pollard_rho

    if power := perfect_power(n, factor=False):
        return int(power[0])
    # Fermat's method finds two factors that are close.
    for middle in range(isqrt(n) + 1, isqrt(n) + _FERMAT_STEPS):
        if (gap := isqrt(middle**2 - n)) ** 2 == middle**2 - n:
            return middle - gap
    steps = max(10, _POLLARD_STEPS // max(1, n.bit_length() // 256) ** 2)
    if divisor := pollard_pm1(n, B=steps) or pollard_rho(n, retries=0, max_steps=steps):
        return int(divisor)
    raise Undecided(f"{brief_number(n)} is too hard to factor")


def divisors(n: int) -> Iterator[int]:
    """Every divisor of n. The first is 1, which comes before any factoring."""
    yield 1
    found = [1]
    for prime, exponent in factorize(n).items():
        for index in range(len(found) * exponent):
            found.append(found[index] * prime)
            yield found[-1]


def primes() -> Iterator[int]:
    """Every prime. Beyond the table, each stretch is sieved by itself, so readers share nothing that changes."""
    table = _prime_factor_table()
    yield from (n for n in range(2, _TABLE_SIZE) if not table[n])
    for low in count(_TABLE_SIZE, _TABLE_SIZE):
        is_prime = bytearray([1]) * _TABLE_SIZE
        for prime in primes():
            if prime * prime > low + _TABLE_SIZE:
                break
            first = -low % prime
            is_prime[first::prime] = bytes(len(range(first, _TABLE_SIZE, prime)))
        yield from compress(count(low), is_prime)


@lru_cache(maxsize=1 << 12)
def with_signature(*exponents: int) -> int:
    """The least number whose primes have these exponents."""
    bases = _SMALL_PRIMES if len(exponents) <= len(_SMALL_PRIMES) else primes()
    return prod(map(pow, bases, sorted(exponents, reverse=True)))


def least_with_same_signature(n: int) -> int:
    return with_signature(*factorize(n).values()) if n > 1 else n
