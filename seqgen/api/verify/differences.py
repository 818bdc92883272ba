"""Lines up two runs of terms."""

from itertools import zip_longest

from seqgen.api.verify.verdicts import Difference


def by_index(first: int, reference: list[int], computed: list[int]) -> list[Difference]:
    """Both begin at index `first`. A term that the game lacks is a difference; one beyond the reference is not."""
    rows = enumerate(zip_longest(reference, computed[: len(reference)]), first)
    return [Difference(index, theirs, ours) for index, (theirs, ours) in rows if theirs != ours]


def by_membership(first: int, reference: list[int], computed: list[int]) -> list[Difference]:
    """The same for an increasing list, where one omitted term must not read as a shift of all the rest.

    An omitted term has the index that it should have; any other difference has the reference's.
    """
    if reference == computed[: len(reference)]:
        return []
    listed, true = set(reference), set(computed)
    differences = []
    at = 0
    for place, theirs in enumerate(reference):
        following = reference[place + 1 : place + 2]
        is_replaced = following == computed[at + 1 : at + 2] and bool(following)
        while not is_replaced and theirs in true and at < len(computed) and computed[at] < theirs:
            if computed[at] in listed:
                break
            differences.append(Difference(first + at, None, computed[at]))
            at += 1
        ours = computed[at] if at < len(computed) else None
        if ours == theirs:
            at += 1
        elif ours is None or (not is_replaced and following == [ours]):
            differences.append(Difference(first + place, theirs, None))
        else:
            differences.append(Difference(first + place, theirs, ours))
            at += 1
    return differences
