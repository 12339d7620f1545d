"""The parts of Numba's extension API that users' functions need."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic, overload_method


def add_method(record: np.dtype, name: str, function: Callable[..., Any]) -> None:
    """Let compiled code call `function(one_record, ...)` as a method of that record."""
    wanted = numba.from_dtype(record)

    def choose(self: Any, *arguments: Any, **keywords: Any) -> Any:
        return function if self == wanted else None

    choose.__wrapped__ = function  # type: ignore[attr-defined]  # Numba compares the signatures
    overload_method(numba.types.Record, name, jit_options={"boundscheck": True})(choose)


def tuple_reader(named_tuple: type, kinds: list[type]) -> Any:
    """A compiled `read(numbers, last)`: a named tuple of numbers, cast to `kinds`, then `last`."""
    types = [numba.typeof(kind()) for kind in kinds]

    @intrinsic  # type: ignore[untyped-decorator]
    def read(_: Any, numbers: Any, last: Any) -> Any:
        result = numba.types.BaseTuple.from_types([*types, last], named_tuple)

        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            start = context.make_array(numbers)(context, builder, arguments[0]).data
            places = (context.get_constant(numba.intp, place) for place in range(len(types)))
            loaded = (builder.load(builder.gep(start, [place])) for place in places)
            values = [
                context.cast(builder, value, numbers.dtype, kind)
                for value, kind in zip(loaded, types, strict=True)
            ]
            context.nrt.incref(builder, last, arguments[1])
            return context.make_tuple(builder, result, [*values, arguments[1]])

        return result(numbers, last), lower

    return read
