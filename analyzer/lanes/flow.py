"""Masked blocks, and the branches and loops that run in a kernel.

A Python `if` or `for` is settled during tracing, while these run with the games. A value made
inside a branch or a loop cannot be used after it, so carry it out in a `Local` or a `Field`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from llvmlite import ir

from analyzer.lanes import masks
from analyzer.lanes.functions import lane_bits, trailing_zeros
from analyzer.lanes.trace import builder, changed, current
from analyzer.lanes.values import BOOL, I16, Lanes, Value, promoted

# Most tables have no more seats than this.
UNROLLED = 4


def active() -> Lanes:
    """Return the mask of the active lanes: those that a store would now change."""
    mask: Lanes | None = current().mask
    return BOOL(True) if mask is None else mask


def any_lane(mask: Lanes) -> Lanes:
    """Return a scalar that says whether the mask is set in any active lane."""
    if current().mask is not None:
        mask &= active()
    return Lanes(masks.any_set(mask.ir), BOOL) if mask.width else mask


@contextmanager
def when(condition: Lanes, rare: bool = False) -> Iterator[None]:
    """Branch on a scalar, so that all lanes run the block or skip it together.

    `rare` marks the block as unlikely, so that LLVM keeps its registers for the code outside.
    """
    with builder().if_then(condition.ir, likely=False if rare else None):
        yield


@contextmanager
def sometimes(condition: Lanes) -> Iterator[None]:
    """Like a `rare` branch, for a block that some kernel calls run all the time.

    LLVM leaves a rare block a single register, which makes it several times slower.
    """
    before = builder().block
    with when(condition):
        before.terminator.set_weights([1, 6])
        yield


@contextmanager
def only(mask: Lanes, skip: bool = False) -> Iterator[None]:
    """Mask a block, as an `if` for vectors: every lane computes, but only those in `mask` store.

    With `skip`, the kernel jumps over the block when none of those lanes is active.
    """
    with when(any_lane(mask)) if skip else nullcontext(), changed(mask=mask & active()):
        yield


@contextmanager
def unmasked() -> Iterator[None]:
    """Let stores change inactive lanes too, which saves a blend if only active lanes read them."""
    with changed(mask=None):
        yield


@contextmanager
def in_lane(lane: Value) -> Iterator[None]:
    """Within the block, read and write the variables of just one lane, as scalars."""
    with changed(lane=I16(lane), mask=None):
        yield


@contextmanager
def repeat() -> Iterator[Callable[[Lanes], None]]:
    """Loop over the block. Yields a function that leaves the loop if a scalar condition holds."""
    code = builder()
    top, after = code.append_basic_block("repeat"), code.append_basic_block("repeated")
    code.branch(top)
    code.position_at_end(top)

    def leave_if(condition: Lanes) -> None:
        rest = code.append_basic_block("goes_on")
        code.cbranch(condition.ir, after, rest)
        code.position_at_end(rest)

    yield leave_if
    _forbid_unrolling(code.branch(top))
    code.position_at_end(after)


def steps(stop: Value, start: Value = 0, step: Value = 1) -> Iterator[Lanes]:
    """Loop over a range of scalars, in the kernel. Never `break` or `return` from the body.

    The Python body runs once, to be traced.
    """
    first, last, stride = promoted(start, stop, step)

    def advance(number: Lanes) -> Lanes:
        # Told that it cannot overflow, LLVM turns the counter into an address.
        return Lanes(builder().add(number.ir, stride.ir, flags=["nsw"]), number.kind)

    yield from _loop_over(first, lambda number: number >= last, advance)


def unrolled(stop: Lanes, start: int = 0) -> Iterator[Lanes]:
    """Loop from `start` to `stop`, with the body written out for each number below `UNROLLED`.

    Those numbers run whatever `stop` is, so the body must be harmless beyond it.
    """
    yield from map(I16, range(start, UNROLLED))
    with when(stop > UNROLLED, rare=True):
        yield from steps(stop, start=UNROLLED)


def set_bits(bits: Lanes) -> Iterator[Lanes]:
    """Loop over the indices of the bits that are set in a scalar, lowest first."""
    for rest in _loop_over(bits, lambda rest: rest == 0, lambda rest: rest & rest - 1):
        yield trailing_zeros(rest)


def active_lanes() -> Iterator[Lanes]:
    """Loop over the numbers of the active lanes, with the body inside `in_lane`."""
    for lane in set_bits(lane_bits(active())):
        with in_lane(lane):
            yield lane


def _loop_over(
    first: Lanes, ended: Callable[[Lanes], Lanes], advance: Callable[[Lanes], Lanes]
) -> Iterator[Lanes]:
    """Emit a loop whose variable goes from `first` by `advance` until `ended`. Yields it once."""
    code = builder()
    before = code.block
    with repeat() as leave_if:
        position = Lanes(code.phi(first.ir.type), first.kind)
        position.ir.add_incoming(first.ir, before)
        leave_if(ended(position))
        yield position
        position.ir.add_incoming(advance(position).ir, code.block)


def _forbid_unrolling(branch: ir.Instruction) -> None:
    # These loops are short and already work on vectors: unrolling only slows the compile.
    module = builder().module
    hints = [
        module.add_metadata([ir.MetaDataString(module, "llvm.loop.unroll.disable")]),
        module.add_metadata([ir.MetaDataString(module, "llvm.loop.isvectorized"), BOOL(True).ir]),
    ]
    # LLVM wants the node to name itself first, which llvmlite's own constructor cannot say.
    loop = ir.MDValue(module, hints, name=str(len(module.metadata)))
    loop.operands = (loop, *hints)
    branch.set_metadata("llvm.loop", loop)
