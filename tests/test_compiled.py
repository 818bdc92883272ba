import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seqgen
from seqgen.compiler import guarded

GAME = """
    from math import isqrt
    STEPS = (1, 3)

    def square_below(n):
        return isqrt(n) ** 2

    @game("mine", first=2, compile=True)
    def mine(n: int):
        '''A rule.'''
        for step in STEPS:
            if n - step >= 0:
                yield n - step
        if n > 1:
            half = n
            half //= 2
            yield from [half, n - square_below(n)]
"""


@pytest.mark.parametrize("sequence", ["grundy", "remoteness", "outcome", "remoteness:misere", "outcome:misere"])
def test_compiled_moves_agree_with_the_reference_solver(cli, plugin, sequence):
    line = plugin(GAME) + f" run mine --sequence {sequence} --start 100 --limit 5000"
    compiled = cli(line)
    assert (compiled.status, compiled.err) == (0, "")
    assert compiled.out == cli(line + " --engine reference").out
    assert seqgen.run("mine", sequence=sequence, limit=50).engine == "kernel"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("[n - 1, (n * 2**40 * 2**15) % n] if n else []", "OverflowError"),
        ("[n - 1, (1 << n) % n] if n else []", "OverflowError"),
        ("[n - 1, int(n / 3)] if n else []", "floats"),
        ("[n - len(str(n))] if n else []", "calls str"),
        ("[Sum(a, n - a) for a in range(1, n)]", "calls Sum"),
        ("[n + 1] if n % 100 == 70 else [n - 2] if n > 1 else []", "70 -> 71"),
        ("n.bit_length() * [0]", "calls n.bit_length"),
        ("[n - 1] * 2 if n else []", "numba cannot compile"),
    ],
)
def test_what_cannot_be_compiled_exactly_falls_back_with_a_note(cli, plugin, body, reason):
    line = (
        plugin(f"@game('mine', compile=True)\ndef mine(n):\n    return {body}")
        + " run mine --sequence grundy --limit 400"
    )
    result = cli(line)
    assert (result.status, result.out) == (0, cli(line + " --engine reference").out)
    assert "falls back to Python" in result.err
    assert reason in result.err


@pytest.mark.parametrize(
    "body", ["[n - k for k in (1, 4) if k <= n] + ([n // 3] if n else [])", "(n - 2**k for k in range(9) if 2**k <= n)"]
)
def test_returned_options_are_compiled_too(cli, plugin, body):
    line = plugin(f"@game('mine', compile=True)\ndef mine(n):\n    return {body}") + " run mine --limit 400"
    assert cli(line) == (0, cli(line + " --engine reference").out, "")


def test_a_division_by_zero_is_the_plugins_error(cli, plugin):
    option = plugin("@game('mine', compile=True)\ndef mine(n):\n    if n:\n        yield 0 // (n - 777)")
    result = cli(option + " census mine --limit 9999")
    assert (result.status, result.out, "at 777: ZeroDivisionError" in result.err) == (2, "", True)


def test_an_edited_constant_is_not_served_from_the_cache(cli, plugin):
    source = "import os\nSTEP = int(os.environ['STEP'])\n"
    source += "@game('mine', compile=True)\ndef mine(n):\n    if n >= STEP:\n        yield n - STEP"
    option = plugin(source)
    for step in (1, 3):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("STEP", str(step))
            patch.setattr(seqgen.core.registry, "_games", {})
            patch.setattr(seqgen.core.registry, "_loaded", set())
            assert cli(f"{option} run mine --sequence remoteness --limit 6 --format json").json["terms"] == [
                n // step for n in range(7)
            ]


def test_export_says_that_it_rechecked_a_sample(cli, plugin):
    result = cli(plugin(GAME) + " export mine --sequence grundy --limit 3000 -o out.txt")
    assert result.status == 0
    assert "engine: kernel (compiled moves)" in result.err
    assert "rechecked on the reference solver" in result.err


EDGES = st.sampled_from(
    [0, 1, -1, 2, -2, 3, 62, 63, 64, 2**31, 2**53 + 1, 2**62 - 1, 2**62, 2**63 - 1, -(2**63)]
) | st.integers(-99, 99)
OPERATIONS = {
    guarded.floor_divide: lambda a, b: a // b,
    guarded.divide_with_rest: divmod,
    guarded.modulo: lambda a, b: a % b,
    guarded.power: lambda a, b: a**b if abs(a) < 2 or b < 100 else 2**64,
    guarded.shift_left: lambda a, b: a << min(b, 100),
    guarded.shift_right: lambda a, b: a >> b,
    guarded.common_divisor: math.gcd,
    guarded.integer_root: math.isqrt,
    guarded.negate: lambda a: -a,
    guarded.absolute: abs,
}


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.__name__)
@given(a=EDGES, b=EDGES)
def test_guarded_arithmetic_equals_pythons_or_raises(operation, a, b):
    arguments = (a, b)[: operation.py_func.__code__.co_argcount]
    try:
        result = operation(*arguments)
    except (OverflowError, ZeroDivisionError):
        assert not all(0 < each < 6 for each in arguments)
    else:
        assert result == OPERATIONS[operation](*arguments)
