"""Digests of what goes into machine code. They name its symbols and key its cache."""

import hashlib
import sys
from pathlib import Path
from types import CodeType, FunctionType

import llvmlite
import numba
from numba.extending import is_jitted

_PACKAGE = Path(__file__).parent.parent
_COMPILED_FOLDERS = ("compiler", "kernels")


def digest(*parts: object) -> str:
    """24 hex digits that stand for the parts' `repr`."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def digest_of_sources() -> str | None:
    """Of the compiler and the kernels as they are on disk now. None if they cannot be read, as from a zip file."""
    files = sorted(file for folder in _COMPILED_FOLDERS for file in (_PACKAGE / folder).rglob("[!.]*.py"))
    try:
        hashes = [(file.relative_to(_PACKAGE).as_posix(), hashlib.sha256(file.read_bytes()).digest()) for file in files]
    except OSError:
        return None
    return digest(hashes, numba.__version__, llvmlite.__version__) if hashes else None


SOURCES = digest_of_sources()
PYTHON = (sys.implementation.cache_tag, getattr(sys, "abiflags", ""))


def constants_in(function: FunctionType) -> list[tuple[str, object]]:
    """The global numbers that numba freezes into a function and its callees. They may come from any module."""
    constants: list[tuple[str, object]] = []
    functions = [function]
    for each in functions:
        for name in _names_in(each.__code__):
            value = each.__globals__.get(name)
            if _is_constant(value):
                constants.append((name, value))
            elif is_jitted(value) and (callee := vars(value)["py_func"]) not in functions:
                functions.append(callee)
    return constants


def _names_in(code: CodeType) -> list[str]:
    nested = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in nested for name in _names_in(each))]


def _is_constant(value: object) -> bool:
    return all(map(_is_constant, value)) if isinstance(value, tuple) else isinstance(value, int | float)
