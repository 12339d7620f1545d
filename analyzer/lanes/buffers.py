"""Arrays as a kernel sees them: flat, with no bounds checks, and outside any mask."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from llvmlite import ir

from analyzer.lanes.functions import unsigned
from analyzer.lanes.storage import forget_contents, stack_space
from analyzer.lanes.trace import builder, call_llvm, current
from analyzer.lanes.values import BOOL, I32, I64, Kind, Lanes, Value


class Buffer:
    """A pointer to elements of one kind. Its loads and stores ignore the active mask."""

    def __init__(self, data: ir.Value, kind: Kind) -> None:
        self.data, self.kind = data, kind

    @classmethod
    def scratch(cls, kind: Kind, size: int) -> Buffer:
        """Allocate `size` elements on the stack, without initializing them."""
        space = stack_space(ir.ArrayType(kind.llvm(), size))
        return cls(builder().bitcast(space, kind.llvm().as_pointer()), kind)

    @classmethod
    def constant(cls, name: str, table: np.ndarray) -> Buffer:
        """Compile a read-only table into the kernel, once for each name."""
        module, kind = builder().module, kind_of(table.dtype)
        if name not in module.globals:
            content = ir.ArrayType(ir.IntType(8), table.nbytes)(bytearray(table.tobytes()))
            variable = ir.GlobalVariable(module, content.type, name)
            variable.initializer, variable.global_constant = content, True
            variable.linkage, variable.align = "internal", 64
        return cls(builder().bitcast(module.globals[name], kind.llvm().as_pointer()), kind)

    @classmethod
    def at(cls, address: Lanes, kind: Kind) -> Buffer:
        """Treat an integer address as a buffer."""
        return cls(builder().inttoptr(address.ir, kind.llvm().as_pointer()), kind)

    @property
    def address(self) -> Lanes:
        return Lanes(builder().ptrtoint(self.data, I64.llvm()), I64)

    def as_kind(self, kind: Kind) -> Buffer:
        """Return the same memory, read as elements of another kind."""
        return Buffer(builder().bitcast(self.data, kind.llvm().as_pointer()), kind)

    def after(self, offset: Value) -> Buffer:
        """Return the buffer that starts `offset` elements further on."""
        return Buffer(builder().gep(self.data, [I64(offset).ir], inbounds=True), self.kind)

    def __getitem__(self, index: Value) -> Lanes:
        """Load one element, or gather one for each lane if the index is a vector.

        A vector index is read as unsigned. Inactive lanes load too, so keep their index in range.
        """
        if isinstance(index, Lanes) and index.width:
            # Gathers came before AVX-512, but on most of those processors they are slow.
            gather = (
                self._gather if current().processor.has_mask_registers else self._load_each_lane
            )
            return gather(index)
        return Lanes(builder().load(self.after(index).data), self.kind)

    def _load_each_lane(self, index: Lanes) -> Lanes:
        found = self.kind.llvm(index.width)(ir.Undefined)
        for lane, place in enumerate(_one_by_one(index)):
            found = builder().insert_element(found, self[unsigned(place)].ir, I32(lane).ir)
        return Lanes(found, self.kind)

    def _gather(self, index: Lanes) -> Lanes:
        vector, index = self.kind.llvm(index.width), I32(unsigned(index))
        places = builder().gep(self.data, [index.ir], source_etype=self.kind.llvm())
        places.type = ir.VectorType(self.data.type, index.width)  # llvmlite takes it for a scalar
        name = f"llvm.masked.gather.{self.kind.suffix(index.width)}.v{index.width}p0"
        aligned, everywhere = I32(self.kind.bits // 8), BOOL(True).spread(index.width)
        found = call_llvm(name, vector, places, aligned.ir, everywhere.ir, vector(None))
        return Lanes(found, self.kind)

    def __setitem__(self, index: Value, value: Value) -> None:
        builder().store(self.kind(value).ir, self.after(index).data)

    def add_at(self, index: Lanes, amounts: Lanes) -> None:
        """Add every lane's amount at its index, as `numpy.add.at` does."""
        for place, amount in zip(_one_by_one(index), _one_by_one(amounts), strict=True):
            self[unsigned(place)] += amount

    def fresh(self, index: Value) -> Lanes:
        """Load an element atomically, and so anew each time, as another thread may change it."""
        load = builder().load_atomic(self.after(index).data, "monotonic", self.kind.bits // 8)
        return Lanes(load, self.kind)

    def prefetch(self) -> None:
        """Begin to bring the first element into the processor's cache. Any address is safe."""
        read, keep_near, data = I32(0), I32(3), I32(1)
        call_llvm("llvm.prefetch.p0", ir.VoidType(), self.data, read.ir, keep_near.ir, data.ir)

    def row(self, width: int) -> Lanes:
        """Load the first `width` elements as one vector."""
        return Lanes(builder().load(self._as_row(width), align=self.kind.bits // 8), self.kind)

    def put_row(self, row: Lanes) -> None:
        """Store a vector in the first elements."""
        builder().store(self.kind(row).ir, self._as_row(row.width), align=self.kind.bits // 8)

    def _as_row(self, width: int) -> ir.Value:
        return builder().bitcast(self.data, self.kind.llvm(width).as_pointer())


def _one_by_one(vector: Lanes) -> Iterator[Lanes]:
    """Yield each lane as a scalar, by way of memory: a load is cheaper than an extraction."""
    copy = Buffer.scratch(vector.kind, vector.width)
    copy.put_row(vector)
    forget_contents(copy.data)
    for lane in range(vector.width):
        yield Lanes(builder().load(copy.after(lane).data), vector.kind)


def kind_of(dtype: np.dtype) -> Kind:
    return Kind(dtype.kind == "f", 8 * dtype.itemsize)
