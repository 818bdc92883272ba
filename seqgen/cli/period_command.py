from typing import Any

import click

from seqgen.api.period import DEFAULT_LIMIT, period
from seqgen.cli import options
from seqgen.cli.output import print_json, print_wrapped, say
from seqgen.cli.progress import progress
from seqgen.errors import Undecided


@click.command("period")
@options.game_argument
@options.number_option("--limit", f"The largest heap to compute. The default is {DEFAULT_LIMIT:,}.")
@options.engine
@options.format_option()
def command(game: str, form: str, **given: Any) -> None:
    """Prove the period of an octal or finite subtraction game.

    \b
    Examples:
      seqgen period kayles
      seqgen period octal:0.16 --limit 1e6
    """
    with progress(f"seeking a period of {game}", given["seconds"]):
        found = period(game, **given)
    if form == "json":
        print_json({name: getattr(found, name) for name in ("period", "start", "proved", "bound", "basis")})
    elif found.proved:
        say(f"{found.game} has period {found.period}, from heap {found.start} on.", bold=True)
        proviso = ", if its declared structure is true" if found.basis == "sample" else ""
        print_wrapped(f"Proved from the heaps up to {found.bound}{proviso}: {found.argument}")
    if not found.proved:
        raise Undecided(f"{found.game}: {found.argument[0].lower()}{found.argument[1:-1]}")
