"""Checks censuses that are too long for the tests against totals from programs that share no code with seqgen."""

import sys

import seqgen

# (game, sequence, limit, what is compared, its value). The rows marked C are what bench/baselines prints; the
# others were computed for this project by separate solvers, which are not kept here.
TOTALS = [
    ("tribulations", "outcome", 10**8, "P", 38658767),  # C
    ("tribulations", "remoteness", 10**8, "sum", 1391807700),  # C
    ("tribulations", "outcome", 10**10, "P", 3860548299),
    ("epstein", "outcome", 10**8, "draw", 98343228),
    ("epstein", "remoteness", 10**8, "sum", 11291722),
    ("subtract-square", "outcome", 2**24, "P", 100145),  # C
    ("officers", "grundy", 2**20, "sum", 119235370),
    ("prime-power-radical", "outcome", 10**8, "P", 13880576),
]


def main() -> None:
    for game, sequence, limit, key, expected in TOTALS:
        counts = seqgen.census(game, sequence=sequence, limit=limit).counts
        found = (
            sum(int(value) * count for value, count in counts.items() if value.isdigit())
            if key == "sum"
            else counts[key]
        )
        if found != expected:
            sys.exit(f"{game} {sequence} to {limit:,}: {key} is {found:,}, and should be {expected:,}")
    print(f"\nAll {len(TOTALS)} long censuses have their known totals.")


if __name__ == "__main__":
    main()
