"""The arguments and options that commands share, with their shell completion."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

import click

from seqgen.core.registry import get_game, list_families, list_games
from seqgen.engines.jobs import ENGINES
from seqgen.errors import BadInput, SeqgenError
from seqgen.sequences.views import LISTS, TABLES, sequences_of
from seqgen.support.numerals import parse_number

F = TypeVar("F", bound=Callable[..., Any])
Decorator: TypeAlias = Callable[[Any], Any]
# A negative number is an argument, to be judged by the command, and not an unknown option.
NUMBERS_AS_ARGUMENTS = {"ignore_unknown_options": True}


def without_options(arguments: tuple[str, ...]) -> tuple[str, ...]:
    for argument in arguments:
        if argument.startswith("--"):
            raise BadInput(f"no such option: {argument}")
    return arguments


def complete_games(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    names = [name for game in list_games() for name in (game.name, *game.aliases)]
    return sorted(
        name
        for name in {*names, *(each.example_name for each in list_families() if each.example)}
        if name.startswith(typed.lower())
    )


def _targets(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    entries = [
        entry.id for game in list_games() for entry in game.entries if typed and entry.id.startswith(typed.upper())
    ]
    return complete_games(context, parameter, typed) + sorted(entries)


def _sequences(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    names = [*LISTS, *TABLES]
    with suppress(SeqgenError):
        named = context.params.get("target") or context.params.get("game") or next(iter(context.args), "")
        names = ["outcome", *sequences_of(get_game(named if isinstance(named, str) else ""))]
    if typed.partition(":")[0] in TABLES:
        names += [f"{table}:{step}" for table in TABLES for step in ("first", "records", "where=")]
    return sorted(name for name in names if name.startswith(typed.lower()))


def number_option(name: str, help: str, metavar: str = "N") -> Decorator:
    def read(context: click.Context, _parameter: click.Parameter, text: str | None) -> int | None:
        try:
            return None if text is None or context.resilient_parsing else parse_number(text)
        except BadInput as error:
            raise BadInput(f"{name}: {error}") from None

    return click.option(name, metavar=metavar, callback=read, help=help)


def format_option(*choices: str) -> Decorator:
    choices = choices or ("text", "json")
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(
        "--format", "form", type=kind, default=choices[0], show_default=True, help="How to print the result."
    )


def output_option(help: str, *, required: bool = False) -> Decorator:
    path = click.option("-o", "--output", "path", type=click.Path(), metavar="FILE", required=required, help=help)
    return together(path, click.option("--force", is_flag=True, help="Replace the file if it exists."))


def together(*decorators: Decorator) -> Decorator:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


game_argument = click.argument("game", shell_complete=complete_games)
target_argument = click.argument("target", shell_complete=_targets)
targets_argument = click.argument("targets", nargs=-1, metavar="[TARGET]...", shell_complete=_targets)
query_argument = click.argument("query", nargs=-1, required=True, metavar="TERMS|GAME", shell_complete=complete_games)
sequence = click.option(
    "--sequence", metavar="NAME", shell_complete=_sequences, help="Which sequence, such as p-positions or grundy:first."
)
misere = click.option("--misere", is_flag=True, help="The player who cannot move wins.")
budget = number_option("--budget", "How many options the solver may generate. The default grows with the job.")
limit = number_option("--limit", "The last position to cover: 1000, 1e6, 10^6 or 2**20.")
bounds = together(
    number_option("--start", "The first position to cover."),
    limit,
    number_option("--terms", "The first K terms, in place of --limit.", "K"),
)
engine = together(
    click.option(
        "--engine", type=click.Choice(ENGINES, case_sensitive=False), default="auto", help="All give the same answer."
    ),
    budget,
    number_option("--jobs", "Threads. The default is all cores."),
)
job = together(sequence, bounds, misere, engine)
offline = click.option("--offline", is_flag=True, help="Never use the network. SEQGEN_OFFLINE=1 does the same.")
refresh = click.option("--refresh", is_flag=True, help="Ask the OEIS again, even with a copy at hand.")
against = click.option("--against", metavar="A-NUMBER", help="The entry to hold the target against.")
bfile = click.option(
    "--bfile", type=click.Path(), metavar="FILE", help="Compare with this b-file, CSV file or list of terms."
)
