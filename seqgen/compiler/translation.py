"""Rewrites a user's move function so that numba's version of it equals Python's, or raises.

Only whole-number code is let through. Each operator that can overflow becomes a guarded call, and a
call is allowed only to a short list of built-ins and to helpers that pass the same rewriting.
"""

import ast
import builtins
import inspect
import math
import textwrap
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba

from seqgen.compiler import guarded
from seqgen.errors import CannotServe

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "modulo",
    ast.Pow: "power",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
    ast.USub: "negate",
    ast.Invert: "invert",
}
_FUNCTIONS: list[tuple[Any, Any]] = [
    (abs, guarded.absolute),
    (divmod, guarded.divide_with_rest),
    (int, guarded.truncate),
    (pow, guarded.power),
    (math.gcd, guarded.common_divisor),
    (math.isqrt, guarded.integer_root),
    *((same, same) for same in (bool, enumerate, len, max, min, range, sorted, zip)),
]
_REFUSED: dict[type[ast.AST], str] = {
    ast.Div: "`/`, whose floats are not exact",
    ast.Try: "`try`, which could hide an overflow",
    ast.Is: "`is`",
    ast.IsNot: "`is`",
    ast.Lambda: "a lambda",
    ast.Global: "`global`",
    ast.Nonlocal: "`nonlocal`",
}


def translate(function: Callable[..., Any], callers: tuple[Any, ...] = ()) -> tuple[Any, str]:
    """The function, ready for numba, and a text that changes whenever its meaning does."""
    if function in callers:
        raise CannotServe(f"{function.__name__} is recursive")
    try:
        # Given the code, `inspect` does not look through a decorator to a function that behaves differently.
        (tree,) = ast.parse(textwrap.dedent(inspect.getsource(function.__code__))).body
    except (AttributeError, OSError, SyntaxError, TypeError, ValueError):
        raise CannotServe("its source cannot be read") from None
    if not isinstance(tree, ast.FunctionDef) or tree.args.defaults or tree.args.kwonlyargs:
        raise CannotServe("only a plain `def` without default arguments is compiled")
    rewriter = _Rewriter(function, tree, (*callers, function))
    tree.decorator_list, tree.returns = [], None
    for argument in tree.args.args:
        argument.annotation = None
    tree.body = tree.body[1:] or [ast.Pass()] if ast.get_docstring(tree) is not None else tree.body
    if not callers and not inspect.isgeneratorfunction(function):
        _ReturnsToYields().generic_visit(tree)
    rewriter.generic_visit(tree)
    source = ast.unparse(ast.fix_missing_locations(tree))
    exec(source, rewriter.namespace)
    return numba.njit(rewriter.namespace[tree.name], boundscheck=True), "\n".join([source, *rewriter.meaning])


def _is_plain(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(_is_plain, value))
    return value is None or (type(value) in (int, bool) and abs(value) < 2**63)


class _ReturnsToYields(ast.NodeTransformer):
    """A returned list of options costs an allocation, and numba cannot type an empty one."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        return [*self._yields(node.value), ast.Return(None)]

    def _yields(self, options: ast.expr | None) -> list[ast.stmt]:
        match options:
            case None | ast.Constant(None) | ast.List([]) | ast.Tuple([]):
                return [ast.Pass()]
            case ast.List(items) | ast.Tuple(items):
                return [ast.Expr(ast.Yield(item)) for item in items]
            case ast.IfExp(test, body, orelse):
                return [ast.If(test, self._yields(body), self._yields(orelse))]
            case ast.BinOp(ast.List() | ast.ListComp() as left, ast.Add(), right):
                return [*self._yields(left), *self._yields(right)]
            case ast.GeneratorExp(item, loops):
                return [ast.Expr(ast.YieldFrom(ast.ListComp(item, loops)))]
        return [ast.Expr(ast.YieldFrom(options))]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, function: Callable[..., Any], tree: ast.FunctionDef, callers: tuple[Any, ...]) -> None:
        self.callers = callers
        self.outside = vars(builtins) | function.__globals__ | inspect.getclosurevars(function).nonlocals  # type: ignore[operator]
        self.local = {
            node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        }
        self.local |= {argument.arg for argument in tree.args.args}
        self.namespace: dict[str, Any] = {"__name__": __name__, "_guarded": guarded}
        self.meaning: list[str] = []

    def visit(self, node: ast.AST) -> Any:
        if type(node) in _REFUSED:
            raise CannotServe(f"it uses {_REFUSED[type(node)]}")
        return super().visit(node)

    def _guard(self, name: str, *operands: ast.expr) -> ast.expr:
        return ast.Call(ast.Attribute(ast.Name("_guarded"), name), list(operands), [])

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = _OPERATORS.get(type(node.op))
        return self._guard(name, node.left, node.right) if name else node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        name = _OPERATORS.get(type(node.op))
        return self._guard(name, node.operand) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        if not isinstance(node.target, ast.Name):
            raise CannotServe(f"it updates {ast.unparse(node.target)} in place")
        return ast.Assign(
            [node.target], self.visit(ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value))
        )

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        return ast.Assign([node.target], self.visit(node.value)) if node.value else ast.Pass()

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if isinstance(node.value, ast.YieldFrom):
            body = ast.Expr(ast.Yield(ast.Name("_option")))
            return ast.For(ast.Name("_option"), self.visit(node.value.value), [body], [])
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not _is_plain(node.value):
            raise CannotServe(f"it uses {ast.unparse(node)[:30]}, which is no 64-bit whole number")
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.local:
            value = self.outside.get(node.id, ...)
            if not _is_plain(value):
                raise CannotServe(f"it uses {node.id}, which is no whole number or tuple of them")
            self.namespace[node.id] = value
            self.meaning.append(f"{node.id} = {value!r}")
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        raise CannotServe(f"it uses {ast.unparse(node)}")

    def visit_Call(self, node: ast.Call) -> ast.expr:
        node.args = [self.visit(argument) for argument in node.args]
        name = ast.unparse(node.func)
        root, *attributes = name.split(".")
        if root in self.local and attributes == ["append"]:
            return node
        callee = None if root in self.local or node.keywords else self.outside.get(root)
        for attribute in attributes:
            callee = getattr(callee, attribute, None)
        replacement = next((new for old, new in _FUNCTIONS if old is callee), None)
        meaning = getattr(callee, "__name__", "")
        if replacement is None and isinstance(callee, FunctionType):
            replacement, meaning = translate(callee, self.callers)
        if replacement is None:
            raise CannotServe(f"it calls {name}")
        if callee is range:
            node.args = [self._guard("small", argument) for argument in node.args]
        alias = f"_callee{len(self.meaning)}"
        self.namespace[alias] = replacement
        self.meaning.append(f"{alias} = {meaning}")
        return ast.Call(ast.Name(alias), node.args, [])
