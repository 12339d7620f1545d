"""Draws from a softmax in every lane at once. Each gets just what `forward.sample` would draw."""

from collections.abc import Callable, Iterator

from analyzer.lanes import (
    F32,
    I16,
    I32,
    I64,
    Buffer,
    Lanes,
    Local,
    active,
    any_lane,
    element,
    lane_numbers,
    maximum,
    set_bits,
    steps,
    unmasked,
    unsigned,
    where,
)
from analyzer.network.vectors import fixed_point_exp


class Logits:
    """Room for `count` logits in each lane, with a row across the lanes for each."""

    def __init__(self, count: int) -> None:
        self._count, self._lanes = count, lane_numbers().width
        self._rows = Buffer.scratch(F32, count * self._lanes)

    def put(self, lane: Lanes, logits: Lanes) -> None:
        """Set one lane's logits, from a vector across them."""
        for index in range(self._count):
            self._rows[index * self._lanes + lane] = element(logits, I32(index))

    def sample(
        self, legal: Lanes, random_bits: Lanes, changed: Callable[[Lanes, Lanes], Lanes]
    ) -> Lanes:
        """Draw one of the indices whose bits are set in `legal`, in each active lane.

        `changed` takes an index and its row of logits, and returns those to draw by.
        """
        legal, anywhere = where(active(), legal, 0), Local(I64, shared=True)
        for index in steps(I64(self._count)):
            anywhere.value |= I64(any_lane(legal & I32(1 << index) != 0)) << index

        def rows(table: Buffer) -> Iterator[tuple[Lanes, Buffer, Lanes]]:
            for index in set_bits(anywhere.value):
                yield index, table.after(index * self._lanes), legal & I32(1 << index) != 0

        starts = Buffer.scratch(I32, self._count * self._lanes)
        with unmasked():
            best, total, chosen = Local(F32, -1e30), Local(I32), Local(I16)
            for index, row, allowed in rows(self._rows):
                logits = where(allowed, changed(index, row.row(self._lanes)), -1e30)
                best.value = maximum(best.value, logits)
                row.put_row(logits)
            for index, row, allowed in rows(self._rows):
                starts.after(index * self._lanes).put_row(total.value)
                total.value += fixed_point_exp(row.row(self._lanes) - best.value, allowed)
            ticket = I32(unsigned(random_bits) * unsigned(total.value) >> 32)
            for index, start, _ in rows(starts):
                chosen.value = where(start.row(self._lanes) <= ticket, I16(index), chosen.value)
        return chosen.value
