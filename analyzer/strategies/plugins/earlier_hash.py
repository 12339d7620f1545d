"""The hash that the first release gave a plugin, by which its checkpoints are still recognized."""

import hashlib
import inspect
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from analyzer.strategies.plugins.definition import Plugin


def earlier_hash(plugin: Plugin) -> str:
    """Nothing here may change."""
    if plugin._source:
        return plugin._source
    parts: list[object] = [plugin._base and plugin._base.spelled, plugin._options]
    parts += [_contents(function, set()) for function in (plugin._decide, plugin._watch)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _contents(value: Any, seen: set[FunctionType]) -> Any:
    value = getattr(value, "py_func", value)
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [_contents(c, seen) for c in value.co_consts]
    if isinstance(value, np.ndarray):
        return value.shape, str(value.dtype), hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, tuple):
        return [_contents(part, seen) for part in value]
    if not isinstance(value, FunctionType):
        return repr(value) if isinstance(value, int | float | str | np.generic) else None
    if value in seen:
        return value.__name__
    seen.add(value)
    used = inspect.getclosurevars(value)
    values = sorted({**used.globals, **used.nonlocals}.items())
    code = _contents((value.__code__, value.__defaults__), seen)
    return code, [(name, _contents(one, seen)) for name, one in values]
