from collections import Counter
from typing import Any

import click

from seqgen.api.verify.verdicts import Verdict
from seqgen.api.verify.verifying import require_valid_options, verify, verify_all
from seqgen.cli import options
from seqgen.cli.output import print_json, print_table, print_wrapped, remark, report_error, say, worst_status
from seqgen.cli.progress import progress
from seqgen.errors import BadInput, SeqgenError
from seqgen.support.clock import Clock
from seqgen.support.machine import core_count
from seqgen.support.numerals import brief_number, counted

_EXIT_STATUS = {"match": 0, "errata": 0, "differs": 1, "undecided": 3, "no-reference": 3}
_COLOURS = {"match": "green", "errata": "yellow", "differs": "red"}
_DIFFERENCES_SHOWN = 5


@click.command("verify")
@options.targets_argument
@click.option("--all", "everything", is_flag=True, help="Every entry that a game claims.")
@options.against
@options.bfile
@click.option("--strict", is_flag=True, help="Fail on recorded errata too.")
@options.refresh
@options.offline
@options.job
@options.format_option()
def command(
    targets: tuple[str, ...],
    everything: bool,
    against: str | None,
    bfile: str | None,
    strict: bool,
    refresh: bool,
    offline: bool,
    form: str,
    **given: Any,
) -> int:
    """Compare computed terms with the OEIS.

    A target is an A-number, or a game, which stands for all its entries. The reference is --bfile, else a
    cached copy, else the bundled one, else the network.

    \b
    Examples:
      seqgen verify A006019
      seqgen verify subtract-square --against A030193
      seqgen verify --all
    """
    require_valid_options(given)
    if everything == bool(targets):
        raise BadInput("name what to verify, or give --all, but not both")
    if everything and (against or bfile or given["sequence"] or given["misere"] or given["start"] is not None):
        raise BadInput("--all takes each entry's own sequence and reference: name a target for the other options")
    verdicts, statuses = [], []
    with progress("verifying", given["seconds"]):
        # One clock runs for all the targets.
        given["seconds"] = Clock(given["seconds"])
        if everything:
            verdicts = verify_all(refresh=refresh, offline=offline, processes=given["jobs"] or core_count(), **given)
        for target in targets:
            try:
                verdicts += verify(target, against=against, bfile=bfile, refresh=refresh, offline=offline, **given)
            except SeqgenError as error:
                statuses.append(report_error(error))
    if form == "json":
        if verdicts:
            print_json([_as_data(verdict) for verdict in verdicts])
    else:
        for verdict in verdicts:
            if not everything or verdict.status != "match":
                _print_verdict(verdict)
        if everything:
            _print_summary(verdicts)
    statuses += [int(strict) if verdict.status == "errata" else _EXIT_STATUS[verdict.status] for verdict in verdicts]
    return worst_status(statuses)


def _as_data(verdict: Verdict) -> dict[str, object]:
    return vars(verdict) | {"differences": [difference._asdict() for difference in verdict.differences]}


def _status(verdict: Verdict) -> str:
    status = click.style(verdict.status, fg=_COLOURS.get(verdict.status))
    return f"{status}, partly checked" if verdict.partly_checked else status


def _print_verdict(verdict: Verdict) -> None:
    say(f"{verdict.id + ' ' if verdict.id else ''}{verdict.game} {verdict.sequence}: {_status(verdict)}")
    if verdict.source:
        extent = f"Compared {verdict.compared:,} of {counted(verdict.available, 'term')} against {verdict.against}"
        print_wrapped(f"{extent}; engine: {verdict.method or 'none'}.", "  ")
    if differences := verdict.differences:
        is_cut = len(differences) > _DIFFERENCES_SHOWN
        say(f"  {counted(len(differences), 'difference')}{', beginning' if is_cut else ''}:")
        rows = [
            ["-" if cell is None else brief_number(cell) for cell in row] for row in differences[:_DIFFERENCES_SHOWN]
        ]
        print_table([("index", "reference", "computed"), *rows], ">>>", "    ")
    for note in verdict.notes:
        print_wrapped(note, "  ")


def _print_summary(verdicts: list[Verdict]) -> None:
    def game_of(verdict: Verdict) -> str:
        is_inferred = any(note.startswith("Inferred") for note in verdict.notes)
        return f"{verdict.game} *" if is_inferred else verdict.game

    rows = [
        (each.id or "", game_of(each), f"{each.compared:,}", f"{each.available:,}", _status(each)) for each in verdicts
    ]
    say()
    print_table([("entry", "game", "compared", "of", "status"), *rows], "<<>><")
    counts = ", ".join(f"{count} {status}" for status, count in Counter(each.status for each in verdicts).items())
    sources = " and ".join(sorted({each.source for each in verdicts if each.source}))
    remark(f"{sum(each.compared for each in verdicts):,} terms compared against {sources} references: {counts}.")
    remark("* The entry does not state its rule, which was inferred: see `seqgen list GAME`.")
