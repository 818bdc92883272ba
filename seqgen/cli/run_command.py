import sys
from collections.abc import Callable
from typing import Unpack

import click

from seqgen.cli import options
from seqgen.cli.output import as_json, remark
from seqgen.cli.progress import progress
from seqgen.core.blocks import Block
from seqgen.core.game import ENDLESS
from seqgen.core.positions import show
from seqgen.engines.jobs import Job, Options
from seqgen.errors import BadInput, Undecided
from seqgen.sequences.stream import SCREENFUL_POSITIONS, Stream
from seqgen.sequences.targets import resolve


@click.command("run")
@options.target_argument
@options.job
@options.format_option("terms", "bfile", "csv", "json")
def command(target: str, form: str, **given: Unpack[Options]) -> None:
    """Print the proved terms of a game's sequence, or of an A-number.

    With no bound it prints a screenful. Endless play is -1, or null in JSON. It never uses the network.

    \b
    Examples:
      seqgen run tribulations --limit 1000
      seqgen run subtraction:1,3,4 --sequence grundy:where=2 --terms 10
      seqgen run A004481 --terms 20 --format bfile
    """
    job = Job.of(given)
    resolved = resolve(target, job)
    failure, count = None, 0
    with progress(str(resolved)) as bar:
        stream = Stream(resolved, job)
        opening, text_of = _layout(stream, form)
        try:
            for block in stream:
                if sys.stdout.isatty():
                    # Terms that scroll by are progress enough, and a bar would overwrite them.
                    bar.close()
                sys.stdout.write((opening if not count else "") + text_of(block, count))
                sys.stdout.flush()
                count += len(block)
        except Undecided as error:
            failure = error
    closing = (
        f'], "undecided": {as_json(failure and failure.position)}}}\n' if form == "json" else "\n" * (form == "terms")
    )
    click.echo((opening if not count else "") + closing, nl=False)
    for note in resolved.notes:
        remark(note)
    if failure:
        raise failure
    if not job.is_bounded and not resolved.view.is_table and count < (stream.most_terms or 0):
        remark(f"Only the first {SCREENFUL_POSITIONS:,} positions were read; --limit or --terms reads further.")
    elif not count:
        remark("No term lies in this range.")


def _layout(stream: Stream, form: str) -> tuple[str, Callable[[Block, int], str]]:
    """What comes before the first term, and the text of a block that follows so many terms."""
    view, offset = stream.view, stream.offset
    gives_numbers = view.gives_numbers(stream.game)
    if form == "bfile" and (offset is None or not gives_numbers):
        raise BadInput(
            "a list cut by --start has no b-file" if offset is None else "a b-file holds numbers; add :coordinate=..."
        )

    def joined(block: Block, count: int) -> str:
        return ", " * bool(count) + ", ".join(map(str if gives_numbers else show, block.as_list()))

    def in_json(block: Block, count: int) -> str:
        terms = [
            None if term == ENDLESS and view.is_table and not view.has("plus") else term for term in block.as_list()
        ]
        return ", " * bool(count) + as_json(terms)[1:-1]

    def in_lines(block: Block, count: int) -> str:
        if offset is not None and gives_numbers:
            return block.lines(offset + count, "," if form == "csv" else " ").decode()
        cells = (str(term) if gives_numbers else '"' + show(term).replace('"', '""') + '"' for term in block.as_list())
        return "".join(f"{'' if offset is None else offset + at},{cell}\n" for at, cell in enumerate(cells, count))

    return {
        "terms": ("", joined),
        "json": (f'{{"offset": {as_json(offset)}, "terms": [', in_json),
        "csv": ("n,a(n)\n", in_lines),
        "bfile": ("", in_lines),
    }[form]
