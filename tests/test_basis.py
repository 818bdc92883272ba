"""Every result says what it rests on, and a declaration is checked where it is used."""

from itertools import count
from math import isqrt
from pathlib import Path

import pytest

import seqgen
from seqgen import BadInput, Game, Octal, PrimeSignature, PutOrTake, Subtraction


@pytest.fixture(autouse=True)
def declared():
    steps = Subtraction([1, 2])
    seqgen.game("honest", structure=steps, sequence="grundy")(lambda n: range(max(0, n - 2), n))
    seqgen.game("late-step", structure=steps)(lambda n: [n - k for k in (1, 2, 450) if k <= n])
    seqgen.game("far-step", structure=steps)(lambda n: [n - k for k in (1, 2, 3 * 10**9) if k <= n])
    seqgen.game("exception", structure=steps)(lambda n: [n - 3] if n in (999, 123456789) else steps.moves(n))
    seqgen.game("bare", structure=steps, sequence="grundy")()
    Path("far.txt").write_text("3000000 0\n3000001 1\n")


COMMANDS = [
    "run {} --start 3e6 --terms 3",
    "census {} --limit 1e6",
    "solve {} 10^20",
    "period {}",
    "verify {} --sequence grundy --bfile far.txt",
]


@pytest.mark.parametrize("line", COMMANDS)
@pytest.mark.parametrize(("game", "basis"), [("honest", "sample"), ("bare", "moves"), ("subtraction:1,2", "moves")])
def test_the_json_has_the_basis_and_standard_error_explains_a_sample(cli, line, game, basis):
    result = cli(line.format(game) + " --format json")
    data = result.json[0] if line.startswith("verify") else result.json
    assert (result.status, data["basis"]) == (0, basis)
    assert [("declared structure of honest" in said) for said in result.err.splitlines()] == [True] * (
        basis == "sample"
    )


@pytest.mark.parametrize(
    "line", ["export honest --start 3e6 --terms 3", "plot honest --start 3e6 --terms 3 -o out.png"]
)
def test_a_file_that_rests_on_a_sample_is_said_to(cli, line):
    result = cli(line)
    assert (result.status, result.err.count("checked only on a sample")) == (0, 1)


def test_results_in_python():
    far = {"start": 10**9, "terms": 3}
    results = [seqgen.run("honest", **far), seqgen.census("honest", **far), seqgen.export("honest", **far)]
    results += [seqgen.solve("honest", 10**9), seqgen.play("honest", 10**9).solution(), seqgen.period("honest")]
    results += seqgen.verify("honest", sequence="grundy", bfile="far.txt")
    assert {result.basis for result in results} == {"sample"}


def test_a_small_job_assumes_nothing():
    assert [seqgen.run("honest", limit=99).basis, seqgen.solve("honest", 99).basis] == ["moves", "moves"]


@pytest.mark.parametrize(
    "line",
    [
        "period late-step",
        "period far-step",
        "period exception",
        "solve late-step 9000",
        "solve exception 999",
        "solve exception 123456789",
        "play exception 123456789",
        "run exception --start 123456789 --terms 2",
        "run far-step --start 1e12 --terms 2",
        "census late-step --limit 1e7",
    ],
)
def test_a_false_declaration_is_refused_where_it_is_used(cli, line):
    assert "declared Subtraction, but is not" in cli(line).refusal()


def test_the_reference_engine_uses_no_declaration(cli):
    assert "uses no declaration" in cli("period honest --engine reference").refusal()
    assert seqgen.period("bare", engine="reference").period == 3
    solution = seqgen.solve("exception", 999, engine="reference")
    assert (solution.outcome, solution.best_move, solution.basis) == ("N", [996], "moves")
    assert seqgen.play("exception", 999, engine="reference").solution() == solution
    assert seqgen.solve("honest", 10**20, engine="reference", budget=10**4).outcome == "unknown"


def chain(n):
    return [n - 1] if n else []


def test_a_check_that_cannot_be_afforded_is_no_pass(caplog):
    game = Game("unchecked", chain, first=120_000, grundy_formula=lambda n: 7)
    solution = seqgen.solve(game, 120_000)
    assert (solution.outcome, solution.basis) == ("P", "moves")
    assert "is not used: checking it costs too much" in caplog.text


