"""The calls whose results are pinned, and how a result becomes plain data.

`python tests/release/calls.py`, with a release on the path, prints the record of that release.
"""

import contextlib
import dataclasses
import hashlib
import inspect
import io
import json
import os
import shlex
import sys
import tempfile
from pathlib import Path

import seqgen
from seqgen.cli import invoke

PLUGIN = Path(__file__).with_name("games.py")
FILES = {
    "kayles.txt": "0 0\n1 1\n2 2\n3 3\n4 1\n5 4\n6 3\n7 2\n",
    "wrong.csv": "n,a(n)\n0,0\n1,1\n2,2\n3,3\n4,9\n5,4\n",
    "tail.txt": "3 3\n4 1\n5 4\n6 3\n",
    "late.txt": "1 0\n2 1\n3 2\n4 3\n5 1\n6 4\n7 3\n",
    "losses.txt": "0, 2, 5, 7, 10, 12, 15, 17, 20, 22",
    "omits.txt": "0 0\n1 2\n2 7\n3 10\n4 12\n",
    "halving.txt": "1 0\n2 2\n3 6\n4 8\n",
}

HEAP_GAMES = """
tribulations epstein kayles grundys-game subtract-square subtract-prime subtraction:1,3,4 octal:0.137 mark:3
upmark divisor-game factor-replace prime-power-radical digit-deletions sum-from-product
halving cubes short-steps skittles squares divide compiled thirds
"""
HEAP_VIEWS = """
outcome remoteness suspense grundy p-positions n-positions draws exceptional remoteness:misere
p-positions:misere grundy:first remoteness:records grundy:where=2 remoteness:where=-1 grundy:shift=2
grundy:shift=-3 grundy:lead=9 grundy:lead=9:shift=2:plus=4 p-positions:shift=1:plus=1 n-positions:lead=0
grundy:shift=2:where=1 p-positions:records p-positions:shift=-2
"""
PAIR_VIEWS = """
grundy outcome remoteness p-positions grundy:rows grundy:antidiagonals grundy:row=2 grundy:column=1
grundy:diagonal p-positions:completion p-positions:coordinate=smaller p-positions:coordinate=2:shift=1
grundy:where=1:coordinate=larger grundy:row=1:first n-positions:row=3 grundy:records p-positions:misere
"""
WINDOWED_VIEWS = "outcome remoteness grundy p-positions grundy:where=1 grundy:shift=2 grundy:shift=-1 grundy:lead=7"
ENTRIES = sorted(entry.id for game in seqgen.list_games() for entry in game.entries if entry.id < "A900000")

