import numpy as np
import pytest

import seqgen


@pytest.mark.parametrize(
    ("game", "sequence", "options", "offset", "terms"),
    [
        ("kayles", "grundy", {"start": 3, "limit": 6}, 3, [3, 1, 4, 3]),
        ("kayles", "grundy:where=3", {"limit": 13}, 1, [3, 6]),
        ("kayles", "grundy:first", {"limit": 14}, 0, [0, 1, 2, 3, 5]),
        ("kayles", "grundy:records", {"limit": 15}, 1, [0, 1, 2, 3, 5, 11, 15]),
        ("kayles", "grundy:shift=2", {"terms": 3}, 0, [2, 3, 1]),
        ("kayles", "grundy:shift=-1", {"terms": 3}, 1, [0, 1, 2]),
        ("kayles", "grundy:lead=9", {"terms": 3}, -1, [9, 0, 1]),
        ("kayles", "grundy:plus=1:where=4", {"terms": 2}, 1, [3, 6]),
        ("subtract-square", "p-positions:shift=1:plus=1", {"terms": 3}, 1, [3, 6, 8]),
        ("subtract-square", "p-positions", {"start": 3, "limit": 10}, None, [5, 7, 10]),
        ("epstein", "remoteness:records", {"limit": 11}, 1, [0, 1, 5, 11]),
        ("two-heap-nim", "grundy", {"terms": 6}, 0, [0, 1, 1, 2, 0, 2]),
        ("two-heap-nim", "grundy:rows", {"terms": 6}, 0, [0, 1, 0, 2, 3, 0]),
        ("two-heap-nim", "grundy:row=2", {"start": 1, "limit": 3}, 1, [3, 0, 1]),
        ("two-heap-nim", "grundy:column=1:where=4", {"terms": 1}, 1, [5]),
        ("wythoff", "grundy:diagonal:records", {"limit": 5}, 1, [0, 1, 3, 4, 5]),
        ("wythoff", "p-positions", {"terms": 3}, 1, [(0, 0), (1, 2), (2, 1)]),
        ("wythoff", "p-positions:coordinate=2", {"terms": 4}, 1, [0, 2, 1, 5]),
        ("wythoff", "grundy:where=0:coordinate=larger", {"terms": 3}, 1, [0, 2, 5]),
        ("wythoff", "p-positions:completion", {"terms": 5}, 0, [0, 2, 1, 5, 7]),
        ("mark:3", "p-positions", {"limit": 12}, 1, [0, 3, 6, 12]),
        ("A006020", None, {"limit": 3}, 1, [3, 2, 1]),
        ("A004481", None, {"limit": 3}, 0, [0, 1, 1, 2]),
        ("https://oeis.org/A171948", None, {"terms": 3}, 1, [0, 1, 2]),
    ],
)
def test_views(game, sequence, options, offset, terms):
    result = seqgen.run(game, sequence=sequence, **options)
    assert (result.offset, result.terms, result.undecided) == (offset, terms, None)


@pytest.mark.parametrize("sequence", ["grundy:first", "grundy:records", "grundy:where=7:shift=3", "n-positions:plus=2"])
def test_views_are_the_same_on_a_kernels_arrays(sequence):
    kernel, reference = (
        seqgen.run("subtract-square", sequence=sequence, limit=3000, engine=each) for each in ("kernel", "reference")
    )
    assert kernel.terms == reference.terms != []


def test_a_search_goes_on_when_the_kernel_takes_over():
    result = seqgen.run("tribulations", sequence="p-positions", terms=37216)
    assert result.engine == "kernel"
    assert result.terms == seqgen.run("tribulations", sequence="p-positions", limit=10**5).terms


@pytest.mark.parametrize(
    ("line", "out"),
    [
        ("epstein --sequence remoteness --limit 2", "0, 1, -1\n"),
        (
            "epstein --sequence remoteness --limit 2 --format json",
            '{"offset": 0, "terms": [0, 1, null], "undecided": null, "basis": "moves"}\n',
        ),
        ("epstein --terms 2 --format bfile", "1 0\n2 5\n"),
        ("epstein --terms 2 --format csv", "n,a(n)\n1,0\n2,5\n"),
        ("wythoff --sequence p-positions --terms 2", "(0,0), (1,2)\n"),
        ("wythoff --sequence p-positions --terms 2 --format csv", 'n,a(n)\n1,"(0,0)"\n2,"(1,2)"\n'),
        ("Put_Or_Take_Square --sequence N_Positions --limit 2**2", "1, 4\n"),
    ],
)
def test_formats(cli, line, out):
    assert cli(f"run {line}") == (0, out, "")


def test_a_conventional_term_is_shown_as_such(cli):
    assert "by convention" in cli("run A171946 --terms 3").err


def test_no_bound_gives_a_screenful_even_of_an_empty_list():
    assert len(seqgen.run("tribulations")) == 100
    empty = seqgen.run("tribulations", sequence="draws")
    assert (empty.terms, empty.undecided) == ([], None)


def test_terms_convert_to_numpy_exactly():
    assert np.asarray(seqgen.run("tribulations", limit=4)).tolist() == [0, 1, 2, 1, 6]
    wide = seqgen.run("tribulations", sequence="n-positions", start=2**63 - 9, limit=2**63 + 9)
    assert np.asarray(wide).tolist() == wide.terms
