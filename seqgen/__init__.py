"""Proved integer sequences from impartial games, checked against the OEIS."""

from importlib import import_module

TYPE_CHECKING = False

# The names are loaded on first use, so that the command can answer a Ctrl-C that comes during the imports.
if TYPE_CHECKING:
    from seqgen.api.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        public = import_module("seqgen.api.public")
        if name != "__all__" and name not in public.__all__:
            raise AttributeError(f"module 'seqgen' has no attribute {name!r}")
        return getattr(public, name)

    def __dir__() -> list[str]:
        return list(__getattr__("__all__"))
