"""Functions of vectors. Each is exact or correctly rounded, so every CPU gives the same answer."""

from llvmlite import ir

from analyzer.lanes import masks
from analyzer.lanes.trace import builder, call_llvm, current
from analyzer.lanes.values import (
    BOOL,
    F32,
    I16,
    I32,
    I64,
    Lanes,
    Value,
    compared,
    is_constant,
    promoted,
)


def where(condition: Lanes, yes: Value, no: Value) -> Lanes:
    """Return `yes` in the lanes where the condition holds, and `no` elsewhere, as NumPy does."""
    a, b = promoted(yes, no)
    width = max(a.width, condition.width)
    a, b = a.spread(width), b.spread(width)
    if a.kind == BOOL and width:
        return condition & a | ~condition & b
    if not condition.width:
        return Lanes(builder().select(condition.ir, a.ir, b.ir), a.kind)
    with_zero = is_constant(yes, 0) or is_constant(no, 0)
    return Lanes(masks.blend(condition.ir, a.ir, b.ir, a.kind.bits, with_zero), a.kind)


def minimum(first: Value, second: Value) -> Lanes:
    a, b = promoted(first, second, least=I16)
    return Lanes(builder().select(compared("<", a, b), a.ir, b.ir), a.kind)


def maximum(first: Value, second: Value) -> Lanes:
    a, b = promoted(first, second, least=I16)
    return Lanes(builder().select(compared(">", a, b), a.ir, b.ir), a.kind)


def clip(value: Value, low: Value, high: Value) -> Lanes:
    return maximum(low, minimum(value, high))


def sqrt(value: Lanes) -> Lanes:
    return _unary("sqrt", F32(value))


def bit_count(value: Lanes) -> Lanes:
    return _unary("ctpop", value)


def trailing_zeros(value: Lanes) -> Lanes:
    return _unary("cttz", value, BOOL(False).ir)


def unsigned(value: Lanes) -> Lanes:
    """Widen an integer to 64 bits, with zeros above it whatever its sign."""
    return Lanes(builder().zext(value.ir, I64.llvm(value.width)), I64)


def bits_of(value: Lanes) -> Lanes:
    """Reinterpret a 32-bit float as an integer."""
    return Lanes(builder().bitcast(value.ir, I32.llvm(value.width)), I32)


def real_of(bits: Lanes) -> Lanes:
    """Reinterpret a 32-bit integer as a float."""
    return Lanes(builder().bitcast(bits.ir, F32.llvm(bits.width)), F32)


def element(value: Value, lane: Lanes) -> Value:
    """Return one lane of a vector as a scalar. A scalar is returned as it is."""
    if not isinstance(value, Lanes) or not value.width:
        return value
    found = builder().extract_element(value.ir, lane.ir)
    return Lanes(builder().trunc(found, BOOL.llvm()) if value.kind == BOOL else found, value.kind)


def total(value: Lanes) -> Lanes:
    """Return the sum of a vector of integers over all its lanes, active or not."""
    name = f"llvm.vector.reduce.add.{value.kind.suffix(value.width)}"
    return Lanes(call_llvm(name, value.kind.llvm(), value.ir), value.kind)


def running_total(value: Lanes) -> Lanes:
    """Return in each lane the sum of a vector of integers up to that lane, itself included."""
    width, shift = value.width, 1
    zeros = value.kind(0).spread(width)
    while shift < width:
        places = I32.llvm(width)(list(range(width - shift, 2 * width - shift)))
        value += Lanes(builder().shuffle_vector(zeros.ir, value.ir, places), value.kind)
        shift *= 2
    return value


def largest(value: Lanes) -> Lanes:
    """Return the maximum of a vector of floats over all its lanes, none of which may be NaN."""
    while value.width > 1:
        half = value.width // 2
        halves = (I32.llvm(half)(list(range(first, first + half))) for first in (0, half))
        parts = (builder().shuffle_vector(value.ir, value.ir, places) for places in halves)
        value = maximum(*(Lanes(part, value.kind) for part in parts))
    return Lanes(builder().extract_element(value.ir, I32(0).ir), value.kind)


def differ(first: Lanes, second: Lanes) -> Lanes:
    """Return a scalar that says whether two vectors of integers differ in any lane."""
    a, b = promoted(first, second)
    name = f"llvm.vector.reduce.or.{a.kind.suffix(a.width)}"
    return Lanes(call_llvm(name, a.kind.llvm(), (a ^ b).ir), a.kind) != 0


def call_address(address: Lanes, *arguments: ir.Value) -> Lanes:
    """Call a C function that returns a 32-bit integer."""
    signature = ir.FunctionType(I32.llvm(), [argument.type for argument in arguments])
    function = builder().inttoptr(address.ir, signature.as_pointer())
    return Lanes(builder().call(function, arguments), I32)


def lane_numbers(width: int = 0) -> Lanes:
    """Return the vector 0, 1, 2, ..., which is by default as wide as the kernel."""
    width = width or current().width
    return Lanes(I32.llvm(width)(list(range(width))), I32)


def lane_bits(mask: Lanes) -> Lanes:
    """Pack a mask into one integer, with lane 0 in the lowest bit."""
    width = mask.width or current().width
    packed = builder().bitcast(masks.to_bits(mask.spread(width).ir), ir.IntType(width))
    return Lanes(builder().zext(packed, I64.llvm()), I64)


def _unary(name: str, value: Lanes, *flags: ir.Value) -> Lanes:
    full_name = f"llvm.{name}.{value.kind.suffix(value.width)}"
    return Lanes(call_llvm(full_name, value.ir.type, value.ir, *flags), value.kind)
