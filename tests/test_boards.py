"""Games with `start=`, `show=` and `canonical=`, and families of games."""

import json
import re
from pathlib import Path

import definitions
import pytest

import seqgen
from seqgen import BadInput, Game, Octal, Sum

SOURCE = """
    def bites(rows):
        '''Eat a square, with all below it and to its right, but never the corner.'''
        for at, length in enumerate(rows):
            for column in range(at == 0, length):
                yield rows[:at] + tuple(min(row, column) for row in rows[at:])

    def drawn(rows):
        return "\\n".join("#" * row for row in rows if row)

    game("chomp", first=1, start=lambda n: (n, n), show=drawn, sequence="grundy")(bites)

    def rooks(free):
        return [frozenset(cell for cell in free if cell[0] != x and cell[1] != y) for x, y in free]

    def board(n):
        return frozenset((x, y) for x in range(n) for y in range(n) if x + y != 2)

    def mirrored(free):
        return min(free, frozenset((y, x) for x, y in free), key=sorted)

    game("rooks", start=board, sequence="grundy")(rooks)
    game("mirrored", start=board, canonical=mirrored, show=lambda free: f"{len(free)} free", sequence="grundy")(rooks)
    game("by-size", start=board, canonical=lambda free: frozenset((0, k) for k in range(len(free))))(rooks)
    game("hopeless", first=2, start=lambda n: -n if n < 5 else n)(lambda n: [n + 1] if n > 0 else [])

    @family("take-at-most", sequence="grundy")
    def take_at_most(k, least=1):
        '''Take up to K.'''
        return lambda n: range(max(0, n - k), n - least + 1)

    @family("tall-chomp")
    def tall_chomp(height):
        return Game("", bites, first=1, start=lambda n: (n,) * height)
"""
# The value of two rows of n is floor((3n - 1) / 2).
CHOMP = [1, 2, 4, 5, 7, 8]


@pytest.fixture(autouse=True)
def boards(plugin):
    option = plugin(SOURCE)
    seqgen.load_plugin(option.split()[1])
    return option


def test_term_n_is_the_value_of_the_nth_start():
    game = seqgen.get_game("chomp")
    graph = {(top, bottom): list(game((top, bottom))) for top in range(1, 7) for bottom in range(top + 1)}
    result = seqgen.run(game, limit=6)
    assert (result.offset, result.terms) == (1, [definitions.grundy(graph)[n, n] for n in range(1, 7)])
    assert result.terms == CHOMP


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("run chomp --start 3 --limit 4 --format bfile", "3 4\n4 5\n"),
        ("run chomp --sequence n-positions --start 2 --terms 3", "2, 3, 4\n"),
        ("run chomp --sequence grundy:where=5 --terms 1", "4\n"),
        ("census chomp --sequence grundy --start 2 --limit 3 --format json", '"first": {"2": 2, "4": 3}'),
        ("solve chomp 2", "n = 2: (2,2) is N, remoteness 3, Grundy value 2.\n  ##\n  ##\n"),
        ("solve chomp 2 3 --format json", '"grundy": 6'),
        ("solve chomp 3,2 --position", "(3,2) is P"),
        ("solve chomp 1 2", "  #  +  ##\n  #     ##\n"),
        ("list chomp", "from n = 1: (1,1), (2,2)"),
        ("prove chomp 2", '"position": [2,2]'),
        ("prove chomp 2,1 --position", '"outcome": "P"'),
    ],
)
def test_commands(cli, line, expected):
    result = cli(line)
    assert (result.status, expected in result.out) == (0, True), result


def test_play(process, boards):
    result = process(f"play chomp 2 {boards}", "hint\n2,1\n1\n1\n")
    assert (result.status, result.err) == (0, "")
    for text in ("Position: (2,2)\n  ##\n  ##\n", "Hint: (2,2) -> (2,1) wins", "You win."):
        assert text in result.out


def test_a_long_position_is_only_drawn(cli, process, boards):
    solved = cli("solve mirrored 4 --explain").out
    played = process(f"play mirrored 3 {boards}", "hint\n1\n1\n1\n").out
    assert solved.startswith("n = 4 is ")
    assert ("13 free" in solved, "frozenset" in solved) == (True, False)
    assert re.search(r"Position:\n  6 free\n\n  \[1\] +\[2\].*\n  \d free +\d free", played)


def test_a_bfile_with_its_certificate_is_checked_by_n(cli):
    assert cli("export chomp --sequence remoteness --limit 4 -o b.txt --certificate proof.json").status == 0
    assert Path("b.txt").read_text() == "1 1\n2 3\n3 5\n4 7\n"
    assert json.loads(Path("proof.json").read_text())["table"][1] == [[2, 2], "N", 3]
    assert [cli(line).status for line in ("check proof.json --bfile b.txt", "verify chomp --bfile b.txt")] == [0, 0]
    Path("b.txt").write_text("1 1\n2 5\n")
    assert "at n = 2" in cli("check proof.json --bfile b.txt").refusal(1)


