"""Who wins: P if the player to move loses, N if that player wins."""

from collections.abc import Iterable
from typing import Any

from seqgen.core.measures.base import ENDLESS, OUTCOME_NAMES, Measure, N, P


class Outcome(Measure):
    name = noun = "outcome"
    follows_from_grundy = True

    def from_options(self, values: Iterable[int], misere: bool) -> int:
        seen = set(values)
        if not seen:
            return N if misere else P
        return N if P in seen else ENDLESS if ENDLESS in seen else P

    def from_grundy(self, values: Any) -> Any:
        return values != 0

    def outcome_of(self, value: int, misere: bool) -> int:
        return value

    def name_of(self, value: int) -> str:
        return OUTCOME_NAMES[value]


OUTCOME = Outcome()
