"""Python's rules for local variables, where numba has others or none."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from seqgen.errors import CannotServe


def assigned_in(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes assign to. The variables of a comprehension are its own."""
    names: set[str] = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()):
                names.add(name)
            case ast.comprehension(_, source, conditions):
                names |= assigned_in([source, *conditions])
            case _:
                names |= assigned_in(ast.iter_child_nodes(node))
    return names


class Scopes:
    """Renames variables, so that none shares a name with one of another scope, or with anything of the compiler's."""

    def __init__(self) -> None:
        self._renamed: dict[str, str] = {}
        self._numbers = count()

    def __contains__(self, name: str) -> bool:
        return name in self._renamed

    def __getitem__(self, name: str) -> str:
        return self._renamed[name]

    @contextmanager
    def of(self, names: Iterable[str]) -> Iterator[None]:
        outer, number = self._renamed, next(self._numbers)
        self._renamed = outer | {name: f"v{number}_{name}" for name in names}
        yield
        self._renamed = outer


def require_set_before_use(body: list[ast.stmt], unset: set[str]) -> None:
    """Refuse rewritten code that might read an unset variable: Python would raise, and numba read 0."""
    _Paths().block(body, unset)


class _Paths:
    """Each method takes the variables that may be unset before some code, and gives those that may be after it.

    Nothing is unset at a place that cannot be reached. No variable is ever deleted, so of a loop's turns only the
    first needs to be followed. No expression assigns to a variable, so it does not matter which parts of one run.
    """

    def __init__(self) -> None:
        self._unset_at_breaks: list[set[str]] = []

    def block(self, nodes: Iterable[ast.AST], unset: set[str]) -> set[str]:
        for node in nodes:
            unset = self._after(node, unset)
        return unset

    def _after(self, node: ast.AST, unset: set[str]) -> set[str]:
        match node:
            case ast.Name(name, ast.Store()):
                return unset - {name}
            case ast.Name(name) if name in unset:
                raise CannotServe(f"it may read {name.partition('_')[2]} before setting it")
            case ast.Assign(targets, value):
                return self.block([value, *targets], unset)
            case ast.If(test, body, orelse):
                self._after(test, unset)
                return self.block(body, unset) | self.block(orelse, unset)
            case ast.While(ast.Constant(True), body):
                return self._loop(body, unset)
            case ast.While(test, body, orelse):
                return self._loop([test, *body], unset) | self.block(orelse, unset)
            case ast.For(target, source, body, orelse):
                unset = self._after(source, unset)
                return self._loop([target, *body], unset) | self.block(orelse, unset)
            case ast.ListComp(item, loops):
                steps = [step for loop in loops for step in (loop.iter, loop.target, *loop.ifs)]
                self.block([*steps, item], unset | assigned_in(loop.target for loop in loops))
                return unset
            case ast.Break():
                self._unset_at_breaks[-1] |= unset
                return set()
            case ast.Return() | ast.Raise() | ast.Continue():
                self.block(ast.iter_child_nodes(node), unset)
                return set()
        return self.block(ast.iter_child_nodes(node), unset)

    def _loop(self, body: Iterable[ast.AST], unset: set[str]) -> set[str]:
        """What may be unset at a `break` of this loop."""
        self._unset_at_breaks.append(set())
        self.block(body, unset)
        return self._unset_at_breaks.pop()
