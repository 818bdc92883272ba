import copy
import json
import os
from pathlib import Path

import definitions
import pytest
from definitions import game_of, graphs, splitting_graphs
from hypothesis import given
from hypothesis import strategies as st

import seqgen
from seqgen import BadInput, CheckFailed
from seqgen.certificates import reading
from seqgen.certificates.checking import check_proof
from seqgen.certificates.reading import KINDS, proof_from
from seqgen.core import budget


def holds(certificate, game=None):
    try:
        return bool(check_proof(proof_from(certificate), game or seqgen.get_game(certificate["game"])))
    except CheckFailed:
        return False


@pytest.mark.parametrize(
    ("line", "outcome", "remoteness"),
    [
        ("tribulations 0", "P", 0),
        ("tribulations 106", "N", 9),
        ("tribulations 10^100", "N", 23),
        ("tribulations 5 --misere", "draw", None),
        ("epstein 10^30+7", "draw", None),
        ("wythoff 3,5", "P", 4),
        ("kayles 5 6 --misere", "N", 8),
        ("grundys-game 10", "P", 6),
    ],
)
def test_prove_and_check(cli, line, outcome, remoteness):
    assert cli(f"prove {line} -o proof.json").status == 0
    certificate = json.loads(Path("proof.json").read_text())
    assert (certificate["outcome"], certificate["remoteness"]) == (outcome, remoteness)
    assert Path("proof.json").stat().st_size < 50_000
    result = cli("check proof.json")
    assert (result.status, "holds" in result.out) == (0, True)


@given(graphs(), st.booleans())
def test_every_position_of_a_finite_graph_has_a_certificate(graph, misere):
    certificate = seqgen.prove(game_of(graph), limit=len(graph) - 1, misere=misere)
    expected = definitions.remoteness(graph, misere)
    assert [row[2] for row in certificate["table"]] == [None if expected[n] < 0 else expected[n] for n in sorted(graph)]
    assert holds(certificate, game_of(graph))


@given(splitting_graphs(), st.booleans())
def test_splitting_games(graph, misere):
    assert holds(seqgen.prove(game_of(graph), max(graph), 1, misere=misere), game_of(graph))


@given(graphs(), st.booleans(), st.data())
def test_no_forgery_proves_a_false_claim(graph, misere, data):
    """The forger has every fact of the same game with one position's moves changed."""
    node = data.draw(st.sampled_from(list(graph)))
    other = graph | {node: data.draw(st.lists(st.sampled_from(list(graph)), max_size=3))}
    truth = definitions.remoteness(graph, misere)
    for root in graph:
        forged = seqgen.prove(game_of(other), root, misere=misere)
        if holds(forged, game_of(graph)):
            assert forged["remoteness"] == (None if truth[root] < 0 else truth[root])


@pytest.mark.parametrize(
    ("game", "position"), [("tribulations", 106), ("tribulations", 4), ("epstein", 6), ("epstein", 92)]
)
def test_mutations_fail(game, position):
    good = seqgen.prove(game, position)
    claims = [("draw", None), *((outcome, moves) for outcome in "PN" for moves in range(20))]
    assert [claim for claim in claims if holds(good | dict(zip(("outcome", "remoteness"), claim, strict=True)))] == [
        (good["outcome"], good["remoteness"])
    ]
    assert not holds(good | {"position": position + 10**6})
    assert not holds(good | {"misere": True}) or good["outcome"] == "draw"
    for kind in KINDS:
        for index, row in enumerate(good[kind]):
            assert not holds(good | {kind: good[kind][:index] + good[kind][index + 1 :]})
            if len(row) == 3:
                bad = copy.deepcopy(good)
                bad[kind][index][2] += 1
                assert not holds(bad)


HEAD = {"format": "seqgen-certificate", "version": 1, "game": "tribulations", "misere": False}


