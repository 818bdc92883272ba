import os

import pytest

import seqgen

FIVE_LINES = """
    @game("my_game")
    def my_game(n):
        '''Take a square.'''
        return [n - k * k for k in range(1, n + 1) if k * k <= n]
"""


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("list", "Take a square."),
        ("list MY-GAME", "grundy"),
        ("run my-game --terms 4", "0, 2, 5, 7"),
        ("solve my-game 4 7", "4 -> 0"),
        ("census my-game --limit 10", "P"),
        ("verify my-game --against A014586 --limit 200", "grundy: match"),
        ("export my-game --limit 50", "my-game-p-positions.txt"),
        ("identify my-game", "A030193"),
        ("prove my-game 9", '"remoteness": 1'),
        ("plot my-game -o out.svg", "out.svg"),
    ],
)
def test_a_plugin_gets_every_command(cli, plugin, command, expected):
    result = cli(f"{plugin(FIVE_LINES)} {command}")
    assert result.status == 0
    assert expected in result.out + result.err


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1 / 0", "line 2: x = 1 / 0"),
        ("def broken(:", "SyntaxError"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("@game('Epstein')\ndef f(n): return []", "'epstein' is already used"),
        ("@game\ndef f(n): return []", "needs a name"),
        ("@game('A45')\ndef f(n): return []", "cannot name a game"),
        ("@game('g')\ndef f(n): yield [n]", "unhashable"),
        ("@game('g')\ndef f(n): yield Sum([n], 1)", "unhashable"),
        ("@game('g', positions=iter([1, 2, 3, 4, [1]]))\ndef f(n): return []", "unhashable"),
        ("@game('g')\ndef f(n): return n", "not iterable"),
        ("@game('g')\ndef f(n):\n    return [0] * (1 // (n - 3))", "at 3: ZeroDivisionError"),
        ("@game('g', positions=(1 // (3 - k) for k in range(9)))\ndef f(n): return []", "ZeroDivisionError"),
        ("@game('g', sequence='grundi')\ndef f(n): return []", "did you mean grundy"),
        ("@game('g', structure=Subtraction([1, 2]))\ndef f(n): return [n - 1] if n else []", "from 2, the move to 0"),
        ("@game('g', structure=Subtraction(iter([2, 1])))\ndef f(n): return [n - 2] if n > 1 else []", "increasing"),
        ("@game('g', structure=Octal('0.77'))\ndef f(n): return Octal('0.37').moves(n)", "declared Octal, but is not"),
        ("@game('g', structure=PutOrTake(lambda k: k))\ndef f(n): return [0] if n else []", "declared PutOrTake"),
        ("@game('g', first=1, structure=PrimeSignature())\ndef f(n): return range(1, n)", "declared PrimeSignature"),
    ],
)
def test_a_bad_plugin_gets_one_line_and_no_file(cli, plugin, source, cause):
    assert cause in cli(plugin(source) + " export g --terms 20 -o out.txt").refusal()
    assert os.listdir() == []


def test_the_option_may_follow_the_command(cli, plugin):
    option = plugin(FIVE_LINES)
    assert cli(f"solve my-game 4 {option} --format json").json["best_move"] == [0]
    assert option in cli(f"identify my-game {option} --most 1").out


def test_a_missing_plugin(cli):
    assert "cannot read the plugin nowhere.py" in cli("--plugin nowhere.py list").refusal()


def test_a_plugin_that_fails_registers_nothing(cli, plugin):
    cli(plugin("@game('half')\ndef f(n): return []\nraise KeyError") + " list").refusal()
    assert "unknown game" in cli("run half").refusal()


def test_a_declaration_that_fails_only_far_out_is_caught(cli, plugin):
    source = "@game('g', structure=Subtraction([1]))\ndef f(n): return [n - 1 - (n > 10**5)] if n else []"
    assert "declared Subtraction, but is not" in cli(plugin(source) + " census g --limit 1e6").refusal()


@pytest.mark.parametrize(
    ("source", "a_number"),
    [
        (
            "@game('g', structure=Octal('0.137'))\ndef f(n): return [Sum(0, o) for o in get_game('dawsons-chess')(n)]",
            "A002187",
        ),
        ("@game('g', structure=PutOrTake(lambda k: k * k))\ndef f(n): return get_game('epstein')(n)", "A005240"),
        (
            "@game('g', first=1, structure=PrimeSignature())\ndef f(n): return get_game('prime-power-radical')(n)",
            "A340780",
        ),
    ],
)
def test_verify_says_that_it_rechecked_a_declaration(cli, plugin, source, a_number):
    result = cli(plugin(source) + f" verify g --against {a_number} --engine kernel --format json")
    (verdict,) = result.json
    assert (result.status, verdict["status"]) == (0, "match")
    assert verdict["engine"] == "kernel"
    assert "rechecked on the reference solver" in " ".join(verdict["notes"])


@pytest.mark.parametrize("form", ["grundy_formula=lambda n: n % 3", "winning_move=lambda n: 0 if n % 2 else None"])
def test_a_wrong_closed_form_is_refused(cli, plugin, form):
    option = plugin(f"@game('g', {form})\ndef f(n): return [n - 1] if n else []")
    assert form.partition("=")[0] in cli(f"{option} solve g 10^50").refusal()
    assert cli(f"{option} run g --terms 3").out == "0, 2, 4\n"


def test_entry_points(process, tmp_path):
    (tmp_path / "extra_games.py").write_text("import seqgen\nseqgen.game('installed')(lambda n: range(n))")
    info = tmp_path / "extra_games-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extra-games\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[seqgen.games]\nextra = extra_games\n")
    result = process("run installed --sequence grundy --limit 3", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert result == (0, "0, 1, 2, 3\n", "")


def test_positions_of_any_kind(cli):
    seqgen.game("words", positions=("a" * length for length in range(99)))(lambda word: [word[2:]] if word else [])
    assert seqgen.run("words", terms=3).terms == ["", "aaa", "aaaa"]
    assert seqgen.census("words", terms=5).first == {"P": "", "N": "a"}
    assert cli("solve words abcde --format json").json["best_move"] == ["cde"]
    seqgen.game("odd", positions=range(1, 99, 2))(lambda n: [n - 4] if n > 4 else [])
    assert seqgen.run("odd", start=3, limit=12).terms == [3, 9, 11]
    assert len(seqgen.run("odd", sequence="grundy", terms=1000)) == 49
    assert cli("solve odd 4 --format json").json["outcome"] == "P"
