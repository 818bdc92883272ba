"""The built-in games. Importing a module registers its games, just as loading a plugin does."""

from importlib import import_module
from pathlib import Path

from seqgen.core.registry import mark_as_built_in

for _module in sorted(Path(__file__).parent.glob("[!_]*.py")):
    import_module(f"{__name__}.{_module.stem}")
mark_as_built_in()
