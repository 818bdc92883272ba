from dataclasses import replace

from seqgen.core.game import Entry, Game
from seqgen.core.registry import FAMILIES, Family, register
from seqgen.core.structures import Octal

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


def _member(code: str, *entries: Entry, alias: str | None = None) -> None:
    register(replace(octal(code), entries=entries, aliases=(alias,) if alias else ()))


FAMILIES["octal"] = Family(
    "CODE", "octal:0.137", "Take from a heap, and perhaps split it, as an octal code allows.", octal
)
_member("0.07", Entry("A215721", "p-positions", 1), alias="dawsons-kayles")
_member("0.1107", Entry("A071445", "grundy", 1))
_member("0.1113337", Entry("A071441", "grundy", 1))
_member("0.11337", Entry("A071426", "grundy", 1))
_member("0.114", Entry("A071459", "grundy", 1))
_member("0.137", Entry("A002187", "grundy", 0), alias="dawsons-chess")
_member("0.1377", Entry("A071434", "grundy", 1))
_member("0.14", Entry("A071429", "grundy", 1))
_member("0.16", Entry("A071430", "grundy", 1))
_member("0.17", Entry("A071431", "grundy", 0))
_member("0.177", Entry("A071435", "grundy", 1))
_member("0.36", Entry("A071432", "grundy", 1))
_member("0.37", Entry("A071433", "grundy", 1), Entry("A137295", "p-positions", 1))
_member("0.6", Entry("A046695", "grundy", 0), alias="officers")
_member("0.74", Entry("A071438", "grundy", 1))
_member("0.77", Entry("A002186", "grundy", 0), alias="kayles")
_member("4.324", Entry("A125940", "grundy", 1))
_member("4.726", Entry("A125944", "grundy", 1))
