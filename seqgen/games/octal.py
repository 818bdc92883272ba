from dataclasses import replace

from seqgen.core.game import Game
from seqgen.core.registry import Family, register, register_family
from seqgen.core.structures.octal import Octal

_LEAVES = [
    "",
    "nothing",
    "one heap",
    "at most one heap",
    "two heaps",
    "nothing or two heaps",
    "one or two heaps",
    "at most two heaps",
]


def octal(code: str) -> Game:
    structure = Octal(code)
    ways = [
        f"take {taken} and leave {_LEAVES[digit]}" if taken else "split it in two"
        for taken, digit in enumerate(structure.digits)
        if digit
    ]
    rule = f"From one heap, {', or '.join(ways)}."
    return Game(f"octal:{structure.code}", structure.moves, rule, sequence="grundy", structure=structure)


register_family(
    Family("octal", "CODE", "Take from a heap, and perhaps split it, as an octal code allows.", octal, "0.137")
)
for _alias, _code in {"dawsons-kayles": "0.07", "dawsons-chess": "0.137", "officers": "0.6", "kayles": "0.77"}.items():
    register(replace(octal(_code), aliases=(_alias,)))