OTHER_COMMANDS = """
run tribulations
run kayles --limit 8 --format bfile
run epstein --terms 4 --format csv
run epstein --start 5 --limit 60 --format csv
run wythoff --sequence p-positions --terms 4 --format csv
run wythoff --sequence p-positions --terms 4
run wythoff --sequence grundy:row=2 --start 3 --limit 9 --format bfile
run words --terms 4
run cells --sequence grundy --terms 9 --format json
run cells --terms 3 --format json
run odd --start 3 --limit 20
run odd --sequence grundy --start 5 --limit 15 --format json
run A900001 --limit 6 --format json
run A004481 --limit 9 --format bfile
run A006020 --start 4 --limit 9 --format json
run tribulations --start 10^30 --terms 3 --format json
run tribulations --start 1e12 --terms 5 --engine kernel --format json
run runaway --sequence remoteness --limit 9 --budget 999 --format json
run tribulations --limit 500 --budget 50 --format json
run tribulations --limit -1
run tribulations --start 5 --limit 4
run tribulations --sequence suspense --engine kernel
run epstein --start 5 --limit 99 --format bfile
run divisor-game --start 0
run nothing
run A000045
list --format json
list halve --format json
census epstein --limit 2000 --format json
census epstein --limit 300
census tribulations --sequence remoteness --limit 1e6 --format json
census tribulations --sequence suspense --start 50 --terms 100 --format json
census kayles --sequence grundy --limit 3000 --format json
census subtraction:2,5,6 --sequence grundy --start 7 --limit 1e6 --format json
census subtract-square --misere --limit 1e5 --jobs 2 --format json
census factor-replace --sequence grundy --limit 1e5 --format json
census wythoff --sequence grundy --terms 60 --format json
census words --terms 9 --format json
census cubes --limit 1e5 --format json
census squares --limit 1e5 --format json
census compiled --sequence remoteness --limit 1e4 --format json
census mark --limit 500 --checkpoint state --format json
census runaway --budget 500
census kayles --sequence p-positions
census mark --scheduler local
period kayles --format json
period kayles
period dawsons-chess --engine reference --format json
period subtraction:2,5,7 --format json
period short-steps --format json
period skittles --format json
period officers --limit 500 --format json
period tribulations
solve tribulations 4 --explain
solve factor-replace 2 4 7 11
solve epstein 2
solve tribulations 10^100 --budget 10 --format json
solve tribulations 3 5
solve tribulations -5
solve wythoff 3
verify A006019 --limit 400 --format json
verify A006019 --start 107 --limit 170 --strict --format json
verify A259963 --format json
verify A259963 --start 400 --limit 1000 --format json
verify A259963 --terms 13 --format json
verify A007814 --limit 500 --format json
verify A002187 --format json
verify A355556 --limit 6000 --format json
verify A171946 --limit 50 --format json
verify A004481 --limit 20 --format json
verify A006020 --start 500 --format json
verify A006019 --budget 3 --limit 500 --format json
verify epstein --terms 9 --format json
verify mark --misere --format json
verify --all --terms 5 --jobs 1 --format json
verify factor-replace A005240 --format json
verify skittles --against A002186 --format json
verify skittles --format json
verify kayles --against A002187 --sequence grundy --terms 9 --format json
verify kayles --bfile kayles.txt --format json
verify kayles --bfile wrong.csv --format json
verify kayles --bfile tail.txt --format json
verify kayles --bfile late.txt --format json
verify kayles --bfile kayles.txt --start 2 --limit 5 --format json
verify subtract-square --bfile losses.txt --format json
verify A030193 --bfile omits.txt --format json
verify halving --bfile halving.txt --format json
verify A005240
verify A000045
verify
identify 0,2,5,7,10,12 --format json
identify skittles --most 2 --format json
identify rook --most 1 --format json
identify mark --misere --most 2 --format json
export A006020 --limit 200
export A004481 --terms 30
export A171946 --terms 80
export kayles --limit 30 --offset 5 -o out.txt
export skittles --against A002186 --limit 120
export tribulations --limit 30 --certificate table.json
export kayles --against A002187 --sequence grundy --limit 99
export kayles -o kayles.txt --limit 3
export A006019 --limit 500 --budget 50
prove tribulations 106
prove epstein 6
prove kayles 3 4 --misere
prove wythoff --terms 6
prove epstein --start 3 --limit 9 -o table.json
check kayles.txt
fetch A000045
plot kayles -o out.jpg
"""
POSITIONS = {
    "tribulations": "0|106|10^18|5 --misere",
    "epstein": "342|10^30+7",
    "kayles": "7|5 7 11|10^40|7001|4 5 --misere",
    "grundys-game": "20|2000 3",
    "subtract-square": "34|40001",
    "subtraction:1,3,4": "9|10^100 5",
    "divisor-game": "96|10^100",
    "factor-replace": "360|10^30 12",
    "wythoff": "3,5|4,9|10^20,10^21|2,2 1,4",
    "two-heap-nim": "10^30,5",
    "halving": "12|1000 7",
    "short-steps": "30|10^30",
    "skittles": "12",
    "cubes": "100",
    "squares": "92",
    "divide": "720",
    "compiled": "5000",
    "thirds": "10|10^50",
    "rook": "3,4|50,70|10^20,10^21",
    "words": "ababa",
    "cells": "0,1,2,3,4",
}

COMMANDS = [
    *(
        f"run {game} --sequence {view} --limit 17 --format json"
        for game in HEAP_GAMES.split()[::2]
        for view in HEAP_VIEWS.split()
    ),
    *(f"run {game} --limit 40 --engine {engine}" for game in HEAP_GAMES.split() for engine in ("auto", "reference")),
    *(f"run subtract-square --sequence {view} --terms 5 --budget 9999 --format json" for view in HEAP_VIEWS.split()),
    *(
        f"run {game} --sequence {view} --start 7 --limit 20 --format json"
        for game in ("kayles", "upmark")
        for view in WINDOWED_VIEWS.split()
    ),
    *(
        f"run {game} --sequence {view} --terms 6 --budget 20000 --format json"
        for game in ("wythoff", "rook", "sorted-pairs", "three-heap-wythoff")
        for view in PAIR_VIEWS.split()
    ),
    *(f"run {entry} --terms 6 --format json" for entry in ENTRIES),
    *(f"solve {game} {each} --format json" for game, some in POSITIONS.items() for each in some.split("|")),
    *(f"solve {each} --explain --format json" for each in ("kayles 5", "epstein 6", "wythoff 2,3", "halving 3 4")),
    *OTHER_COMMANDS.strip().splitlines(),
]

