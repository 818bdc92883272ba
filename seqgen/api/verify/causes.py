"""Names the cause of a disagreement, where it has a familiar one."""

from itertools import chain

from seqgen.api.verify.differences import by_index
from seqgen.api.verify.verdicts import Difference
from seqgen.core.positions import Position, Sum, parts_of
from seqgen.oeis.listings import Listing
from seqgen.sequences.targets import Target
from seqgen.solvers.reference import Reference, value_from
from seqgen.support.numerals import brief_number, counted

MOST_SHIFT = 8
_RECURRENCE_OPTIONS = 600_000


def shift_between(first: int, reference: list[int], offset: int, computed: list[int]) -> int | None:
    """The k for which the reference's a(n) is the computed a(n + k) throughout."""
    for shift in sorted({*range(-MOST_SHIFT, MOST_SHIFT + 1), offset - first} - {0}, key=abs):
        lead = first + shift - offset
        theirs, ours = reference[max(0, -lead) :], computed[max(0, lead) :]
        length = min(len(theirs), len(ours))
        if length >= max(4, min(len(reference), len(computed)) // 2) and theirs[:length] == ours[:length]:
            return shift
    return None


def explain_shift(target: Target, shift: int, first: int, reference: list[int]) -> str:
    view = target.view
    if shift > 0 or view.is_indexed_by_position(target.game):
        view = view.then("shift", shift)
    else:
        for term in reversed(reference[:-shift]):
            view = view.then("lead", term)
    advice = "" if target.entry else f" To compare them so, use --sequence {view}"
    return (
        f"The indices are shifted: the reference's a(n), from n = {first}, is the computed "
        f"a(n {'+' if shift > 0 else '-'} {abs(shift)}).{advice}"
    )


def explain_membership(differences: list[Difference]) -> list[str]:
    omitted = [each.computed for each in differences if each.reference is None and each.computed is not None]
    foreign = [each.reference for each in differences if each.computed is None and each.reference is not None]
    notes = [f"The reference omits {_some(omitted)}."] if omitted else []
    return notes + ([f"The reference lists {_some(foreign)}, which the game does not give."] if foreign else [])


def _some(terms: list[int]) -> str:
    shown = ", ".join(map(brief_number, terms[:5]))
    return shown if len(terms) <= 5 else f"{shown} and {len(terms) - 5:,} more"


def explain_own_terms(listing: Listing) -> list[str]:
    """Whether an entry disagrees with its own b-file."""
    offset, first, own = listing.offset, listing.first, listing.own_terms
    if offset is None or first is None or not own:
        return []
    notes = [f"The b-file begins at index {first}, but the entry's offset is {offset}."] if first != offset else []
    low = max(first, offset)
    filed = listing.terms[low - first :]
    if clashes := by_index(low, own[low - offset :][: len(filed)], filed):
        index, listed, in_file = clashes[0]
        notes.append(
            f"The entry's own terms disagree with its b-file in {counted(len(clashes), 'place')}: at index {index} "
            f"the entry has {brief_number(listed or 0)} and the b-file {brief_number(in_file or 0)}."
        )
    return notes


def explain_recurrence(target: Target, first: int, reference: list[int], differences: list[Difference]) -> list[str]:
    """Whether the reference contradicts itself, given only the game's moves."""
    game, view = target.game, target.view
    if game.positions is not None or not view.is_table or view.steps or view.measure == "suspense":
        return []
    solver = Reference(game, view.misere)
    indices = range(max(first, game.first), first + len(reference))

    def listed(option: Position) -> int | None:
        parts = parts_of(option)
        if (type(option) is Sum and view.measure != "grundy") or not all(
            type(p) is int and p in indices for p in parts
        ):
            return None
        total = 0
        for part in parts:
            total ^= reference[part - first]
        return total

    broken: dict[int, str] = {}
    bound = "at least "
    with solver.budget.attempt(_RECURRENCE_OPTIONS):
        for index in chain((each.index for each in differences[:100]), indices):
            solver.budget.spend(1)
            options = solver.mover.options(index)
            values = [value for value in map(listed, options) if value is not None]
            if len(values) == len(options) and (due := value_from(values, view.measure, view.misere)) != listed(index):
                shown = [f"a({o}) = {brief_number(v)}" for o, v in zip(options, values, strict=True) if type(o) is int]
                basis = " and ".join(shown) if 0 < len(shown) == len(values) <= 4 else f"its {len(values)} options"
                broken[index] = (
                    f"{basis} make a({index}) = {brief_number(due)}, not {brief_number(reference[index - first])}"
                )
        bound = ""
    if not broken:
        return []
    count = f"{bound}{len(broken):,} {'index' if len(broken) == 1 else 'indices'}"
    return [f"The reference breaks the game's recurrence at {count}: by its own values, {broken[min(broken)]}."]
