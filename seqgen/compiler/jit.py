"""The one way in which kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Compile on first use, without the GIL, so that plain threads give every core work."""
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:
        # Neither the source's folder nor the user's cache folder can be written.
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


def inline(function: F) -> F:
    """A piece of a kernel, compiled into its callers."""
    return cast(F, numba.njit(inline="always", error_model="numpy")(function))


@inline
def at(index: Any) -> Any:
    """An index known not to be negative, which spares numba its test for counting from the end."""
    return np.uint64(index)
