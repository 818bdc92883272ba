"""Turns a function that returns its options into one that yields them.

A returned list costs an allocation, and numba cannot type an empty one. The order of the options does not
matter, nor does a repeated one, so a returned set needs no set.
"""

import ast


class MustBeList(ast.expr):
    """An operand of `+` after a list, where Python takes nothing but another list."""

    _fields = ("value",)
    value: ast.expr


class ReturnsToYields(ast.NodeTransformer):
    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        return [*_yields(node.value), ast.Return(None)]


def _yields(options: ast.expr | None) -> list[ast.stmt]:
    match options:
        case None | ast.Constant(None) | ast.List([]) | ast.Tuple([]):
            return [ast.Pass()]
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [ast.Expr(ast.Yield(item)) for item in items]
        case ast.IfExp(test, body, orelse):
            return [ast.If(test, _yields(body), _yields(orelse))]
        case ast.BinOp(left, ast.Add(), right) if _is_new_list(left):
            return [*_yields(left), *_yields(_as_list(right))]
        case ast.GeneratorExp(item, loops) | ast.SetComp(item, loops):
            return _yields(ast.ListComp(item, loops))
    return [ast.Expr(ast.YieldFrom(options))]


def _is_new_list(node: ast.expr) -> bool:
    match node:
        case ast.IfExp(_, body, orelse):
            return _is_new_list(body) and _is_new_list(orelse)
        case ast.BinOp(left, ast.Add(), _):
            return _is_new_list(left)
    return isinstance(node, ast.List | ast.ListComp)


def _as_list(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.IfExp):
        return ast.IfExp(node.test, _as_list(node.body), _as_list(node.orelse))
    return node if _is_new_list(node) else MustBeList(value=node)  # type: ignore[call-arg]
