"""Rewrites the expressions of a move function, and refuses every form that is not listed here.

A value is a 64-bit integer, a range, or a tuple or list of values. True and False become 1 and 0, which Python
treats alike in everything allowed, so numba has no two kinds of number to convert between. Iterators, sets and
None are never values: each is allowed only in the places where it cannot be told from numba's version.
"""

import ast
import inspect
import math
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, NamedTuple

from seqgen.compiler.source import UNDEFINED, outside_value
from seqgen.compiler.variables import Scopes, assigned_in
from seqgen.compiler.yielding import MustBeList
from seqgen.errors import CannotServe

# The strings name functions of `guarded`.
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "modulo",
    ast.Pow: "power",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
    ast.UAdd: "whole",
    ast.USub: "negate",
    ast.Invert: "invert",
}
# By the function and its number of arguments.
_FUNCTIONS: dict[tuple[object, int], str] = {
    (abs, 1): "absolute",
    (divmod, 2): "divide_with_rest",
    (int, 1): "whole",
    (max, 1): "greatest",
    (min, 1): "least",
    (pow, 2): "power",
    (sorted, 1): "in_order",
    (math.gcd, 2): "common_divisor",
    (math.isqrt, 1): "integer_root",
}
_COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_LONGEST_QUOTE = 40


class Helper(NamedTuple):
    """A translated function of the user's, by the name under which rewritten code can call it."""

    name: str
    returns_value: bool


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def guard(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name("guarded", ast.Load()), name, ast.Load()), list(arguments), [])


def refusal(node: ast.AST, verb: str = "uses") -> CannotServe:
    quote = ast.unparse(ast.fix_missing_locations(node)).strip().splitlines()[0].rstrip(":")
    return CannotServe(f"it {verb} {quote[:_LONGEST_QUOTE]}")


