from collections.abc import Iterable, Iterator
from itertools import accumulate, count
from math import factorial

from seqgen.core.game import Entry, Game
from seqgen.core.registry import FAMILIES, Family, register
from seqgen.core.structures import Subtraction
from seqgen.errors import BadInput
from seqgen.support.arithmetic import factorize, primes
from seqgen.support.numerals import clip, parse_number


def _game(name: str, amount: str, steps: Iterable[int], *entries: Entry) -> Game:
    structure = Subtraction(steps)
    rule = f"Take {amount} from the heap."
    return Game(name, structure.moves, rule, sequence="grundy", structure=structure, entries=entries)


def finite_subtraction(parameter: str) -> Game:
    try:
        steps = sorted({parse_number(step) for step in parameter.split(",")})
    except BadInput:
        steps = [0]
    if steps[0] < 1:
        raise BadInput(f"{clip(parameter)!r} is not a subtraction set: list positive numbers, like subtraction:1,3,4")
    return _game(f"subtraction:{','.join(map(str, steps))}", " or ".join(map(str, steps)), steps)


def fibonacci_numbers() -> Iterator[int]:
    this, following = 1, 2
    while True:
        yield this
        this, following = following, this + following


def is_practical(n: int) -> bool:
    """Stewart's test: no prime may exceed, by more than one, the divisor sum of the part below it."""
    divisor_sum = 1
    for prime, exponent in sorted(factorize(n).items()):
        if prime > divisor_sum + 1:
            return False
        divisor_sum *= (prime ** (exponent + 1) - 1) // (prime - 1)
    return True


FAMILIES["subtraction"] = Family(
    "SET", "subtraction:1,3,4", "Take one of the listed numbers from the heap.", finite_subtraction
)
for _member in (
    _game(
        "subtract-factorial",
        "a factorial (1, 2, 6, 24...)",
        map(factorial, count(1)),
        Entry("A014587", "grundy", 0),
        Entry("A355556", "grundy:first", 0, reach=11),
    ),
    _game(
        "subtract-fibonacci",
        "a Fibonacci number (1, 2, 3, 5, 8...)",
        fibonacci_numbers(),
        Entry("A014588", "grundy", 0),
        Entry("A019307", "grundy:first", 0, reach=17),
    ),
    _game(
        "subtract-practical",
        "a practical number (1, 2, 4, 6, 8, 12...)",
        filter(is_practical, count(1)),
        Entry("A275432", "p-positions", 0),
    ),
    _game(
        "subtract-prime",
        "a prime",
        primes(),
        Entry("A014589", "grundy", 0),
        Entry("A025043", "p-positions", 1),
        Entry("A227691", "n-positions", 1),
        Entry("A227763", "n-positions:misere:shift=1", 1),
        Entry("A227764", "p-positions:misere", 1),
        Entry("A355557", "grundy:first", 0),
    ),
    _game(
        "subtract-square",
        "a square (1, 4, 9...)",
        (k * k for k in count(1)),
        Entry("A014586", "grundy", 0),
        Entry("A030193", "p-positions", 0),
        Entry("A224839", "p-positions:misere", 1),
        Entry("A297963", "grundy:first", 0),
    ),
    _game(
        "subtract-triangular",
        "a triangular number (1, 3, 6, 10...)",
        accumulate(count(1)),
        Entry("A019509", "grundy", 0),
    ),
):
    register(_member)
