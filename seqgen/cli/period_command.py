from typing import Unpack

import click

from seqgen.api.period import DEFAULT_LIMIT, period
from seqgen.cli import options
from seqgen.cli.output import print_json, print_wrapped
from seqgen.cli.progress import progress
from seqgen.engines.jobs import Options
from seqgen.errors import Undecided


@click.command("period")
@options.game_argument
@options.number_option("--limit", f"The largest heap to compute. The default is {DEFAULT_LIMIT:,}.")
@options.engine
@options.format_option()
def command(game: str, form: str, **given: Unpack[Options]) -> None:
    """Prove the period of an octal or finite subtraction game.

    \b
    Examples:
      seqgen period kayles
      seqgen period octal:0.16 --limit 1e6
    """
    with progress(f"seeking a period of {game}"):
        found = period(game, **given)
    if form == "json":
        print_json({"period": found.period, "start": found.start, "proved": found.proved, "bound": found.bound})
    elif found.proved:
        click.secho(f"{found.game} has period {found.period}, from heap {found.start} on.", bold=True)
        print_wrapped(f"Proved from the heaps up to {found.bound}: {found.argument}")
    if not found.proved:
        raise Undecided(
            f"no period of {found.game} is proved by the heaps up to {found.bound:,}; --limit searches further"
        )