class Expressions:
    """Each public method rewrites an expression for one kind of place."""

    def __init__(self, function: FunctionType, scopes: Scopes, helper_for: Callable[[FunctionType], Helper]) -> None:
        self._function = function
        self._scopes = scopes
        self._helper_for = helper_for

    def value(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Constant(constant):
                return _constant(constant, ast.unparse(node)[:_LONGEST_QUOTE])
            case ast.Name(name) if name in self._scopes:
                return ast.Name(self._scopes[name], ast.Load())
            case ast.Name(name):
                return _constant(outside_value(self._function, name), name)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return _constant(-number, ast.unparse(node)[:_LONGEST_QUOTE])
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return guard("whole", self.condition(node))
            case ast.UnaryOp(sign, operand):
                return guard(_OPERATORS[type(sign)], self.value(operand))
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return guard(_OPERATORS[type(operator)], self.value(left), self.value(right))
            case ast.BinOp(left, ast.BitAnd() | ast.BitOr() | ast.BitXor() as operator, right):
                return ast.BinOp(self._guarded("whole", left), operator, self._guarded("whole", right))
            case ast.BinOp(_, ast.Div(), _):
                raise CannotServe("it uses `/`, whose floats are not exact")
            case ast.BoolOp(connective, operands):
                return ast.BoolOp(connective, [self._guarded("testable", each) for each in operands])
            case ast.IfExp(test, chosen, other):
                return ast.IfExp(self.condition(test), self.value(chosen), self.value(other))
            case ast.NamedExpr():
                raise CannotServe("it uses `:=`, which numba does not compile reliably")
            case ast.Tuple(items) | ast.List(items):
                return type(node)([self.value(item) for item in items], ast.Load())
            case ast.ListComp():
                return self._comprehension(node)
            case ast.Subscript(sequence, ast.Slice(lower, upper, step)):
                bounds = self._bound("small", lower), self._bound("small", upper), self._bound("stride", step)
                return ast.Subscript(self.value(sequence), ast.Slice(*bounds), ast.Load())
            case ast.Subscript(sequence, index):
                return ast.Subscript(self.value(sequence), self._index("whole", index), ast.Load())
            case ast.Call():
                return self._call(node)
            case MustBeList():
                return self._guarded("a_list", node.value)
        raise refusal(node)

    def condition(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters. It becomes one of numba's booleans."""
        match node:
            case ast.Constant(int(number)):
                return ast.Constant(bool(number))
            case ast.BoolOp(connective, operands):
                return ast.BoolOp(connective, [self.condition(each) for each in operands])
            case ast.UnaryOp(ast.Not(), operand):
                return ast.UnaryOp(ast.Not(), self.condition(operand))
            case ast.Compare(left, [ast.In() | ast.NotIn() as membership], [right]):
                return ast.Compare(self._guarded("comparable", left), [membership], [self._members(right)])
            case ast.Compare(left, relations, others) if all(isinstance(each, _COMPARISONS) for each in relations):
                first, *rest = (self._guarded("comparable", each) for each in (left, *others))
                return ast.Compare(first, relations, rest)
            case ast.Compare():
                raise refusal(node)
        return call("bool", self._guarded("testable", node))

    def iterable(self, node: ast.expr) -> ast.expr:
        """What a loop runs over. Only here may an iterator be made, so no two loops share one."""
        if isinstance(node, ast.Call):
            callee = self._callee(node)
            if isinstance(callee, FunctionType) and inspect.isgeneratorfunction(callee):
                return call(self._helper_for(callee).name, *map(self.value, node.args))
        return self._sequences_in_step(node)

    def effect(self, node: ast.expr) -> ast.expr:
        """An expression that stands as a statement. Only here may its value be None."""
        match node:
            case ast.Call(ast.Attribute(ast.Name(name) as owner, "append"), [item], []) if name in self._scopes:
                return ast.Call(ast.Attribute(self.value(owner), "append", ast.Load()), [self.value(item)], [])
            case ast.Call():
                return self._call(node, needs_value=False)
        return self.value(node)

    def target(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name(name):
                return ast.Name(self._scopes[name], ast.Store())
            case ast.Tuple(items) | ast.List(items):
                return ast.Tuple([self.target(item) for item in items], ast.Store())
            case ast.Subscript(sequence, index) if not isinstance(index, ast.Slice):
                return ast.Subscript(self.value(sequence), self._guarded("whole", index), ast.Store())
        raise refusal(node, "assigns to")

    def _guarded(self, name: str, node: ast.expr) -> ast.expr:
        return guard(name, self.value(node))

    def _members(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Set):
            return self._guarded("comparable", ast.Tuple(node.elts, ast.Load()))
        return self.value(node)

    def _bound(self, name: str, node: ast.expr | None) -> ast.expr | None:
        return None if node is None else self._index(name, node)

    def _index(self, name: str, node: ast.expr) -> ast.expr:
        """A harmless constant stays bare, since numba needs one to slice a tuple or to index a mixed one."""
        index = self.value(node)
        match index:
            case ast.Constant(int(number)) if abs(number) < 1 << 31 and (number or name != "stride"):
                return index
        return guard(name, index)

    def _comprehension(self, node: ast.ListComp) -> ast.expr:
        # Python evaluates the first iterable, and no other, outside the comprehension's scope.
        sources = [self.iterable(node.generators[0].iter)]
        with self._scopes.of(assigned_in(loop.target for loop in node.generators)):
            sources += [self.iterable(loop.iter) for loop in node.generators[1:]]
            loops = [
                ast.comprehension(self.target(loop.target), source, [self.condition(each) for each in loop.ifs], 0)
                for loop, source in zip(node.generators, sources, strict=True)
            ]
            return ast.ListComp(self.value(node.elt), loops)

    def _sequences_in_step(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Call(_, [_, *_] as sequences) if self._callee(node) is zip:
                return call("zip", *map(self._sequences_in_step, sequences))
            case ast.Call(_, [sequence, *start]) if self._callee(node) is enumerate:
                starts = (self._guarded("small", each) for each in start)
                return call("enumerate", self._sequences_in_step(sequence), *starts)
        return self.value(node)

    def _call(self, node: ast.Call, needs_value: bool = True) -> ast.expr:
        callee, count = self._callee(node), len(node.args)
        if callee is bool and count == 1:
            return guard("whole", self.condition(node.args[0]))
        arguments = [self.value(each) for each in node.args]
        if (callee, count) in _FUNCTIONS:
            return guard(_FUNCTIONS[callee, count], *arguments)
        if callee in (min, max) and count > 1:
            return call("min" if callee is min else "max", *(guard("whole", each) for each in arguments))
        if callee is len and count == 1:
            return call("len", *arguments)
        if callee is range and 1 <= count <= 3:
            return call("range", *map(guard, ("small", "small", "stride"), arguments))
        if callee in (enumerate, zip) or inspect.isgeneratorfunction(callee):
            raise CannotServe(f"it calls {ast.unparse(node.func)} other than to loop over it")
        if not isinstance(callee, FunctionType):
            raise refusal(node.func, "calls")
        helper = self._helper_for(callee)
        if needs_value and not helper.returns_value:
            raise CannotServe(f"it uses the None that {ast.unparse(node.func)} returns")
        return call(helper.name, *arguments)

    def _callee(self, node: ast.Call) -> Any:
        if node.keywords:
            raise CannotServe(f"it calls {ast.unparse(node.func)} with a keyword")
        callee = self._outside_object(node.func)
        if type(callee) not in (FunctionType, BuiltinFunctionType, type):
            raise refusal(node.func, "calls")
        return callee

    def _outside_object(self, node: ast.expr) -> object:
        match node:
            case ast.Name(name) if name not in self._scopes:
                return outside_value(self._function, name)
            case ast.Attribute(owner, name) if type(found := self._outside_object(owner)) in (ModuleType, type):
                # Not `getattr`, which could run code that answers differently next time.
                member = vars(found).get(name, UNDEFINED)
                return member.__func__ if type(found) is type and type(member) is staticmethod else member
        return UNDEFINED


def _constant(value: object, name: str) -> ast.expr:
    if type(value) is tuple:
        return ast.Tuple([_constant(each, name) for each in value], ast.Load())
    if (type(value) is int or type(value) is bool) and abs(value) < 2**63:
        return ast.Constant(int(value))
    raise CannotServe(f"it uses {name}, which is no 64-bit whole number or tuple of them")
