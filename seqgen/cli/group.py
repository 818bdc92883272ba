"""The top-level command, which loads a subcommand's module only when it is called."""

from importlib import import_module
from typing import Any

import click

import seqgen.api as _api  # noqa: F401
from seqgen.core.plugins import load_plugin
from seqgen.errors import unknown_name
from seqgen.version import __version__

COMMANDS = (
    "list",
    "run",
    "solve",
    "play",
    "census",
    "period",
    "verify",
    "identify",
    "export",
    "fetch",
    "cache",
    "prove",
    "check",
    "plot",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in COMMANDS:
            command: click.Command = import_module(f"seqgen.cli.{name}_command").command
            return command
        if ctx.resilient_parsing or name.startswith("-"):
            return None
        raise unknown_name("command", cmd_name, COMMANDS)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError as error:
            # Without its number, click does not turn this into exit status 1.
            raise BrokenPipeError from error


def _load_plugins(_context: click.Context, _option: click.Parameter, paths: tuple[str, ...]) -> tuple[str, ...]:
    for path in paths:
        load_plugin(path)
    return paths


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--plugin",
    "plugins",
    multiple=True,
    type=click.Path(),
    metavar="FILE.py",
    callback=_load_plugins,
    help="Load the games of a Python file. May be repeated.",
)
@click.version_option(__version__, prog_name="seqgen")
def seqgen(plugins: tuple[str, ...]) -> None:
    """Proved integer sequences from impartial games, checked against the OEIS.

    \b
    Examples:
      seqgen run tribulations --limit 1000
      seqgen verify --all
      seqgen --plugin my_game.py identify my-game

    Exit status: 0 done, 1 a difference or a failed check, 2 bad input, 3 undecided or no reference,
    130 interrupted.
    """
