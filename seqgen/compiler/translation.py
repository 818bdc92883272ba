"""Rewrites a user's move function so that numba's version of it equals Python's, or raises.

Only whole-number code is let through. Outside constants are written into the new source, and each helper is called
by a digest of its own new source. So the source says all that the function means, and its digest can name it.
"""

import ast
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from seqgen.compiler import guarded
from seqgen.compiler.expressions import Expressions, Helper
from seqgen.compiler.fingerprints import digest
from seqgen.compiler.jit import compiled
from seqgen.compiler.source import definition_of
from seqgen.compiler.statements import Statements, failure, returns_value
from seqgen.compiler.variables import Scopes, assigned_in, require_set_before_use
from seqgen.compiler.yielding import ReturnsToYields
from seqgen.errors import CannotServe


def translate(moves: Callable[..., Any]) -> Any:
    """A generator of the options, ready for numba, whose `__name__` changes whenever its meaning does."""
    if not isinstance(moves, FunctionType):
        raise CannotServe("only a plain `def` is compiled")
    try:
        return _Program().moves(moves)
    except RecursionError:
        raise CannotServe("it is nested too deeply") from None


class _Program:
    """A move function and its helpers, translated into one namespace."""

    def __init__(self) -> None:
        self._namespace: dict[str, Any] = {"__name__": __name__, "guarded": guarded}
        self._helpers: dict[FunctionType, Helper] = {}
        self._begun: set[FunctionType] = set()

    def moves(self, function: FunctionType) -> Any:
        definition = definition_of(function)
        if not inspect.isgeneratorfunction(function):
            ReturnsToYields().visit(definition)
        return self._namespace[self._add(function, definition, yields_options=True).name]

    def _helper(self, function: FunctionType) -> Helper:
        if function not in self._helpers:
            if function in self._begun:
                raise CannotServe(f"{function.__name__} is recursive")
            self._begun.add(function)
            self._helpers[function] = self._add(function, definition_of(function), yields_options=False)
        return self._helpers[function]

    def _add(self, function: FunctionType, definition: ast.FunctionDef, yields_options: bool) -> Helper:
        _require_plain_names(definition)
        parameters = _parameters(definition)
        has_value = any(map(returns_value, ast.walk(definition)))
        ending = failure(f"{definition.name} gave None") if has_value else ast.Return(None)
        scopes, assigned = Scopes(), assigned_in(definition.body)
        with scopes.of({*parameters, *assigned}):
            rewriter = Statements(Expressions(function, scopes, self._helper), ending, yields_options)
            definition.body = rewriter.body(definition.body)
            require_set_before_use(definition.body, {scopes[name] for name in assigned if name not in parameters})
            definition.args = ast.arguments([], [ast.arg(scopes[name]) for name in parameters], None, [], [], None, [])
        if has_value and inspect.isgeneratorfunction(function):
            raise CannotServe(f"{definition.name} both yields and returns a value")
        definition.decorator_list, definition.returns = [], None
        return Helper(self._define(ast.fix_missing_locations(definition)), has_value)

    def _define(self, definition: ast.FunctionDef) -> str:
        name = definition.name = f"function_{digest(ast.unparse(definition))}"
        exec(ast.unparse(definition), self._namespace)
        self._namespace[name] = compiled(self._namespace[name], boundscheck=True)
        return name


def _parameters(definition: ast.FunctionDef) -> list[str]:
    arguments = definition.args
    if arguments.defaults or arguments.kwonlyargs or arguments.vararg or arguments.kwarg:
        raise CannotServe(f"{definition.name} has default, starred or keyword arguments")
    return [each.arg for each in (*arguments.posonlyargs, *arguments.args)]


def _require_plain_names(definition: ast.FunctionDef) -> None:
    """Inside a class, Python renames whatever begins with two underscores."""
    for node in ast.walk(definition):
        match node:
            case ast.Name(name) | ast.arg(name) | ast.Attribute(_, name) if name.startswith("__"):
                raise CannotServe(f"it uses the private name {name}")