def test_a_checkpoint():
    for limit in (3, 6):
        counted = seqgen.census("chomp", sequence="grundy", limit=limit, checkpoint="state")
        assert counted.first == {str(value): n for n, value in enumerate(CHOMP[:limit], 1)}
    taller = Game("chomp", seqgen.get_game("chomp").moves, first=1, start=lambda n: (n, n, n))
    with pytest.raises(BadInput, match="have changed"):
        seqgen.census(taller, sequence="grundy", limit=7, checkpoint="state")


def test_plots():
    axes = seqgen.plot("chomp", limit=6).axes[0]
    assert axes.collections[0].get_offsets().tolist() == [[n, value] for n, value in enumerate(CHOMP, 1)]
    assert {text.get_text() for text in seqgen.plot("chomp", proof=1).axes[0].texts} == {"#\n#", "#"}
    assert "(2,1) is lost" in seqgen.plot("chomp", proof="2,1", position=True).axes[0].get_title()
    assert len(seqgen.plot("hopeless", sequence="remoteness", budget=99).axes[0].collections[0].get_offsets()) == 3


def test_messages_name_n(cli):
    result = cli("run hopeless --sequence outcome --limit 9 --budget 99 --format json")
    assert (result.json["terms"], result.json["undecided"], "n = 5 is undecided" in result.err) == ([0, 0, 0], 5, True)
    for line in ("census hopeless --limit 9", "prove hopeless --limit 9"):
        assert "n = 5 is undecided" in cli(f"{line} --budget 99").refusal(3)
    for line in ("solve chomp 0", "solve chomp 3,2"):
        assert "or use --position" in cli(line).refusal()


@pytest.mark.parametrize("sequence", ["grundy", "remoteness", "suspense", "outcome:misere"])
def test_symmetry_changes_no_value(sequence):
    plain, reduced = (seqgen.run(name, sequence=sequence, limit=5) for name in ("rooks", "mirrored"))
    assert (reduced.terms, reduced.basis, plain.basis) == (plain.terms, "sample", "moves")
    assert seqgen.run("mirrored", sequence=sequence, limit=3, engine="reference").basis == "moves"


def test_a_move_found_under_a_symmetry_is_a_real_move():
    game = seqgen.get_game("mirrored")
    solution = seqgen.solve(game, 4, explain=True)
    for (before,), (after,) in zip([solution.position, *solution.line], solution.line, strict=False):
        assert after in game(before)
    assert (len(solution.line), solution.basis) == (solution.remoteness, "sample")


@pytest.mark.parametrize("line", ["run by-size --limit 4", "solve by-size 4"])
def test_a_false_symmetry_is_refused(cli, line):
    assert "symmetric under canonical=, but is not" in cli(line).refusal()


def test_a_start_may_be_a_sum():
    game = Game("rows", Octal("0.77").moves, start=lambda n: Sum(n, n + 1))
    assert seqgen.run(game, sequence="grundy", limit=4).terms == [1, 3, 1, 2, 5]
    assert seqgen.solve(game, 3).position == [3, 4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"start": 5}, "start= must be a function"),
        ({"start": abs, "positions": [1]}, "not both"),
        ({"start": abs, "structure": Octal("0.7")}, "one heap"),
        ({"start": lambda n: 1 // (n - 2)}, "start= failed at 2: ZeroDivisionError"),
        ({"start": lambda n: {n}}, "unhashable"),
        ({"canonical": lambda n: None}, "must return a hashable position"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        seqgen.run(seqgen.game("bad", **arguments)(lambda position: []), limit=5)


def test_a_family(cli):
    assert seqgen.run("Take_At_Most:3", limit=5).terms == [0, 1, 2, 3, 0, 1]
    assert seqgen.run("take-at-most:3,2", limit=5).terms == [0, 0, 1, 1, 2, 0]
    assert seqgen.run("tall-chomp:2", sequence="grundy", limit=6).terms == CHOMP
    assert "take-at-most:K,LEAST" in cli("list").out
    assert seqgen.prove("take-at-most:1e1", 11, path="proof.json")["game"] == "take-at-most:10"
    assert seqgen.check("proof.json").claims == [(11, "P", 2)]


def test_a_family_of_structures():
    codes = seqgen.family("steps")(lambda *steps: seqgen.Subtraction(steps))
    found = seqgen.period(codes(1, 3, 4))
    assert (found.game, found.period, found.basis) == ("steps:1,3,4", 7, "moves")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("take-at-most", "name a member, like take-at-most:K"),
        ("take-at-most:", "missing a required argument"),
        ("take-at-most:1,2,3", "too many"),
        ("take-at-most:1.5", "not a whole number"),
        ("take-at-most:x", "TypeError"),
    ],
)
def test_a_bad_member(cli, name, cause):
    assert cause in cli(f"run {name}").refusal()


def test_a_family_cannot_take_the_name_of_another():
    with pytest.raises(BadInput, match="already used"):
        seqgen.family("octal")(lambda code: None)
