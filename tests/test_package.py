import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_wheel_carries_its_data_inside_the_package():
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", Path.cwd()], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        wheel.extractall("installed")
    assert [name for name in os.listdir("installed") if not name.endswith(".dist-info")] == ["seqgen"]
    assert Path("installed/seqgen/py.typed").exists()
    script = "import seqgen; print(seqgen.__file__, seqgen.verify('A006019', limit=200)[0].status)"
    out = subprocess.run([sys.executable, "-c", script], cwd="installed", capture_output=True, text=True).stdout
    assert out.split() == [str(Path("installed/seqgen/__init__.py").resolve()), "errata"]


def test_a_kernel_runs_where_numba_can_cache_nothing():
    script = (
        "from numba.core.caching import CacheImpl; CacheImpl._locator_classes = []\n"
        "import seqgen; print(seqgen.run('subtraction:1,2', limit=4, engine='kernel').terms)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[0, 1, 2, 0, 1]\n"


def test_no_engine_reads_the_bundled_data():
    """Which game an A-number names is read when seqgen is loaded. After that, only a comparison opens the data."""
    script = (
        "import sys; from seqgen import run, solve, verify; opened = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and opened.append(str(args[0])))\n"
        "run('A006019', limit=999); solve('epstein', 342)\n"
        "count = lambda: sum('jsonl' in name or 'b006019' in name for name in opened)\n"
        "before = count(); verify('A005240'); print(before, count() > 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0 True\n"


def test_any_command_may_be_the_first_to_be_imported():
    script = (
        "import importlib, sys; from seqgen.cli.group import COMMANDS\n"
        "for name in ['api.public', 'engines.engine', *(f'cli.{each}_command' for each in COMMANDS)]:\n"
        "    for loaded in [each for each in sys.modules if each.startswith('seqgen')]:\n"
        "        del sys.modules[loaded]\n"
        "    importlib.import_module(f'seqgen.{name}')"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
