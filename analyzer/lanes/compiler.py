"""Turns vector code into a cached, GIL-free Numba function. Numba's extension API stays here."""

import gc
import hashlib
import os
import platform
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from llvmlite import binding
from numba.core import cgutils
from numba.extending import intrinsic

from analyzer.errors import InputError
from analyzer.lanes.buffers import Buffer, kind_of
from analyzer.lanes.cache import require_compiler, use_cache
from analyzer.lanes.processor import Processor
from analyzer.lanes.trace import Trace, tracing

Kernel = Callable[[tuple[np.ndarray, ...]], None]
WIDTHS = ("8", "16", "32", "64")


def processor() -> Processor:
    """Return the processor that Numba compiles for."""
    return Processor.named(platform.machine(), *_cpu())


def lane_count(most: int = 64) -> int:
    """Return how many games to play at once. It changes the speed and nothing else.

    `BLUFF_LANES` overrides both the processor's own number and `most`.
    """
    chosen = os.environ.get("BLUFF_LANES")
    if not chosen:
        return min(most, processor().lanes)
    if chosen not in WIDTHS:
        raise InputError(f"BLUFF_LANES must be one of {', '.join(WIDTHS)}, not {chosen!r}.")
    return int(chosen)


def compile_kernel(
    write: Callable[[list[Buffer]], None],
    dtypes: Sequence[np.dtype],
    width: int,
    key: str,
    optimized: bool = True,
) -> Kernel:
    """Trace `write` into a kernel of `width` lanes, or load that kernel from the cache.

    The kernel takes a tuple of flat arrays of these `dtypes`, which `write` sees as buffers. Numba
    does not see edits in the modules that `write` calls, so `key` must cover their source. One that
    is not `optimized` gives the same answers more slowly, and compiles in half the time.
    """
    require_compiler()

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _optimize_once(context.active_code_library, optimized)
        arrays = zip(signature.args[0], cgutils.unpack_tuple(builder, arguments[0]), strict=True)
        starts = [context.make_array(kind)(context, builder, array).data for kind, array in arrays]
        with tracing(Trace(builder, width, processor())):
            write([Buffer(*pair) for pair in zip(starts, map(kind_of, dtypes), strict=True)])
        return context.get_dummy_value()

    @intrinsic  # type: ignore[untyped-decorator]
    def body(_: Any, arrays: Any) -> Any:
        return numba.none(arrays), lower

    # One name, and so one cache index, for each kernel: Numba's index is not safe when two
    # processes add different entries to it at once.
    name = (
        "kernel_" + hashlib.sha256(repr((key, width, optimized, _cpu())).encode()).hexdigest()[:24]
    )
    function = FunctionType(_kernel.__code__, {"_body": body, "__name__": __name__}, name)
    function.__qualname__ = name
    # A kernel allocates nothing, so it can do without Numba's runtime, which is slow to start.
    kernel = numba.njit(nogil=True, no_cfunc_wrapper=True, _nrt=False)(function)
    use_cache(kernel, function)
    with _no_garbage_collection():
        kernel.compile((numba.types.Tuple([numba.from_dtype(dtype)[::1] for dtype in dtypes]),))
    kernel.disable_compile()
    return kernel  # type: ignore[no-any-return]


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Tracing makes very many objects that all live on, so searching them only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _optimize_once(library: Any, at_all: bool) -> None:
    """Have Numba run only the last of its three rounds of LLVM passes on a kernel, if any.

    The first two prepare for pruning reference counts, which a kernel has none of. Without them it
    compiles in about a quarter less time, and runs as fast.
    """
    codegen = library.codegen

    def optimize() -> None:
        if at_all:
            passes, builder = codegen._module_pass_manager()
            passes.run(library._final_module, builder)

    library._optimize_functions = lambda module: setattr(
        module, "data_layout", codegen._data_layout
    )
    library._optimize_final_module = optimize


def _kernel(arrays: tuple[np.ndarray, ...]) -> None:
    """The template that is copied, under a name of its own, for each kernel."""
    _body(arrays)  # type: ignore[name-defined]  # noqa: F821 (each copy is given its own)


@cache  # asking the processor takes half a millisecond in a virtual machine
def _cpu() -> tuple[str, str]:
    """Return LLVM's name for the target processor, and its list of features."""
    name, features = numba.config.CPU_NAME, numba.config.CPU_FEATURES
    if features is None:
        features = binding.get_host_cpu_features().flatten()
    return name or binding.get_host_cpu_name(), features
