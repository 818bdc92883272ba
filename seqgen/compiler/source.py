"""What a function is made of: its definition, and the values of the names that it takes from outside."""

import __future__

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any, cast

from seqgen.errors import CannotServe

UNDEFINED = object()


def definition_of(function: FunctionType) -> ast.FunctionDef:
    """The `def` that compiles to the very code that the function runs. Its decorators have already had their effect."""
    code = function.__code__
    module = _parse_file_of(function)
    for statement in module.body:
        for node in ast.walk(statement):
            if isinstance(node, ast.FunctionDef) and _place(node) == (code.co_name, code.co_firstlineno):
                # A notebook compiles each statement by itself, which can give other bytecode.
                if _compiles_to(module, code) or _compiles_to(ast.Module([statement], []), code):
                    return node
                raise CannotServe(f"the source of {code.co_name} has changed since it was loaded")
    raise CannotServe(f"{code.co_name} is no plain `def` in its source file")


def outside_value(function: FunctionType, name: str) -> object:
    """What a name that is not a local variable means to the function, or UNDEFINED."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    if name in cells:
        try:
            return cells[name].cell_contents
        except ValueError:
            return UNDEFINED
    return function.__globals__.get(name, cast(Any, function).__builtins__.get(name, UNDEFINED))


def _parse_file_of(function: FunctionType) -> ast.Module:
    file = function.__code__.co_filename
    with suppress(SyntaxError, ValueError):
        linecache.checkcache(file)
        if lines := linecache.getlines(file, function.__globals__):
            return ast.parse("".join(lines))
    raise CannotServe("its source cannot be read")


def _place(definition: ast.FunctionDef) -> tuple[str, int]:
    return definition.name, min([definition.lineno, *(each.lineno for each in definition.decorator_list)])


def _compiles_to(module: ast.Module, code: CodeType) -> bool:
    flags = code.co_flags & __future__.annotations.compiler_flag
    try:
        return code in _code_within(compile(module, code.co_filename, "exec", flags, dont_inherit=True))
    except SyntaxError:
        return False


def _code_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _code_within(constant)