@pytest.mark.parametrize(
    ("claim", "facts", "message"),
    [
        (
            (1, "N", 3),
            {"won": [[1, 3, 0]], "lost": [[0, 0]], "not_won": [[1, 3]]},
            "position 1: .*option 0 to be not_lost",
        ),
        (
            (2, "P", 2),
            {"won": [[1, 1, 0]], "lost": [[2, 2], [0, 0]], "not_lost": [[2, 2, 1]]},
            "position 2: .*option 3 to be won",
        ),
        (
            (4, "N", 1),
            {"won": [[4, 1, 0]], "lost": [[0, 0]], "not_won": [[4, 1]]},
            "position 4: the move to 0 is illegal",
        ),
        (
            (1, "N", 1),
            {"won": [[1, 1, 2], [3, 1, 0]], "lost": [[2, 2], [0, 0]], "not_won": [[1, 1]]},
            "position 1: .*option 2 to be lost",
        ),
        ((0, "draw", None), {"not_won": [[0, None]], "not_lost": [[0, None]]}, "position 0: it has no move"),
        ((-1, "P", 0), {"lost": [[-1, 0]]}, "position -1"),
        ((0, "P", 0), {"lost": [[0, 0], ["x", 0]]}, "position 'x': the move function raises"),
    ],
    ids=["too slow", "missing option", "illegal move", "circle", "false draw", "outside", "no position"],
)
def test_a_failure_names_the_position(cli, claim, facts, message):
    Path("proof.json").write_text(
        json.dumps(HEAD | dict(zip(("position", "outcome", "remoteness"), claim, strict=True)) | facts)
    )
    cli("check proof.json").refusal(1)
    with pytest.raises(CheckFailed, match=message):
        seqgen.check("proof.json")


GOOD = json.dumps(HEAD | {"position": 0, "outcome": "P", "remoteness": 0, "lost": [[0, 0]]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a certificate"),
        ("[" * 10**6, "nested too deeply"),
        (GOOD.replace('"position": 0', '"position": ' + "[" * 50 + "]" * 50), "nested too deeply"),
        (GOOD.replace('"position": 0', '"position": ' + "9" * 10**6), "digits"),
        (GOOD.replace('"position": 0', '"position": 0.5'), "malformed"),
        (GOOD.replace('"version": 1', '"version": 2'), "version"),
        (GOOD.replace("[[0, 0]]", "[[0, null]]"), "bound"),
        (GOOD.replace("[[0, 0]]", "[[0, Infinity]]"), "bound"),
        (GOOD.replace("[[0, 0]]", "[[0, 0, 0]]"), "length"),
        (GOOD.replace('"outcome"', '"outcome": "N", "outcome"'), "repeated"),
        (json.dumps(HEAD | dict.fromkeys(("position", "outcome", "remoteness")) | {"table": []}), "claims nothing"),
        (GOOD.replace("tribulations", "trap.py"), "unknown game"),
        (GOOD.replace("tribulations", "trap:game"), "unknown game"),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_no_certificate_is_refused(cli, text, cause):
    Path("trap.py").write_text("open('ran', 'w')")
    Path("proof.json").write_text(text)
    assert cause in cli("check proof.json").refusal()
    assert not os.path.exists("ran")


def test_limits(cli, monkeypatch):
    Path("proof.json").write_text(
        GOOD.replace("tribulations", "subtract-square").replace("[[0, 0]]", f'[[0, 0]], "won": [[{10**99}, 1, 0]]')
    )
    with pytest.raises(seqgen.Undecided, match="not checked"):
        seqgen.check("proof.json", budget=1000)
    cli("check proof.json --seconds 0.1").refusal(3)
    monkeypatch.setattr(budget, "DEFAULT_WORK", 10**4)
    assert "the budget ran out" in cli("check proof.json").refusal(3)
    monkeypatch.setattr(reading, "MOST_BYTES", 100)
    with pytest.raises(BadInput, match="larger than the limit"):
        seqgen.check("proof.json")


def test_no_proof_no_file(cli):
    cli("prove tribulations 10^100 --budget 20 -o proof.json").refusal(3)
    assert os.listdir() == []
