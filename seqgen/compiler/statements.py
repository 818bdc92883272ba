"""Rewrites the statements of a move function, and refuses every form that is not listed here."""

import ast

from seqgen.compiler.expressions import Expressions, call, guard, refusal
from seqgen.errors import CannotServe


def failure(message: str) -> ast.stmt:
    """A statement that ends the compiled code, and so leaves the position to Python."""
    return ast.Raise(call("ValueError", ast.Constant(message)), None)


def returns_value(statement: ast.AST) -> bool:
    match statement:
        case ast.Return(None | ast.Constant(None)):
            return False
    return isinstance(statement, ast.Return)


class Statements:
    """Rewrites the body of one function. `ending` takes the place of each way in which it returns None."""

    def __init__(self, expressions: Expressions, ending: ast.stmt, yields_options: bool) -> None:
        self._expressions = expressions
        self._ending = ending
        self._yields_options = yields_options

    def body(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [*self._block(statements), self._ending]

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [each for statement in statements for each in self._statements(statement)]

    def _statements(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Assign([_, _, *_] as targets, value):
                # For `a = b = value`, numba would read the value back from `a`, which may have changed by then.
                first = ast.Assign([ast.Name("shared", ast.Store())], self._expressions.value(value))
                shared = ast.Name("shared", ast.Load())
                return [first, *(ast.Assign([self._expressions.target(each)], shared) for each in targets)]
        return [self._statement(node)]

    def _statement(self, node: ast.stmt) -> ast.stmt:
        rewrite = self._expressions
        match node:
            case ast.Pass() | ast.Break() | ast.Continue():
                return node
            case ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), _, None):
                return ast.Pass()
            case ast.Expr(ast.Yield(ast.expr() as item)):
                return self._yield(rewrite.value(item))
            case ast.Expr(ast.YieldFrom(items)):
                body = self._yield(ast.Name("item", ast.Load()))
                return ast.For(ast.Name("item", ast.Store()), rewrite.iterable(items), [body], [])
            case ast.Expr(expression):
                return ast.Expr(rewrite.effect(expression))
            case ast.Assign([target], value):
                return ast.Assign([rewrite.target(target)], rewrite.value(value))
            case ast.AnnAssign(ast.Name() as target, _, ast.expr() as value):
                return self._statement(ast.Assign([target], value))
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                # The operators compile for numbers only, so this never stands for a list's change in place.
                return self._statement(ast.Assign([target], ast.BinOp(ast.Name(name, ast.Load()), operator, value)))
            case ast.AugAssign(other_target):
                raise CannotServe(f"it updates {ast.unparse(other_target)} in place")
            case ast.If(test, block, orelse) | ast.While(test, block, orelse):
                return type(node)(rewrite.condition(test), self._block(block), self._block(orelse))
            case ast.For(variables, items, block, orelse):
                source = rewrite.iterable(items)
                return ast.For(rewrite.target(variables), source, self._block(block), self._block(orelse))
            case ast.Assert(test) if __debug__:
                return ast.If(rewrite.condition(test), [ast.Pass()], [failure("an assertion failed")])
            case ast.Assert():
                return ast.Pass()
            case ast.Return(ast.expr() as result) if returns_value(node):
                return ast.Return(rewrite.value(result))
            case ast.Return():
                return self._ending
        raise refusal(node)

    def _yield(self, item: ast.expr) -> ast.stmt:
        return ast.Expr(ast.Yield(guard("whole", item) if self._yields_options else item))
