"""A-numbers as people write them."""

import re

from seqgen.errors import BadInput
from seqgen.support.numerals import clip

_A_NUMBER = re.compile(
    r"a0*([1-9][0-9]{0,6})|(?:https?://)?(?:www\.)?oeis\.org/a0*([1-9][0-9]{0,6})(?:[/?#].*)?", re.IGNORECASE
)


def is_a_number(text: str) -> bool:
    return _A_NUMBER.fullmatch(text.strip()) is not None


def parse_a_number(text: str) -> str:
    """The standard form of an A-number or of its address.

    >>> parse_a_number("a6019"), parse_a_number("https://oeis.org/A006019/b006019.txt")
    ('A006019', 'A006019')
    """
    match = _A_NUMBER.fullmatch(text.strip())
    if not match:
        raise BadInput(f"{clip(text)!r} is not an A-number; write it like A006019")
    return f"A{int(match[1] or match[2]):06d}"


def bfile_name(a_number: str) -> str:
    return f"b{a_number[1:]}.txt"
