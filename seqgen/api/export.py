"""`export`: a strict b-file, checked against the reference at hand and written whole or not at all."""

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Unpack

from seqgen.api.verify.comparison import Comparison
from seqgen.api.verify.verdicts import Verdict
from seqgen.api.verify.verifying import fitted
from seqgen.core.game import Game
from seqgen.engines.jobs import Job, Options
from seqgen.errors import BadInput, CheckFailed
from seqgen.oeis.listings import Listing
from seqgen.oeis.references import find_listing, listing_at_hand
from seqgen.sequences.plan import align
from seqgen.sequences.stream import Stream
from seqgen.sequences.targets import Target, resolve
from seqgen.support.anumbers import bfile_name
from seqgen.support.files import FilePath, require_writable, whole_file
from seqgen.support.numerals import counted, size_text
from seqgen.support.reporting import log

ACCEPTED_BYTES = 10_000_000
ACCEPTED_DIGITS = 1000


@dataclass(frozen=True)
class Export:
    """A b-file that was written. `new`, `corrected` and `verdict` are None where there was no reference."""

    path: Path
    offset: int
    terms: int
    size: int
    method: str
    new: int | None = None
    corrected: int | None = None
    verdict: Verdict | None = field(default=None, repr=False)
    notes: list[str] = field(default_factory=list, repr=False)


def export(
    target: str | Game,
    path: FilePath | None = None,
    *,
    against: str | None = None,
    offset: int | None = None,
    force: bool = False,
    offline: bool = False,
    certificate: FilePath | None = None,
    **options: Unpack[Options],
) -> Export:
    """Write a b-file and, if asked, a certificate for its terms. It raises Undecided if a term is not proved."""
    job = Job.of(options)
    resolved = resolve(target, job)
    a_number = resolved.a_number(against)
    if a_number and offset is not None:
        raise BadInput(f"--offset cannot change the offset of {a_number}")
    stem = "".join(char if char.isalnum() or char == "." else "-" for char in str(resolved))
    path = Path(path if path is not None else bfile_name(a_number) if a_number else f"{stem}.txt")
    for file in (path, certificate):
        if file is not None:
            require_writable(file, force)
    listing = None
    if a_number:
        listing = find_listing(a_number, offline=offline) if against else listing_at_hand(a_number)
    if listing:
        resolved = fitted(resolved, a_number, listing, job)
        resolved = resolved if resolved.entry else replace(resolved, offset=listing.offset)
        if not job.is_bounded:
            job = replace(job, terms=(resolved.entry and resolved.entry.reach) or listing.available)
    first = _first_index(resolved, job, offset)
    verdict = _checked(resolved, listing, job, a_number) if listing else None
    stream = Stream(resolved, job)
    with ExitStack() as files:
        output = files.enter_context(whole_file(path, force))
        count = size = longest = 0
        for block in stream:
            size += output.write(block.lines(first + count, " "))
            count += len(block)
            if isinstance(block.values, list):
                longest = max(longest, *map(abs, block.values))
        if not count:
            raise BadInput(f"{resolved} has no term in this range")
        if certificate is not None:
            files.enter_context(whole_file(certificate, force)).write(_certified(resolved, job, first, count))
    if size > ACCEPTED_BYTES:
        log.warning(f"{path} has {size_text(size)}, and the OEIS accepts about {size_text(ACCEPTED_BYTES)}")
    if longest >= 10**ACCEPTED_DIGITS:
        log.warning(
            f"{path} has a term of over {ACCEPTED_DIGITS} digits, which is about the most that the OEIS accepts"
        )
    notes = [*resolved.notes, *filter(None, [stream.engine.assurance])]
    written = Export(path, first, count, size, stream.engine.method, notes=notes)
    if not (verdict and listing):
        return written
    added = sum((each.reference is None) - (each.computed is None) for each in verdict.differences)
    published = max(listing.available, listing.published) + ((listing.first or 0) - first)
    return replace(written, new=max(0, count - published - added), corrected=len(verdict.differences), verdict=verdict)


def _first_index(target: Target, job: Job, offset: int | None) -> int:
    target.require_numbers()
    if not job.is_bounded:
        raise BadInput("say how far to go, with --limit or --terms")
    first = align(target, target.adapt(job)).offset
    if first is None:
        raise BadInput("a list cut by --start has no indices, and so no b-file")
    if target.offset not in (None, first):
        advice = "leave out --start" if job.start is not None else "add :lead=VALUE or :shift=K to --sequence"
        raise BadInput(f"the entry begins at index {target.offset}, and these terms at {first}; {advice}")
    return first if offset is None else offset


def _checked(target: Target, listing: Listing, job: Job, a_number: str | None) -> Verdict:
    comparison = Comparison(target, listing, job, a_number)
    if comparison.undecided:
        raise comparison.undecided
    verdict = comparison.verdict()
    if verdict.status == "differs":
        wrong, advice = (len(verdict.differences), f"`seqgen verify` shows how {target} differs from {a_number}")
        if not wrong or comparison.shift is not None or (2 * wrong > verdict.compared and wrong > 2):
            raise CheckFailed(f"nothing is written: these terms do not continue {verdict.against}; {advice}")
        log.warning(f"{counted(wrong, 'correction')} not among the recorded errata: make sure of each; {advice}")
    return verdict


def _certified(target: Target, job: Job, first: int, count: int) -> bytes:
    from seqgen.certificates.proving import certificate_text, table_certificate

    view, start = target.view, align(target, job).start
    if view.base != "remoteness" or view.steps or target.game.positions is not None or first != start:
        raise BadInput("--certificate is for a table of remoteness that is indexed by its positions")
    return certificate_text(table_certificate(target.game, range(start, start + count), view.misere, job.budget))
