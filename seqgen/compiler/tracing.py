"""Copies of functions that can do nothing but arithmetic, so that one call on a symbol shows what every call does.

A symbol cannot notice `type(k)`, `k is 5`, a caught exception or a counter. So the bytecode is read first: it must
run straight through, and reach nothing but integers and functions of the same kind. It needs no source file.
"""

import dis
from collections.abc import Callable
from functools import partial
from types import BuiltinFunctionType, CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeAlias

from seqgen.compiler.source import UNDEFINED, outside_value
from seqgen.errors import CannotServe

StandIns: TypeAlias = dict[Any, Callable[..., Any]]

# Those of Python 3.11 to 3.14. An unknown instruction is refused.
_HARMLESS = {
    *("RESUME", "NOP", "EXTENDED_ARG", "COPY_FREE_VARS", "COPY", "SWAP", "POP_TOP"),
    *("LOAD_FAST", "LOAD_FAST_LOAD_FAST", "LOAD_FAST_BORROW", "LOAD_FAST_BORROW_LOAD_FAST_BORROW"),
    *("STORE_FAST", "STORE_FAST_LOAD_FAST", "STORE_FAST_STORE_FAST"),
    *("BINARY_OP", "UNARY_NEGATIVE", "PUSH_NULL", "PRECALL", "CALL", "RETURN_VALUE"),
}
_READS_CONSTANT = {"LOAD_CONST", "LOAD_SMALL_INT", "RETURN_CONST"}
_READS_OUTSIDE = {"LOAD_GLOBAL", "LOAD_DEREF"}
_READS_ATTRIBUTE = {"LOAD_ATTR", "LOAD_METHOD"}


def arithmetic_copy(value: Any, stand_ins: StandIns, callers: tuple[Any, ...] = ()) -> Any:
    """The same integer or function, with `stand_ins` for the built-in functions that it may call."""
    if type(value) is int:
        return value
    if type(value) is BuiltinFunctionType and value in stand_ins:
        return stand_ins[value]
    copy = partial(arithmetic_copy, stand_ins=stand_ins, callers=(*callers, value))
    if type(value) is partial:
        keywords = {name: copy(each) for name, each in value.keywords.items()}
        return partial(copy(value.func), *map(copy, value.args), **keywords)
    if type(value) is FunctionType and value not in callers:
        return _copy_function(value, copy)
    raise CannotServe("it uses more than integers and plain functions")


def _copy_function(function: FunctionType, copy: Callable[[Any], Any]) -> FunctionType:
    code = function.__code__
    outside = _copy_outside_names(function, copy)
    cells = tuple(CellType(outside.get(name)) for name in code.co_freevars)
    result = FunctionType(code, outside, None, tuple(map(copy, function.__defaults__ or ())), cells)
    result.__kwdefaults__ = {name: copy(each) for name, each in (function.__kwdefaults__ or {}).items()}
    return result


def _copy_outside_names(function: FunctionType, copy: Callable[[Any], Any]) -> dict[str, Any]:
    """Check each instruction, and copy what they read. Of a module, that is only the members that they name."""
    outside: dict[str, Any] = {}
    name_just_read = None
    for instruction in dis.get_instructions(function):
        operation, argument = instruction.opname, instruction.argval
        is_integer = operation in _READS_CONSTANT and type(argument) is int
        if operation in _READS_OUTSIDE:
            value = outside_value(function, argument)
            outside.setdefault(argument, SimpleNamespace() if type(value) is ModuleType else copy(value))
        elif operation in _READS_ATTRIBUTE and name_just_read and type(outside[name_just_read]) is SimpleNamespace:
            member = vars(outside_value(function, name_just_read)).get(argument, UNDEFINED)
            setattr(outside[name_just_read], argument, copy(member))
        elif operation not in _HARMLESS and not is_integer:
            raise CannotServe("it does more than arithmetic")
        name_just_read = argument if operation in _READS_OUTSIDE else None
    return outside
