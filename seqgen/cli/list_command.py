import shutil
import sys

import click

from seqgen.cli import options
from seqgen.cli.output import print_json, print_table, print_wrapped
from seqgen.core.game import Game
from seqgen.core.positions import brief
from seqgen.core.registry import get_game, list_families, list_games
from seqgen.sequences.targets import Target
from seqgen.sequences.views import sequences_of
from seqgen.support.numerals import clip


@click.command("list")
@click.argument("game", required=False, shell_complete=options.complete_games)
@options.format_option()
def command(game: str | None, form: str) -> None:
    """List the games, or show one with its sequences and entries.

    \b
    Examples:
      seqgen list
      seqgen list wythoff
    """
    games = [get_game(game)] if game else list_games()
    if form == "json":
        print_json([_described(each) for each in games])
    elif game:
        _show_one(games[0])
    else:
        _show_all(games)


def _described(game: Game) -> dict[str, object]:
    entries = [entry.id for entry in game.entries]
    return {
        "name": game.name,
        "entries": entries,
        "rule": game.rule,
        "aliases": game.aliases,
        "sequences": sequences_of(game),
    }


def _show_all(games: list[Game]) -> None:
    """A family takes one line, however many of its members have entries."""
    rows = [(game.name, game.rule, game.entries) for game in games if ":" not in game.name]
    for family in list_families():
        name = family.name
        entries = tuple(entry for game in games if game.name.startswith(f"{name}:") for entry in game.entries)
        rows.append((f"{name}:{family.parameters}", family.rule, entries))
    room = shutil.get_terminal_size().columns - max(len(row[0]) for row in rows) - 17 if sys.stdout.isatty() else 200
    table = [("game", "entries", "rule")]
    for name, rule, entries in sorted(rows, key=lambda row: row[0]):
        more = f" +{len(entries) - 1}" if len(entries) > 1 else ""
        table.append((name, entries[0].id + more if entries else "", clip(rule, max(20, room))))
    print_table(table, "<<<")
    click.echo()
    print_wrapped("Also: " + ", ".join(f"{alias} is {game.name}" for game in games for alias in game.aliases) + ".")
    print_wrapped("`seqgen list GAME` shows a game's whole rule, its sequences and its entries.")


def _show_one(game: Game) -> None:
    click.secho(game.name + "".join(f", also {alias}" for alias in game.aliases), bold=True)
    print_wrapped(game.rule or "(The move function has no docstring.)", "  ")
    first = [brief(position) for position, _ in zip(iter(game.space), range(4), strict=False)]
    print_wrapped(f"Positions: {', '.join(first)}...", "  ")
    names = dict.fromkeys([game.sequence, *sequences_of(game)])
    print_wrapped(f"Sequences: {', '.join(names)} (the first is the default).", "  ")
    if game.entries:
        click.echo()
        rows = [(entry.id, str(entry.offset), entry.view) for entry in game.entries]
        print_table([("entry", "offset", "sequence"), *rows], "<><", "  ")
    for entry in game.entries:
        for note in Target.of_entry(game, entry).notes:
            print_wrapped(f"{entry.id}: {note}", "  ")
