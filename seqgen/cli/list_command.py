import shutil
import sys

import click

from seqgen.api.list import Description, describe, describe_all, families
from seqgen.cli import options
from seqgen.cli.output import print_json, print_table, print_wrapped, say
from seqgen.cli.streams import is_terminal
from seqgen.core.game import Game
from seqgen.core.positions import brief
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
    described = [describe(game)] if game else describe_all()
    if form == "json":
        print_json(list(map(_as_data, described)))
    elif game:
        _show_one(described[0])
    else:
        _show_all([each.game for each in described])


def _as_data(described: Description) -> dict[str, object]:
    game = described.game
    entries = [entry.id for entry in game.entries]
    return {
        "name": game.name,
        "entries": entries,
        "rule": game.rule,
        "aliases": game.aliases,
        "sequences": described.sequences,
    }


def _show_all(games: list[Game]) -> None:
    """A family takes one line, however many of its members have entries."""
    rows = [(game.name, game.rule, game.entries) for game in games if ":" not in game.name]
    for family in families():
        name = family.name
        entries = tuple(entry for game in games if game.name.startswith(f"{name}:") for entry in game.entries)
        rows.append((f"{name}:{family.parameters}", family.rule, entries))
    room = (
        shutil.get_terminal_size().columns - max(len(row[0]) for row in rows) - 17 if is_terminal(sys.stdout) else 200
    )
    table = [("game", "entries", "rule")]
    for name, rule, entries in sorted(rows, key=lambda row: row[0]):
        more = f" +{len(entries) - 1}" if len(entries) > 1 else ""
        table.append((name, entries[0].id + more if entries else "", clip(rule, max(20, room))))
    print_table(table, "<<<")
    say()
    print_wrapped("Also: " + ", ".join(f"{alias} is {game.name}" for game in games for alias in game.aliases) + ".")
    print_wrapped("`seqgen list GAME` shows a game's whole rule, its sequences and its entries.")


def _show_one(described: Description) -> None:
    game = described.game
    say(game.name + "".join(f", also {alias}" for alias in game.aliases), bold=True)
    print_wrapped(game.rule or "(The move function has no docstring.)", "  ")
    heading = "Positions" if game.start is None else f"Starting positions, from n = {game.first}"
    print_wrapped(f"{heading}: {', '.join(map(brief, described.first_positions))}...", "  ")
    names = dict.fromkeys([game.sequence, *described.sequences])
    print_wrapped(f"Sequences: {', '.join(names)} (the first is the default).", "  ")
    if game.entries:
        say()
        rows = [(entry.id, str(entry.offset), entry.view) for entry in game.entries]
        print_table([("entry", "offset", "sequence"), *rows], "<><", "  ")
    for a_number, note in described.notes:
        print_wrapped(f"{a_number}: {note}", "  ")
