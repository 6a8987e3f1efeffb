"""How the hot loops are compiled, and the bit operations that they share."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it can do without the cost of counting references.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_NO_PYTHON_ENTRY: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _cache_per_source_version(config: Any) -> None:
    """numba notices a change to a function's own file, but not to the files that it calls."""
    package = Path(__file__).parent
    digest = sha256(b"".join(path.read_bytes() for path in sorted(package.glob("*.py"))))
    root = Path(config.CACHE_DIR or package / "__pycache__")
    config.CACHE_DIR = str(root / digest.hexdigest()[:16])


_cache_per_source_version(numba.config)


def compiled(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk."""
    return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS, **_NO_PYTHON_ENTRY)(function))


def _population_count(_typing_context: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


count_bits = cast(Callable[[int], int], intrinsic(_population_count))
lowest_bit = cast(Callable[[int], int], numbers.trailing_zeros)
_leading_zeros = cast(Callable[[int], int], numbers.leading_zeros)


@inlined
def highest_bit(bits: int) -> int:
    return 63 - _leading_zeros(bits)
