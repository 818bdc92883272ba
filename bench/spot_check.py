"""Holds random positions of a long census against the reference solver.

Usage: python bench/spot_check.py GAME LIMIT

The kernel is given the tables that it has in a census to LIMIT. In each random window, the census's counting
path must agree with the written values; and a few positions of each outcome there, with the reference solver.
"""

import random
import sys
from collections import Counter

from seqgen import get_game
from seqgen.core.game import OUTCOME_NAMES
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job
from seqgen.solvers.reference import Reference
from seqgen.support.numerals import parse_number

WINDOWS = 1000
WIDTH = 200_000
EACH_OUTCOME = 5


def main(name: str, limit: int) -> None:
    game, chooser = get_game(name), random.Random(limit)
    engine, reference = Engine(game, "outcome", False, Job(engine="kernel")), Reference(game)
    engine.choose(0, limit + 1)
    kernel = engine.windows(0, limit + 1)
    if not kernel:
        sys.exit(f"{name} has no kernel with independent windows")
    checked: Counter[str] = Counter()
    for _ in range(WINDOWS):
        start = chooser.randrange(limit - WIDTH)
        values, _ = kernel.window(start, start + WIDTH)
        for outcome, count in kernel.count(start, start + WIDTH).items():
            (places,) = (values == outcome).nonzero()
            if count != len(places):
                sys.exit(f"the counts differ in the window from {start}")
            for place in chooser.sample(range(count), min(count, EACH_OUTCOME)):
                reference.budget.renew()
                if reference.value("outcome", start + int(places[place])) != outcome:
                    sys.exit(f"the outcomes differ at {start + places[place]}")
                checked[OUTCOME_NAMES[outcome]] += 1
    print(f"{checked.total():,} positions agree: {dict(checked)}")


if __name__ == "__main__":
    main(sys.argv[1], parse_number(sys.argv[2]))
