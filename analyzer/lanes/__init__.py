"""A tracer that turns Python into SIMD code, so that one CPU core plays many games at once.

A *lane* is one element of an LLVM vector, and each game has one. *Vector code* is ordinary Python
that works on `Lanes` values. It runs only once, while Numba compiles, and computes nothing: each
operator appends the LLVM instruction that does its work for every lane. Running it so is called
*tracing*, as in JAX. The function that results is a *kernel*. It takes a tuple of flat NumPy
arrays, releases the GIL, and is cached on disk. This one halves the even numbers of a vector:

    def halve_evens(buffers: list[Buffer]) -> None:
        number = Local(I32, buffers[0].row(16))
        with only(number.value & 1 == 0):
            number.value >>= 1
        buffers[0].put_row(number.value)

    kernel = compiler.compile_kernel(halve_evens, [np.dtype("i4")], 16, "halve_evens")
    kernel((np.arange(16, dtype="i4"),))

A Python `if` or `for` is settled during tracing, and cannot depend on a `Lanes`. Lanes cannot
branch apart either, so a condition that differs by game is a *mask*: all lanes compute, and only
the *active* ones store their results. A `Lanes` of width 0 is a *scalar*, which all lanes share.

* values.py, functions.py: `Lanes`, its element types, its operators and its functions.
* flow.py: masked blocks, and the branches and loops that run in the kernel.
* storage.py, buffers.py: the kernel's variables, and the arrays that it is given.
* trace.py, masks.py, processor.py: the tracer's state, and what differs by processor.
* compiler.py, cache.py: making a kernel, and keeping it on disk.
* scalars.py: Numba extensions for users' plugins, which are compiled and not traced.
"""

from analyzer.lanes.buffers import Buffer
from analyzer.lanes.flow import (
    active,
    active_lanes,
    any_lane,
    in_lane,
    only,
    repeat,
    set_bits,
    sometimes,
    steps,
    unmasked,
    unrolled,
    when,
)
from analyzer.lanes.functions import (
    bit_count,
    bits_of,
    call_address,
    clip,
    differ,
    element,
    lane_bits,
    lane_numbers,
    largest,
    maximum,
    minimum,
    real_of,
    running_total,
    sqrt,
    total,
    trailing_zeros,
    unsigned,
    where,
)
from analyzer.lanes.storage import Form, Local, Store
from analyzer.lanes.values import BOOL, F32, F64, I16, I32, I64, Kind, Lanes, Value

__all__ = [
    "BOOL",
    "F32",
    "F64",
    "I16",
    "I32",
    "I64",
    "Buffer",
    "Form",
    "Kind",
    "Lanes",
    "Local",
    "Store",
    "Value",
    "active",
    "active_lanes",
    "any_lane",
    "bit_count",
    "bits_of",
    "call_address",
    "clip",
    "differ",
    "element",
    "in_lane",
    "lane_bits",
    "lane_numbers",
    "largest",
    "maximum",
    "minimum",
    "only",
    "real_of",
    "repeat",
    "running_total",
    "set_bits",
    "sometimes",
    "sqrt",
    "steps",
    "total",
    "trailing_zeros",
    "unmasked",
    "unrolled",
    "unsigned",
    "when",
    "where",
]  # fmt: skip
