"""Holds one target against one reference."""

from bisect import bisect_left
from dataclasses import replace

from seqgen.api.verify import causes
from seqgen.api.verify.differences import by_index, by_membership
from seqgen.api.verify.verdicts import Difference, Status, Verdict
from seqgen.engines.engine import Engine
from seqgen.engines.jobs import Job
from seqgen.errors import BadInput, Undecided
from seqgen.oeis.bundled import errata
from seqgen.oeis.listings import Listing
from seqgen.sequences.plan import align
from seqgen.sequences.stream import Stream
from seqgen.sequences.targets import Target


class Comparison:
    """`reference` is the part of the listing that the job covers, from index `low`; `computed` is from `offset`."""

    def __init__(self, target: Target, listing: Listing, job: Job, a_number: str | None) -> None:
        game, view = target.game, target.view
        target.require_numbers()
        offsets = [target.offset, listing.offset, listing.first]
        if view.is_indexed_by_position(game):
            offsets.insert(0, listing.first)
        self.target = target = replace(target, offset=next((each for each in offsets if each is not None), None))
        self.listing, self.a_number, self.job = listing, a_number, target.adapt(job)
        self.notes = [*listing.notes, *target.notes]
        self.is_increasing = view.is_increasing(game)
        self.first = listing.first if listing.first is not None else align(target, Job()).offset or 0
        self.offset = self._offset()
        self.low = max(self.first, self.offset)
        self.reference: list[int] = []
        self.computed: list[int] = []
        # A list's next term after `--limit`, which shows that it should hold every term up to there.
        self._beyond: list[int] = []
        self.undecided: Undecided | None = None
        self.engine: Engine | None = None
        self.shift: int | None = None
        self._compute()

    def _offset(self) -> int:
        offset = align(self.target, self.job).offset
        if offset is not None:
            return offset
        if not self.is_increasing:
            raise BadInput(f"{self.target} cannot be compared from --start: its indices would be unknown")
        return self.first + bisect_left(self.listing.terms, self.job.start or 0)

    def _compute(self) -> None:
        job, target, listing = self.job, self.target, self.listing
        fingerprint = listing.fingerprint
        most = job.terms or (target.entry.reach if target.entry and not job.is_bounded else None)
        listed = count = self.first + len(listing.terms) - self.offset
        if fingerprint and fingerprint.first == self.offset and (job.is_bounded or not fingerprint.costly):
            count = listing.available if listing.available <= (most or listing.available) else count
        count = min(count, most or count)
        self.reference = listing.terms[self.low - self.first : max(0, self.offset + count - self.first)]
        if self.is_increasing and job.limit is not None:
            within = bisect_left(self.reference, job.limit + 1)
            self.reference, self._beyond = self.reference[:within], self.reference[within : within + 1]
        if not self.reference:
            return
        cap = None
        if count <= listed and target.view.gives_positions(target.game):
            # A list may be finite, so nothing is sought beyond the reference's last position.
            cap, count = max(self.reference + self._beyond), 2 * count + 100 if self.is_increasing else count
        stream = Stream(target, replace(job, terms=count), cap)
        self.computed, self.undecided = stream.collect()
        self.engine = stream.engine
        self.notes += filter(None, [stream.engine.assurance])
        if self.undecided and self.is_increasing:
            self._beyond = []
            self.reference = self.reference[: bisect_left(self.reference, max(self.computed, default=-1) + 1)]
        elif self.undecided or (job.limit is not None and not self.is_increasing):
            self.reference = self.reference[: max(0, self.offset + len(self.computed) - self.low)]

    def verdict(self) -> Verdict:
        listing, ours = self.listing, self.computed[self.low - self.offset :]
        differences = (by_membership if self.is_increasing else by_index)(
            self.low, self.reference + self._beyond, ours + self._beyond
        )
        compared, against = len(self.reference), listing.description
        status = self._judge(differences)
        if differences:
            self._explain(differences)
        elif listing.fingerprint and len(self.computed) == listing.available > compared:
            compared, against = listing.available, "the b-file, rebuilt and matched to its bundled fingerprint"
            if not listing.fingerprint.matches(self.computed):
                status, against = "differs", "the b-file's bundled fingerprint"
                self.notes.append(
                    f"The rebuilt b-file has another fingerprint: `seqgen fetch {self.a_number}` to see where."
                )
        elif differences := self._own_term_differences():
            status, against = "differs", f"the entry's own terms and {against}"
        self.notes += causes.explain_own_terms(listing)
        if self.undecided:
            self.notes.append(f"Stopped early: {self.undecided}.")
            status = "differs" if status == "differs" else "undecided"
        elif not compared:
            status = "no-reference"
            self.notes.append("The reference has no term in this range.")
        elif self.first < self.offset and self.job.start is None:
            self.notes.append(f"The reference begins at index {self.first}, and the computed terms at {self.offset}.")
        return Verdict(
            self.a_number,
            self.target.game.name,
            str(self.target.view),
            status,
            source=listing.source,
            against=against,
            engine=self.engine.name if self.engine else None,
            method=self.engine.method if self.engine else None,
            compared=compared,
            available=listing.available,
            differences=differences,
            notes=self.notes,
        )

    def _own_term_differences(self) -> list[Difference]:
        """The b-file is right; the terms on the entry's page must be too."""
        own, offset = self.listing.own_terms, self.listing.offset
        if not own or offset != self.first:
            return []
        return by_index(self.low, own[self.low - offset :][: len(self.reference)], self.reference)

    def _judge(self, differences: list[Difference]) -> Status:
        listing = self.listing
        for known in errata():
            if known.count == len(listing.terms) and known.digest == listing.digest:
                if differences and differences == [row for row in known.differences if self._covers(Difference(*row))]:
                    self.notes.append(f"These are the recorded errata of {known.id}. {known.argument}")
                    return "errata"
            elif known.id == self.a_number and self.reference:
                state = "it still differs" if differences else "it is now right, as far as it was compared"
                self.notes.append(
                    f"The errata recorded for {known.id} are of another version, and no longer apply: {state}."
                )
        return "differs" if differences else "match"

    def _covers(self, difference: Difference) -> bool:
        if self.is_increasing and difference.computed is not None:
            last = self.job.limit if self._beyond and self.job.limit is not None else max(self.reference)
            return (self.job.start or 0) <= difference.computed <= last
        return self.low <= difference.index < self.low + len(self.reference)

    def _explain(self, differences: list[Difference]) -> None:
        theirs = self.listing.terms[: self.low - self.first + len(self.reference)]
        self.shift = causes.shift_between(self.first, theirs, self.offset, self.computed)
        if self.shift is not None and (self.is_increasing or len(differences) > 1):
            self.notes.append(causes.explain_shift(self.target, self.shift, self.first, theirs))
            return
        self.shift = None
        self.notes += causes.explain_membership(differences)
        self.notes += causes.explain_recurrence(self.target, self.first, self.listing.terms, differences)
