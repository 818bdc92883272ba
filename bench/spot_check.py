"""Compares random positions of a long census with the reference solver.

Usage: python bench/spot_check.py GAME LIMIT

The kernel is given the tables that it has in a census to LIMIT. In each random window, the census's counting
path must agree with the written values; and a few positions of each outcome there, with the reference solver.
"""

import random
import sys
from collections import Counter

from seqgen import get_game
from seqgen.core.measures.base import OUTCOME_NAMES
from seqgen.core.measures.outcome import OUTCOME
from seqgen.engines.back_ends.kernel import offer_for
from seqgen.kernels.base import Task
from seqgen.solvers.reference import Reference
from seqgen.support.machine import core_count
from seqgen.support.numerals import parse_number

WINDOWS = 1000
WIDTH = 200_000
EACH_OUTCOME = 5


def main(name: str, limit: int) -> None:
    game, chooser = get_game(name), random.Random(limit)
    offer, reference = offer_for(game, OUTCOME, False), Reference(game)
    if not (offer and offer.windows):
        sys.exit(f"{name} has no kernel with independent windows")
    kernel = offer.load()(Task(game, OUTCOME, threads=core_count()))
    kernel.prepare(0, limit + 1)
    checked: Counter[str] = Counter()
    for _ in range(WINDOWS):
        start = chooser.randrange(limit - WIDTH)
        values, _ = kernel.decode(start, kernel.codes(start, start + WIDTH))
        counts = sum((tally.counts for _, tally in kernel.tallies(start, start + WIDTH)), Counter())
        for outcome, count in counts.items():
            (places,) = (values == outcome).nonzero()
            if count != len(places):
                sys.exit(f"the counts differ in the window from {start}")
            for place in chooser.sample(range(count), min(count, EACH_OUTCOME)):
                if reference.value(OUTCOME, start + int(places[place])) != outcome:
                    sys.exit(f"the outcomes differ at {start + places[place]}")
                checked[OUTCOME_NAMES[outcome]] += 1
    print(f"{checked.total():,} positions agree: {dict(checked)}")


if __name__ == "__main__":
    main(sys.argv[1], parse_number(sys.argv[2]))
