"""Threads, interrupts, closed streams, long numbers and odd text."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

import seqgen
from seqgen import BadInput, Game, Subtraction
from seqgen.support.replay import Replay, Restartable


def test_every_function_on_threads_in_a_fresh_process():
    script = """if True:
        import itertools, sys, seqgen
        from concurrent.futures import ThreadPoolExecutor
        sys.setswitchinterval(1e-5)
        listed = seqgen.game("listed", positions=(n * n for n in itertools.count()))(lambda n: [n // 3] if n else [])
        def work(_):
            return repr([
                seqgen.run("subtract-prime", limit=300).terms,
                seqgen.census("subtract-practical", limit=300),
                seqgen.run(listed, terms=200).terms,
                seqgen.solve("factor-replace", 10**24 + 1),
                seqgen.period("subtraction:2,5"),
                seqgen.verify("A019509"),
                seqgen.prove("subtract-fibonacci", 30),
            ])
        print(len({*ThreadPoolExecutor(4).map(work, range(8)), work(0)}), sys.get_int_max_str_digits())
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("1 4300\n", "")


def test_plots_on_threads():
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda n: seqgen.plot("epstein", f"{n}.png", sequence="outcome", limit=99), range(3)))
    assert len({Path(f"{n}.png").read_bytes() for n in range(3)}) == 1


def test_a_ctrl_c_inside_a_users_generator_leaves_it_usable():
    def squares():
        for k in count(1):
            if k == 9:
                signal.raise_signal(signal.SIGINT)
            yield k * k

    game = seqgen.game("squares", structure=Subtraction(squares()))()
    with pytest.raises(KeyboardInterrupt):
        seqgen.run(game, limit=200)
    assert seqgen.run(game, limit=200).terms == seqgen.run("subtract-square", sequence="p-positions", limit=200).terms


def test_a_source_that_was_cut_off_begins_again_or_says_so():
    interrupts = [KeyboardInterrupt, KeyboardInterrupt]

    def numbers():
        yield from range(3)
        if interrupts:
            raise interrupts.pop()
        yield 3

    restartable, single_pass = Replay(Restartable(numbers)), Replay(numbers())
    for each in (restartable, single_pass):
        with pytest.raises(KeyboardInterrupt):
            list(each)
    assert list(restartable) == [0, 1, 2, 3]
    with pytest.raises(BadInput, match="interrupted"):
        list(single_pass)


@pytest.mark.parametrize("module", ["click", "seqgen.api", "numpy"])
def test_a_ctrl_c_during_an_import(module):
    """An extension module that is interrupted reports an ImportError."""
    script = f"""if True:
        import signal, sys
        class Finder:
            def find_spec(name, *_):
                if name == {module!r}:
                    try:
                        signal.raise_signal(signal.SIGINT)
                    except KeyboardInterrupt:
                        raise ImportError(name) from None
        sys.meta_path.insert(0, Finder)
        sys.argv[1:] = ["run", "kayles", "--engine", "kernel"]
        from seqgen.cli import main
        main()
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("verify kayles --bfile wrong.txt", 1),
        ("verify A259963 --strict --format json", 1),
        ("solve tribulations 10^99 --budget 9 --format json", 3),
        ("period officers --limit 99 --format json", 3),
        ("run tribulations --budget 1 --start 99 --format json", 3),
        ("list", 0),
    ],
)
def test_a_reader_who_leaves_changes_no_status(spawn, line, status):
    Path("wrong.txt").write_text("0 0\n1 7\n")
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn(line, stdout=writer, stderr=writer)
    os.close(writer)
    assert process.wait() == status


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("run kayles >&-", 2, "standard output is closed"),
        ("solve kayles - <&-", 2, "standard input is closed"),
        ("play kayles 3 <&-", 2, "standard input is closed"),
        ("export kayles --limit 3 >&- <&-", 0, "Wrote"),
        ("census kayles --limit 3 2>&-", 0, ""),
        ("run nothing 2>&-", 2, ""),
    ],
)
def test_a_closed_stream(line, status, said):
    result = subprocess.run(f"{sys.executable} -m seqgen {line}", shell=True, capture_output=True, text=True)
    assert (result.returncode, said in result.stderr, len(result.stderr.splitlines())) == (status, True, bool(said))


def test_json_is_whole_when_a_run_fails_midway(cli):
    seqgen.game("breaks")(lambda n: [0] * (n and 1 // (n - 40) + 1))
    result = cli("run breaks --sequence outcome --limit 99 --format json")
    assert (result.status, len(result.json["terms"]), "ZeroDivisionError" in result.json["error"]) == (2, 32, True)


def test_numbers_of_over_4300_digits():
    huge = 10**5000
    game = Game("quick", lambda n: [0] if str(n) != "0" else [])
    window = {"sequence": "remoteness", "start": huge, "terms": 2}
    results = [seqgen.run(game, **window), seqgen.census(game, checkpoint="state", **window), seqgen.solve(game, huge)]
    results += [seqgen.export(game, "out.txt", **window), seqgen.play(game, huge), seqgen.prove(game, huge, path="p")]
    assert all("0" * 7 in repr(result) for result in results[1:5])
    assert (results[0].terms, Path("out.txt").stat().st_size) == ([1, 1], 2 * 5004)
    assert seqgen.verify(game, bfile="out.txt", sequence="remoteness")[0].status == "match"
    assert seqgen.run(f"subtraction:1,{'9' * 5000}", limit=2).terms == [0, 1, 0]
    assert sys.get_int_max_str_digits() == 4300


@pytest.mark.parametrize("function", [seqgen.run, seqgen.census, seqgen.verify, seqgen.identify, seqgen.period])
def test_a_bare_function_is_no_game(function):
    with pytest.raises(BadInput, match="make one with game"):
        function(lambda n: [])


@pytest.mark.parametrize("name", ["$x^$.txt", "caf\udce9.txt"])
def test_a_file_name_is_only_text(cli, name):
    Path(name).write_text("0 0\n1 7\n")
    figure = seqgen.plot("kayles", "out.png", bfile=name, sequence="grundy")
    assert figure.axes[0].get_title().startswith(name[:3])
    result = subprocess.run([sys.executable, "-m", "seqgen", "verify", "kayles", "--bfile", name], capture_output=True)
    assert (result.returncode, b"Traceback" in result.stderr) == (1, False)


def test_a_position_is_only_text(cli):
    words = ["$x^$", "\x1b[31mred\x07"]
    seqgen.game("words", positions=words, show=lambda word: word)(lambda word: [])
    assert cli("plot words --proof $x^$ -o out.png").status == 0
    for line in (
        "run words",
        "run words --format csv",
        "census words --start 1",
        "list words",
        f"solve words {words[1]}",
    ):
        result = cli(line)
        assert (result.out + result.err).replace("\n", "").isprintable()
    assert json.loads(cli("run words --format json").out)["terms"] == words
