import math
import textwrap
from pathlib import Path

import numba
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seqgen
from seqgen.compiler import guarded
from seqgen.compiler.translation import translate
from seqgen.errors import CannotServe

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


OUTSIDE = """
import math
size = 5
FLAGS = (True, 2)
TABLE = [1, 2]

def step(n):
    return 1

def nothing(n):
    pass

def odd_part(n):
    if n % 2:
        return n

def below(n):
    yield n - 1
    yield n - 2

def note(found, n):
    found.append(n)

def doubled(function):
    def wrapper(n):
        return 2 * function(n)
    wrapper.__wrapped__ = function
    return wrapper

@doubled
def twice(n):
    return n
"""


def moves_with(body):
    file = Path("moves.py").resolve()
    file.write_text(f"{OUTSIDE}\ndef moves(n):\n{textwrap.indent(textwrap.dedent(body), '    ')}\n")
    names = {}
    exec(compile(file.read_text(), file, "exec"), names)
    return names["moves"]


SAME = {
    "bools": """
        flags = [n < 0, True]
        flags[0] = 2
        flags.append(n + 5)
        yield from flags
        yield from FLAGS
        yield max(n > 1, n > 2) + min([n > 1, 3]) - (n > 1) + ((n > 0) & 3) + (n > 2 or 7) + sorted([3, n > 1])[0]
        yield (n in {True, 3}) + ((n > 0, 2) < (1, n)) + (not flags)
    """,
    "scopes": """
        yield from [size + n for size in range(size) for n in (size, 1)]
        yield size + n
        guarded, item, v0_n, bool = 1, 2, 3, 4
        yield from (guarded, item)
        pair = (pair, shared) = other = (n, item + v0_n + bool)
        yield other[1] + pair + shared
        while True:
            last = twice(n)
            break
        yield last
    """,
    "lists": """
        found = [0]
        same = found
        note(same, n)
        for each in found:
            if len(found) < 4:
                found.append(each + 1)
        yield found[-1] + found[n % 4 - 4]
        yield from found[n::-2]
        for index, (a, b) in enumerate(zip(found, (7, 8)), n):
            for option in below(a):
                yield index * b + option
    """,
}


@pytest.mark.parametrize("name", SAME)
def test_translated_moves_give_pythons_options(name):
    moves = moves_with(SAME[name])
    translated = translate(moves)
    for n in range(-2, 7):
        assert list(translated(n)) == list(moves(n))


def test_a_returned_set_is_compiled():
    moves = moves_with("return {n > 1, 2, n} if n else {k // 2 for k in range(5)}")
    translated = translate(moves)
    assert [set(translated(n)) for n in range(4)] == [moves(n) for n in range(4)]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("def step(n):\n    return 2\nyield step(n)", "uses def step"),
        ("class size:\n    pass\nyield size", "uses class size"),
        ("from math import isqrt as step\nyield step(n)", "uses from math"),
        ("import cmath as math\nyield math.isqrt(n)", "uses import"),
        ("with n as size:\n    yield size", "uses with"),
        ("try:\n    yield 1\nexcept Exception as size:\n    yield size", "uses try"),
        ("match n:\n    case size:\n        yield size", "uses match"),
        ("yield size\ndel size", "uses del"),
        ("global size\nsize = n\nyield size", "uses global"),
        ("step = 3\nyield step(n)", "calls step"),
        ("abs = n\nyield abs(n)", "calls abs"),
        ("yield size\nsize = 1", "read size before"),
        ("size: int\nyield size", "read size before"),
        ("size += 1\nyield size", "read size before"),
        ("if n:\n    k = 1\nyield k", "read k before"),
        ("for k in range(n):\n    pass\nyield k", "read k before"),
        ("while n:\n    if n > 5:\n        break\n    n = k = 0\nelse:\n    k = 1\nyield k", "read k before"),
        ("if n or (size := 1):\n    yield size", "`:=`"),
        ("return [size for k in (1, 2) for size in range(size)]", "read size before"),
        ("yield from [k for k in (1, 2)]\nyield k", "uses k,"),
        ("return [(k := j) for j in (1, 2)]", "`:=`"),
        ("flags = {n > 0}\nyield from flags", "uses {n > 0}"),
        ("for k in {8, 1}:\n    return [n - k]", "uses {8, 1}"),
        ("yield {0: True, 1: 2}[n]", "uses {0: True"),
        ("yield TABLE[0]", "uses TABLE"),
        ("yield n if n else 0.0", "uses 0.0"),
        ("yield n if n else None", "uses None"),
        ("yield", "yield"),
        ("yield nothing(n)", "the None that nothing returns"),
        ("options = below(n)\nyield from options\nyield from options", "other than to loop"),
        ("found = [1, 2]\nfound[::-1] = found\nreturn found", "assigns to"),
        ("yield max(n, 1, key=abs)", "keyword"),
        ("yield n is n", "uses n is n"),
        ("yield from moves(n - 1)", "recursive"),
    ],
)
def test_what_numba_might_misread_is_refused(body, reason):
    with pytest.raises(CannotServe) as refusal:
        translate(moves_with(body))
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    "body",
    [
        "found = [n]\nsame = found\nfound += [1]\nreturn same",
        "return [n] + FLAGS",
        "yield n, n",
        "if range(n):\n    yield 0",
        "yield max(n)",
    ],
)
def test_an_operation_on_the_wrong_type_does_not_compile(body):
    with pytest.raises(numba.TypingError):
        translate(moves_with(body))(1)


def test_where_python_fails_so_does_the_compiled_function():
    moves = moves_with(
        """
        found = [1, 2]
        yield found[-3 if n == 0 else 0] + FLAGS[2 if n == 1 else 0]
        found[2 if n == 2 else 0] = len(range(0, 5, n - 3))
        yield min(found[: n - 4]) + odd_part(1 + (n == 5))
        assert n != 6
        a, b = found[n == 7 :]
        """
    )
    translated = translate(moves)
    for n in range(8):
        for function in (moves, translated):
            with pytest.raises((AssertionError, IndexError, TypeError, ValueError)):
                list(function(n))
    assert list(translated(8)) == list(moves(8))


def test_a_function_whose_file_was_edited_is_refused():
    moves = moves_with("yield n - 1")
    moves_with("yield n - 22")
    with pytest.raises(CannotServe, match="changed since it was loaded"):
        translate(moves)


def test_a_function_is_named_by_all_that_it_means():
    moves = moves_with("yield twice(n) + size")
    names = [translate(moves).__name__, translate(moves).__name__]
    moves.__globals__["size"] = 6
    names.append(translate(moves).__name__)
    moves.__globals__["twice"].__closure__[0].cell_contents = moves.__globals__["step"]
    names.append(translate(moves).__name__)
    assert (names[0], len(set(names))) == (names[1], 3)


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
