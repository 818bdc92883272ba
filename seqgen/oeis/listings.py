"""A reference to compare with, wherever it came from."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from seqgen.support.numerals import digits_of

Source: TypeAlias = Literal["file", "cache", "bundled", "network"]


@dataclass(frozen=True)
class Fingerprint:
    """A b-file that is not bundled, but can be rebuilt: `n a(n)` lines joined by line feeds, then `ending`."""

    first: int
    last: int
    sha256: str
    ending: str
    costly: bool

    def matches(self, terms: list[int]) -> bool:
        text = "\n".join(f"{index} {digits_of(term)}" for index, term in enumerate(terms, self.first))
        return hashlib.sha256((text + self.ending).encode()).hexdigest() == self.sha256


@dataclass(frozen=True)
class Listing:
    """`terms` begin at index `first`. `offset` and `own_terms` are the entry's, where it is known."""

    source: Source
    description: str
    first: int | None
    terms: list[int]
    offset: int | None = None
    own_terms: list[int] | None = None
    fingerprint: Fingerprint | None = None
    notes: tuple[str, ...] = ()
    # How many terms the OEIS has, where that is more than can be checked here.
    published: int = 0

    @property
    def available(self) -> int:
        return self.fingerprint.last - self.fingerprint.first + 1 if self.fingerprint else len(self.terms)

    def count_from(self, index: int) -> int:
        """How many terms the OEIS has from this index on, in the b-file or in the entry."""
        own_end = (self.offset or 0) + len(self.own_terms or ())
        return max((self.first or 0) + max(self.available, self.published), own_end) - index

    @cached_property
    def digest(self) -> str:
        """Names these terms however their file was saved, so that errata apply to them alone."""
        return hashlib.sha256(",".join(map(digits_of, self.terms)).encode()).hexdigest()