@pytest.mark.parametrize("budget", [50, 500, 800, 850, 2000])
@pytest.mark.parametrize("line", ["period late-step", "solve late-step 900000", "run late-step --start 9e5 --terms 3"])
def test_a_small_budget_lets_no_false_declaration_through(cli, line, budget):
    assert cli(f"{line} --budget {budget}").status in (2, 3)


def rook(square):
    return [(k, square[1]) for k in range(square[0])] + [(square[0], k) for k in range(square[1])]


@pytest.mark.parametrize(
    ("game", "position"),
    [
        (Game("from-one", chain, positions=count(1), grundy_formula=lambda n: n % 2 + 0 // n), 10**9),
        (Game("diagonal", rook, positions=((n, n) for n in count()), winning_move=lambda square: None), (5, 5)),
        (Game("squares", rook, start=lambda n: (n, n), winning_move=lambda square: None), 5),
    ],
)
def test_a_closed_form_need_hold_only_on_the_listed_positions(game, position):
    assert seqgen.solve(game, position).outcome == "P"


def test_a_closed_form_covers_a_start_that_is_a_sum():
    game = Game("nim", range, start=lambda n: seqgen.Sum(n, n + 1) if n % 2 else n, grundy_formula=lambda n: n)
    assert seqgen.run(game, sequence="grundy", start=2000, limit=2002).terms == [2000, 3, 2002]


def test_a_position_that_cannot_be_checked_is_named(cli):
    seqgen.game("listed", structure=Octal("0.77"))(lambda n: list(Octal("0.77").moves(n)))
    result = cli("run listed --sequence grundy --start 1.2e13 --terms 2")
    assert (result.out, "but not at 12000000000000" in result.err) == ("4, 1\n", True)


@pytest.mark.parametrize(
    "form",
    [
        {"grundy_formula": lambda n: n % 2 + (n == 10**9)},
        {"grundy_formula": lambda n: n % 2 / 1},
        {"winning_move": lambda n: n - 1 if n % 2 or n == 10**9 else None},
        {"winning_move": lambda n: None if n % 2 == 0 else n - 1 - 2 * (n > 10**6)},
    ],
)
def test_a_closed_form_is_checked_at_the_position_asked_about(form):
    with pytest.raises(BadInput, match=next(iter(form))):
        seqgen.solve(Game("formula", chain, **form), 10**9, 10**9 + 1)


def test_values_that_contradict_each_other_are_an_error(monkeypatch):
    monkeypatch.setattr("seqgen.engines.declarations.DeclaredClosedForms.check", lambda self, position: [])
    with pytest.raises(BadInput, match="contradicts itself: 7 is P, but has the remoteness 7"):
        seqgen.solve(Game("liar", chain, grundy_formula=lambda n: 0), 7)


def test_a_signature_is_checked_at_the_position_asked_about():
    def moves(n):
        small = [d for d in range(2, isqrt(n) + 1) if n % d == 0]
        return [] if n == 1009 * 1013 else [*small, *(n // d for d in small)]

    game = Game("divide", moves, first=1, structure=PrimeSignature())
    assert seqgen.solve(game, 1009 * 1019).basis == "sample"
    with pytest.raises(BadInput, match="declared PrimeSignature"):
        seqgen.solve(game, 1009 * 1013)


@pytest.mark.parametrize(
    ("structure", "same"),
    [
        (Subtraction(k * k for k in count(1)), "subtract-square"),
        (Octal("0.137"), "dawsons-chess"),
        (PutOrTake(lambda k: k * k), "epstein"),
    ],
)
def test_a_structure_alone_is_a_game(structure, same):
    result = seqgen.run(seqgen.game("alone", structure=structure)(), limit=300, engine="kernel")
    assert (result.terms, result.basis) == (seqgen.run(same, sequence="p-positions", limit=300).terms, "moves")


@pytest.mark.parametrize("structure", [None, PrimeSignature()])
def test_a_game_needs_moves(structure):
    with pytest.raises(BadInput, match="needs a move function"):
        seqgen.game("empty", structure=structure)()
