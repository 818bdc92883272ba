import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import seqgen
from seqgen.compiler import caching, fingerprints

KERNEL = """
from seqgen.compiler.jit import jit

@jit
def shifted(n):
    return n + SHIFT
"""


@pytest.fixture
def folder(monkeypatch):
    """Where a kernel in the test's own folder is cached."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    Path("tiny.py").write_text(KERNEL)
    return Path("__pycache__")


def run_afresh(shift=1):
    """A new dispatcher's value at 10, and whether it came from the cache."""
    shifted = runpy.run_path(str(Path("tiny.py").resolve()), {"SHIFT": shift}, __name__)["shifted"]
    # `runpy` gives a copy of the globals.
    shifted.py_func.__globals__["SHIFT"] = shift
    return shifted(10), bool(shifted.stats.cache_hits)


def python(script, *arguments):
    result = subprocess.run([sys.executable, "-B", "-c", script, *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def flip(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


DAMAGE = {
    "empty": lambda content: b"",
    "cut off": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "a bit of the checksum": lambda content: flip(content, 3),
    "a bit of the code": lambda content: flip(content, 600),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(folder, damage):
    assert run_afresh() == (11, False)
    (file,) = folder.iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [run_afresh(), run_afresh()] == [(11, False), (11, True)]


def test_a_file_that_cannot_be_read_or_replaced_fails_nothing(folder):
    run_afresh()
    (file,) = folder.iterdir()
    file.unlink()
    file.mkdir()
    assert run_afresh() == (11, False)


def test_a_full_disk_fails_nothing_and_leaves_nothing(folder, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert (run_afresh(), list(folder.iterdir())) == ((11, False), [])


def test_a_constant_from_elsewhere_is_part_of_the_key(folder):
    assert [run_afresh(1), run_afresh(2), run_afresh(2)] == [(11, False), (12, False), (12, True)]
    assert len(list(folder.iterdir())) == 1


def test_nothing_is_saved_once_the_sources_have_changed_under_a_process(folder, monkeypatch):
    monkeypatch.setattr(caching, "digest_of_sources", lambda: "edited")
    assert (run_afresh(), list(folder.iterdir())) == ((11, False), [])


def test_numbas_version_is_part_of_the_key(monkeypatch):
    before = fingerprints.digest_of_sources()
    monkeypatch.setattr(numba, "__version__", "0.0")
    assert fingerprints.digest_of_sources() not in (before, None)


def test_an_edit_to_a_callees_file_gives_new_code_under_a_new_name(monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    shutil.copytree(Path(seqgen.__file__).parent, "seqgen", ignore=shutil.ignore_patterns("__pycache__"))
    kernels = Path("seqgen/kernels")
    (kernels / "outer.py").write_text(
        "from seqgen.compiler.jit import jit\nfrom .inner import inner\n@jit\ndef outer(n):\n    return inner(n)"
    )
    script = "from seqgen.kernels.outer import outer; print(outer(10), outer.py_func.__qualname__)"
    runs = []
    for sign in "+-":
        (kernels / "inner.py").write_text(
            f"from seqgen.compiler.jit import inline\n@inline\ndef inner(n):\n    return n {sign} 1"
        )
        runs.append(python(script))
    values, names = zip(*runs, strict=True)
    assert (values, len(set(names))) == (("11", "9"), 2)
    assert len(list((kernels / "__pycache__").iterdir())) == 1


def test_games_whose_helpers_share_a_name_keep_their_own_code():
    for name, size in (("ones", 1), ("threes", 3)):
        Path(f"{name}.py").write_text(
            f"import seqgen\ndef step():\n    return {size}\n"
            f"@seqgen.game('{name}', compile=True)\ndef moves(n):\n    if n >= step():\n        yield n - step()"
        )
    script = (
        "import sys, seqgen\n"
        "for name in sys.argv[1:]:\n"
        "    seqgen.load_plugin(name + '.py')\n"
        "    result = seqgen.run(name, sequence='remoteness', start=900, limit=900)\n"
        "    print(result.engine, *result.terms)"
    )
    ones, threes = ["kernel", "900"], ["kernel", "300"]
    assert [python(script, "ones"), python(script, "threes")] == [ones, threes]
    assert python(script, "ones", "threes") == ones + threes
