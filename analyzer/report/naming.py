"""A result with the names that a reader is shown. Its data keeps them as they were typed."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from analyzer.schema.answer import Answer

A = TypeVar("A", bound=Answer)

# The fields that hold the name of a strategy, or lists of such names.
_NAMING = frozenset(("name", "field", "against", "mutant", "resident", "cycles"))


def with_short_names(result: A) -> A:
    short = result.header.short_names
    return _renamed(result, short) if short else result


def _renamed(part: Any, short: Mapping[str, str], names: bool = False) -> Any:
    if isinstance(part, str):
        return short.get(part, part) if names else part
    if type(part) is list:
        return [_renamed(one, short, names) for one in part]
    if isinstance(part, Struct):
        fields = part.__struct_fields__
        return replace(part, **{f: _renamed(getattr(part, f), short, f in _NAMING) for f in fields})
    return part