EXPRESSIONS = """
run("tribulations", limit="10^1")
run(get_game("kayles"), sequence="p-positions", terms=1.0, misere=True)
run("epstein", sequence="remoteness", start=2, limit=9)
run("subtract-square", limit=20, engine="kernel", jobs=1)
run("runaway", sequence="remoteness", limit=9, budget=999)
[len(terms := run("kayles", limit=5)), list(terms), repr(terms)]
run("kayles", limit=3, terms=3)
run(Game("direct", lambda n: [n - 2] if n > 1 else [], "A rule.", 1), terms=4)
solve("kayles", 5, 7, explain=True)
solve("kayles", Sum(2, 3), "4")
solve("wythoff", [3, 4])
solve("tribulations", 10**100, budget=10).outcome
repr(solve("factor-replace", 2, 4, 7, 11))
[(board := play("kayles", 4)).options(), board.move(2, 1), board.position, board.solution(), board.moves_made]
[(board := play("tribulations", 4, misere=False)).options(1), board.move(7), board.undo(), board.position]
play("kayles", 4).move(1)
census("epstein", limit=1000)
census("wythoff", sequence="grundy", terms=10, engine="reference")
census("runaway", budget=99)
period("octal:0.77")
period("officers", limit=300)
verify("A266726")
[each.partly_checked for each in verify("wythoff", terms=5)]
verify("kayles", bfile="wrong.csv")[0].differences
[each.status for each in verify_all(terms=3, offline=True)]
identify([0, 1, 2, 3, 1, 4, 3], most=1)
export("A259963", "out.txt", terms=50)
prove("tribulations", 2)
[prove("epstein", limit=5, path="out.json")["table"], check("out.json")]
[axes.get_title() for axes in plot("wythoff", limit=3).axes]
plot("epstein", sequence="remoteness", limit=5).axes[0].get_ylabel()
fetch("A45", offline=True)
[cache_info().entries, cache_info().dumps, clear_cache()]
[[each.name, each.rule, each.aliases, each.first, each.sequence, each.entries] for each in list_games()]
[list(get_game("Octal:0.60")(4)), get_game("Epstein").name, list(get_game("halving")(0))]
[list(zip(range(7), pairs())), list(zip(range(5), tuples(3)))]
[Sum(1, Sum(2, 3)).parts, Sum(1, 2) == Sum(2, 1), Entry("A000001", "grundy", 0, 5, "guessed")]
[list(Octal("4", unequal=True).moves(6)), list(Subtraction([3, 1]).moves(5)), list(PutOrTake(lambda k: k * k).moves(5))]
[[kind.exit_status, issubclass(kind, ValueError)] for kind in (BadInput, Undecided, NoReference, CheckFailed)]
game("epstein")(lambda n: [])
""".strip().splitlines()

# These hold sentences for people, which may be reworded.
_WORDING = ("notes", "reason", "argument")


def plain(value):
    """A result as JSON data."""
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items() if key not in _WORDING}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value if value is None or isinstance(value, int | str) else str(value)


@contextlib.contextmanager
def _in_a_new_folder():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text)
        yield


def result_of_command(line):
    with _in_a_new_folder():
        with contextlib.redirect_stdout(out := io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            status = invoke(shlex.split(line))
        written = sorted(set(os.listdir()) - set(FILES) - {"state"})
        files = {name: hashlib.sha256(Path(name).read_bytes()).hexdigest()[:16] for name in written}
    text = "" if status == seqgen.BadInput.exit_status else out.getvalue()
    return {"status": status, "out": plain(json.loads(text)) if text and "--format json" in line else text} | files


def result_of_expression(source):
    with _in_a_new_folder():
        try:
            return plain(eval(source, {name: getattr(seqgen, name) for name in seqgen.__all__}))
        except seqgen.SeqgenError as error:
            return {"raises": next(kind.__name__ for kind in type(error).__mro__ if kind.__name__ in seqgen.__all__)}


def parameters_of(name):
    """Each parameter of a public function or class, as [name, kind, default]."""
    thing = getattr(seqgen, name)
    if not callable(thing) or (isinstance(thing, type) and issubclass(thing, Exception)):
        return []
    return [
        [each.name, each.kind.name, "required" if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(thing).parameters.values()
    ]


def main():
    os.environ.update(SEQGEN_OFFLINE="1", SEQGEN_CACHE_DIR=tempfile.mkdtemp())
    seqgen.load_plugin(PLUGIN)
    rows = [["command", line, result_of_command(line)] for line in COMMANDS]
    rows += [["expression", source, result_of_expression(source)] for source in EXPRESSIONS]
    rows += [["name", name, parameters_of(name)] for name in seqgen.__all__]
    sys.stdout.writelines(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)


if __name__ == "__main__":
    main()
