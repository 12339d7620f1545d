"""The parts of Numba's extension API that users' functions need."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic, models, overload_method, register_model


def with_methods(record: np.dtype, methods: Sequence[Callable[..., Any]]) -> tuple[Any, Any]:
    """A Numba type for a record that has these methods, and a compiled cast of a record to it."""

    # A type of its own, as Numba would otherwise take a method's name for a missing field.
    class WithMethods(numba.types.Record):  # type: ignore[misc]
        pass

    register_model(WithMethods)(models.RecordModel)
    plain = numba.from_dtype(record)
    fields = [(name, field._asdict()) for name, field in plain.fields.items()]
    typed = WithMethods(fields, plain.size, plain.aligned)
    for method in methods:
        overload_method(WithMethods, method.__name__, jit_options={"boundscheck": True})(
            _always(method)
        )

    @intrinsic  # type: ignore[untyped-decorator]
    def cast(_: Any, one: Any) -> Any:
        return typed(one), lambda _context, _builder, _signature, arguments: arguments[0]

    return typed, cast


def _always(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)  # Numba compares the two signatures
    def choose(*_: Any, **__: Any) -> Any:
        return method

    return choose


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
