from collections.abc import Iterator

from seqgen.core.decorators import game


@game("digit-deletions", first=1)
def digit_deletions(n: int) -> Iterator[int]:
    """Lower one decimal digit, keeping the first at least 1, or cut the number off just before a zero."""
    place = 1
    while place <= n:
        before, digit = divmod(n // place, 10)
        if not digit:
            yield before
        for lower in range(0 if before else 1, digit):
            yield n - (digit - lower) * place
        place *= 10
