"""Numba extensions for users' plugins, which Numba compiles itself, to play one game at a time."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import compiler, compiler_machinery, ir, registry, untyped_passes
from numba.core.ccallback import CFunc
from numba.core.typing import templates
from numba.extending import intrinsic, models, overload_attribute, overload_method, register_model

from analyzer.lanes.cache import use_cache

Function = Callable[..., Any]


def with_members(
    record: np.dtype, methods: Sequence[Function] = (), attributes: Sequence[Function] = ()
) -> tuple[Any, Any]:
    """Make a Numba record type that also has these methods and computed attributes.

    Returns the type, and a compiled cast to it from a plain `record`. An attribute takes the place
    of the field of its name, which is then called `_all_NAME`.
    """

    # A type of its own, as Numba would otherwise take a method's name for a missing field.
    class WithMembers(numba.types.Record):  # type: ignore[misc]
        pass

    register_model(WithMembers)(models.RecordModel)
    plain = numba.from_dtype(record)
    hidden = {attribute.__name__: f"_all_{attribute.__name__}" for attribute in attributes}
    fields = [(hidden.get(name, name), field._asdict()) for name, field in plain.fields.items()]
    typed = WithMembers(fields, plain.size, plain.aligned)
    options = {"boundscheck": True, "forceinline": True}
    for overload, members in ((overload_method, methods), (overload_attribute, attributes)):
        for member in members:
            overload(WithMembers, member.__name__, jit_options=options)(_as_overload(member))

    @intrinsic  # type: ignore[untyped-decorator]
    def cast(_: Any, one: Any) -> Any:
        return typed(one), lambda _context, _builder, _signature, arguments: arguments[0]

    return typed, cast


def with_setters(setters: Mapping[str, Any]) -> type:
    """Return a pipeline for `njit` that turns `x.name = value` into `setters[name](x, value)`."""

    @compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
    class CallSetters(compiler_machinery.FunctionPass):  # type: ignore[misc]
        _name = "call_setters"

        def __init__(self) -> None:
            super().__init__()

        def run_pass(self, state: Any) -> bool:
            for block in state.func_ir.blocks.values():
                block.body = [new for old in block.body for new in rewritten(old, block.scope)]
            return True

    def rewritten(statement: Any, scope: Any) -> list[Any]:
        if not (isinstance(statement, ir.SetAttr) and statement.attr in setters):
            return [statement]
        place = statement.loc
        setter, unused = (scope.redefine(name, place) for name in ("$setter", "$unused"))
        call = ir.Expr.call(setter, [statement.target, statement.value], (), place)
        found = ir.Global(statement.attr, setters[statement.attr], place)
        return [ir.Assign(found, setter, place), ir.Assign(call, unused, place)]

    class Compiler(compiler.CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            passes.add_pass_after(CallSetters, untyped_passes.InlineInlinables)
            passes.finalize()
            return [passes]

    return Compiler


def native_function(
    function: FunctionType, signature: Any, cached: bool, before: Function
) -> tuple[Any, int]:
    """Compile a function, or load it from the cache if it is `cached`.

    Its name must be a hash of all that it uses. `before` is called only ahead of a real compile.
    Returns an object that keeps the code alive, and the address at which to call it by Numba's own
    convention, which spares the cost of the wrapper for C.
    """
    compiled: Any = CFunc(function, (signature.args, signature.return_type), locals={}, options={})
    if cached:
        registry.cpu_target.target_context.refresh()  # what it calls must be loaded first
        use_cache(compiled, function)
    compile_afresh = compiled._compile_uncached
    compiled._compile_uncached = lambda: (before(), compile_afresh())[1]
    compiled.compile()
    name = compiled.native_name.removeprefix("cfunc.")
    return compiled, compiled._library.get_pointer_to_function(name)


def python_behind(value: Any) -> list[FunctionType]:
    """Return the Python functions that Numba compiles for a value, or an empty list.

    The value may be made by `@intrinsic` or `@overload`.
    """
    found: list[Any] = []
    if isinstance(value, FunctionType):
        known = (kind for key, kind in templates.builtin_registry.globals if key is value)
        found = [getattr(t, "_overload_func", None) for kind in known for t in kind.templates]
    elif type(value).__module__.startswith("numba."):
        found = [getattr(value, "_defn", None)]
    return [function for function in found if isinstance(function, FunctionType)]


def _as_overload(method: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function as a Numba overload that chooses it for all types of arguments."""

    @wraps(method)  # Numba compares the two signatures
    def choose(*_: Any, **__: Any) -> Any:
        return method

    return choose


def tuple_reader(named_tuple: type, kinds: list[type]) -> Any:
    """Return a compiled `read(numbers, last)`, which builds a `named_tuple`.

    Its fields are the first elements of the array `numbers`, cast to `kinds`, and then `last`.
    """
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
