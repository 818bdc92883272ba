"""A plugin as a user of the first release wrote it."""

from itertools import count
from math import isqrt

from seqgen import Entry, Octal, PrimeSignature, PutOrTake, Subtraction, Sum, game, pairs


@game("halving", aliases=["halve"])
def halving(n):
    """Take 1, or halve and round down."""
    return [n - 1, n // 2] if n else []


@game("cubes", structure=Subtraction(k**3 for k in count(1)), sequence="grundy")
def cubes(n):
    return [n - k**3 for k in range(1, round(n ** (1 / 3)) + 2) if k**3 <= n]


@game("short-steps", structure=Subtraction([2, 5, 6]))
def short_steps(n):
    return [n - step for step in (2, 5, 6) if step <= n]


@game("skittles", structure=Octal("0.77"), sequence="grundy", entries=[Entry("A900001", "grundy", 1, reach=12)])
def skittles(n):
    return (Sum(left, n - hit - left) for hit in (1, 2) for left in range(n - hit + 1))


@game("squares", structure=PutOrTake(lambda k: k * k))
def squares(n):
    return [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []


@game("divide", first=1, structure=PrimeSignature())
def divide(n):
    small = [d for d in range(1, isqrt(n) + 1) if n % d == 0]
    return {each for d in small for each in (d, n // d)} - {n}


@game("compiled", compile=True, first=1)
def compiled(n):
    if n > 1:
        yield n - 1
        yield n // 3 + 1 if n > 2 else 1


@game("thirds", grundy_formula=lambda n: n % 3)
def thirds(n):
    return range(max(0, n - 2), n)


@game("rook", positions=pairs(), winning_move=lambda p: None if p[0] == p[1] else (min(p), min(p)))
def rook(square):
    x, y = square
    return [(k, y) for k in range(x)] + [(x, k) for k in range(y)]


@game("sorted-pairs", positions=((x, y) for y in count() for x in range(y + 1)))
def sorted_pairs(heaps):
    x, y = heaps
    return [(k, y) for k in range(x)] + [(min(x, k), max(x, k)) for k in range(y)]


@game("words", positions=("ab" * length for length in count()))
def words(word):
    return [word[1:], word[3:]] if word else []


@game("odd", positions=range(1, 99, 2))
def odd(n):
    return [n - 4] if n > 4 else []


@game("cells", positions=(frozenset(range(size)) for size in count()))
def cells(free):
    return [free - {cell, cell + 1} for cell in free if cell + 1 in free]


@game("runaway")
def runaway(n):
    return [n + 1] if n > 3 else range(n)
