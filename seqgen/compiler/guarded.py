"""Operations for compiled move functions. Each does as Python does, or raises, or fails to compile."""

import math
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core.typing import signature as signature_of
from numba.extending import intrinsic

from seqgen.compiler.jit import compiled


def _is_whole(kind: Any) -> bool:
    return types.unliteral(kind) in (types.int64, types.boolean)


def _is_comparable(kind: Any) -> bool:
    return all(map(_is_comparable, kind)) if isinstance(kind, types.BaseTuple) else _is_whole(kind)


def _checked(instruction: str) -> Any:
    def typer(_typing: Any, a: Any, b: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            result = getattr(builder, instruction)(*args)
            with builder.if_then(builder.extract_value(result, 1), likely=False):
                context.call_conv.return_user_exc(builder, OverflowError, ("a number passed 63 bits",))
            return builder.extract_value(result, 0)

        return (types.int64(types.int64, types.int64), emit) if _is_whole(a) and _is_whole(b) else None

    return intrinsic(typer)


def _only(accepts: Callable[[Any], bool], result: Any = None) -> Any:
    """A function that gives back its argument, as the type `result` if any, and compiles only for accepted types."""

    def typer(_typing: Any, given: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            context.nrt.incref(builder, signature.return_type, args[0])
            return args[0]

        kind = types.unliteral(given) if result is None else result
        return (signature_of(kind, kind), emit) if accepts(given) else None

    return intrinsic(typer)


def _compiled(function: Callable[..., Any]) -> Any:
    return compiled(function, forceinline=True)


add = _checked("sadd_with_overflow")
subtract = _checked("ssub_with_overflow")
multiply = _checked("smul_with_overflow")

whole = _only(_is_whole, types.int64)
comparable = _only(_is_comparable)
testable = _only(lambda kind: _is_whole(kind) or isinstance(kind, types.List | types.BaseTuple))
a_list = _only(lambda kind: isinstance(kind, types.List))


@_compiled
def negate(a: int) -> Any:
    return subtract(0, a)


@_compiled
def invert(a: int) -> Any:
    return subtract(-1, a)


@_compiled
def absolute(a: int) -> Any:
    return negate(a) if a < 0 else add(a, 0)


@_compiled
def _divisor(b: int) -> Any:
    # numba's own test is switched off in any function that a kernel calls.
    if b == 0:
        raise ZeroDivisionError
    return add(b, 0)


@_compiled
def floor_divide(a: int, b: int) -> Any:
    return negate(a) if b == -1 else add(a, 0) // _divisor(b)


@_compiled
def modulo(a: int, b: int) -> Any:
    return 0 if b == -1 else add(a, 0) % _divisor(b)


@_compiled
def divide_with_rest(a: int, b: int) -> Any:
    return floor_divide(a, b), modulo(a, b)


@_compiled
def power(base: int, exponent: int) -> Any:
    if exponent < 0:
        raise OverflowError("a negative power is not a whole number")
    result = 1
    for _ in range(exponent if absolute(base) > 1 else min(exponent, 2 + exponent % 2)):
        result = multiply(result, base)
    return result


@_compiled
def shift_left(a: int, bits: int) -> Any:
    return multiply(a, power(2, bits))


@_compiled
def shift_right(a: int, bits: int) -> Any:
    if bits < 0:
        raise OverflowError("a shift is negative")
    return add(a, 0) >> min(bits, 63)


@_compiled
def integer_root(n: int) -> Any:
    if not 0 <= add(n, 0) < 2**62:
        raise OverflowError("a square root is out of range")
    root = int(math.sqrt(n))
    return root - (root * root > n) + ((root + 1) * (root + 1) <= n)


@_compiled
def common_divisor(a: int, b: int) -> Any:
    return math.gcd(absolute(a), absolute(b))


@_compiled
def small(a: int) -> Any:
    """An argument of `range`, `enumerate` or a slice, whose own arithmetic must not overflow."""
    if absolute(a) >= 2**61:
        raise OverflowError("a range passed 61 bits")
    return add(a, 0)


@_compiled
def stride(a: int) -> Any:
    # numba would object only once the range is looped over.
    if a == 0:
        raise ValueError("a step is zero")
    return small(a)


@_compiled
def least(values: Any) -> Any:
    if len(values) == 0:
        raise ValueError("an empty sequence has no minimum")
    result = 2**63 - 1
    for value in values:
        result = min(result, whole(value))
    return result


@_compiled
def greatest(values: Any) -> Any:
    if len(values) == 0:
        raise ValueError("an empty sequence has no maximum")
    result = -(2**63)
    for value in values:
        result = max(result, whole(value))
    return result


@_compiled
def in_order(values: Any) -> Any:
    return sorted([comparable(value) for value in values])
