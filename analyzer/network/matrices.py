"""Kernels for a matrix product and an orthonormal basis, which give the same bits on every CPU.

BLAS and LAPACK add in an order that depends on the processor, so training cannot use them. Here a
matrix is float32, lies row by row, and has a multiple of `BLOCK` for each of its sizes.
"""

import numpy as np

from analyzer.lanes import F32, Buffer, Local, sqrt, steps
from analyzer.network.shape import BLOCK
from analyzer.network.vectors import Accumulator

PRODUCT_DTYPES = tuple(map(np.dtype, ["i8", "f4", "f4", "f4"]))
BASIS_DTYPES = tuple(map(np.dtype, ["i8", "f4", "f4"]))
# Each load of the right matrix serves so many rows of the product.
_ROWS_AT_ONCE = 2


def multiply(buffers: list[Buffer]) -> None:
    """The kernel that writes `left @ right`. The sizes are its rows, terms and columns."""
    sizes, left, right, product = buffers
    rows, terms, columns = (sizes[n] for n in range(3))
    for column in steps(columns, step=BLOCK):
        for first in steps(rows, step=_ROWS_AT_ONCE):
            sums = [Accumulator(F32(0).spread(BLOCK)) for _ in range(_ROWS_AT_ONCE)]
            for term in steps(terms):
                factors = right.after(term * columns + column).row(BLOCK)
                for row, one in enumerate(sums):
                    one.add(left[(first + row) * terms + term] * factors)
            for row, one in enumerate(sums):
                product.after((first + row) * columns + column).put_row(one.value)


def orthonormalize(buffers: list[Buffer]) -> None:
    """The kernel of the modified Gram-Schmidt process, on the columns of a square matrix.

    It uses up `matrix`, whose columns must be independent, and writes the `basis` as rows.
    """
    sizes, matrix, basis = buffers
    size = sizes[0]
    for number in steps(size):
        unit, squares = basis.after(number * size), Local(F32, shared=True)
        for row in steps(size):
            unit[row] = entry = matrix[row * size + number]
            squares.value += entry * entry
        for row in steps(size, step=BLOCK):
            unit.after(row).put_row(unit.after(row).row(BLOCK) / sqrt(squares.value))
        # The earlier columns of this block are changed too, but they are not read again.
        for column in steps(size, start=number & -BLOCK, step=BLOCK):
            along = Accumulator(F32(0).spread(BLOCK))
            for row in steps(size):
                along.add(unit[row] * matrix.after(row * size + column).row(BLOCK))
            for row in steps(size):
                part = matrix.after(row * size + column)
                part.put_row(part.row(BLOCK) - unit[row] * along.value)
