import sys

import click

from seqgen.api.solve.solving import MOST_OPTIONS_SHOWN, Solution, solve
from seqgen.cli import options
from seqgen.cli.output import print_json, print_table
from seqgen.cli.progress import progress
from seqgen.cli.wording import in_moves, move_text, position_text, value_text
from seqgen.core.registry import get_game
from seqgen.errors import BadInput, Undecided
from seqgen.support.numerals import counted, size_text
from seqgen.support.text import decoded

_MOST_INPUT_BYTES = 100_000_000


@click.command("solve", context_settings=options.NUMBERS_AS_ARGUMENTS)
@options.game_argument
@click.argument("positions", nargs=-1, required=True, metavar="POSITION...")
@click.option("--explain", is_flag=True, help="Also print the line of best play, and each option with its value.")
@options.misere
@options.budget
@options.format_option()
def command(game: str, positions: tuple[str, ...], explain: bool, misere: bool, budget: int | None, form: str) -> None:
    """Say who wins, how fast, and by which move.

    Several positions are a sum of games, 3,5 is one position with two heaps, and - reads positions from
    standard input.

    \b
    Examples:
      seqgen solve tribulations 4 --explain
      seqgen solve factor-replace 2 4 7 11
      seqgen solve wythoff 3,5
    """
    words = [word for each in options.without_options(positions) for word in (_piped(game) if each == "-" else [each])]
    with progress(f"solving {game}"):
        solution = solve(game, *words, misere=misere, budget=budget, explain=explain)
    if form == "json":
        data = _fields(solution, "outcome", "remoteness", "grundy", "best_move")
        if explain:
            listed = [_fields(option, "position", "outcome", "remoteness", "grundy") for option in solution.options]
            data |= {"line": solution.line, "options": listed}
        print_json(data)
    elif solution.outcome != "unknown":
        _print_result(solution)
        if explain:
            _print_explanation(solution)
    if solution.reason:
        raise Undecided(solution.reason)


def _piped(game: str) -> list[str]:
    commas_separate = get_game(game).space.has_numbers
    content = sys.stdin.buffer.read(_MOST_INPUT_BYTES + 1)
    if len(content) > _MOST_INPUT_BYTES:
        raise BadInput(f"standard input is larger than the limit of {size_text(_MOST_INPUT_BYTES)}")
    lines = (line.partition("#")[0] for line in decoded(content, "standard input").split("\n"))
    # Only a comma with a space after it separates: 1,000 must not be read as two heaps.
    return [word.rstrip(",") if commas_separate else word for line in lines for word in line.split()]


def _fields(solution: Solution, *names: str) -> dict[str, object]:
    return {name: getattr(solution, name) for name in names}


def _print_result(solution: Solution) -> None:
    click.echo(f"{position_text(solution.position)} is {value_text(solution)}.")
    move = None if solution.best_move is None else move_text(solution.position, solution.best_move)
    if solution.outcome == "draw":
        text = "Neither player can force a win" + (f"; {move} keeps the draw." if move else ".")
    elif solution.outcome == "N":
        text = f"The first player wins{in_moves(solution)}" + (f", by {move}." if move else ".")
    else:
        resistance = f"; {move} holds out longest." if move and solution.remoteness else "."
        text = f"The first player loses, and the second player wins{in_moves(solution)}{resistance}"
    click.secho(text, bold=True)


def _print_explanation(solution: Solution) -> None:
    line = [solution.position, *solution.line]
    if solution.line:
        is_whole = solution.remoteness == len(solution.line)
        length = counted(len(solution.line), "move") if is_whole else f"{counted(len(solution.line), 'move')} shown"
        click.echo(f"\nBest play ({length}):\n  " + " -> ".join(map(position_text, line)))
    if solution.options:
        click.echo()
        rows = [
            (
                move_text(solution.position, option.position),
                value_text(option),
                "best" * (option.position == solution.best_move),
            )
            for option in solution.options
        ]
        print_table([("option", "for the opponent, it is", ""), *rows], "<<<")
        if len(rows) == MOST_OPTIONS_SHOWN:
            click.echo(f"Only the first {MOST_OPTIONS_SHOWN} options are shown.")
