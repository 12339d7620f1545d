"""The attributes of a result: each is a key of its JSON, in the form that suits Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, overload

from analyzer.inputs.plugins import PluginFiles
from analyzer.schema.codec import Json

if TYPE_CHECKING:
    from pandas import DataFrame, Series

T = TypeVar("T")


class _Holder(Protocol):
    _data: Json


class Key(Generic[T]):
    """Gives a copy of the value. A result that lacks the key lacks the attribute."""

    def __init__(self, convert: Callable[[Any, Any], T] | None = None) -> None:
        """`convert` is given the value and the result."""
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> Self: ...
    @overload
    def __get__(self, result: _Holder, owner: type) -> T: ...
    def __get__(self, result: _Holder | None, owner: type) -> Any:
        if result is None:
            return self
        if self._name not in result._data:
            raise AttributeError(f"This result has no {self._name!r}.")
        value = copied(result._data[self._name])
        return value if value is None or self._convert is None else self._convert(value, result)


def table() -> Key[DataFrame]:
    def convert(rows: list[Json], _: object) -> DataFrame:
        import pandas as pd

        return pd.DataFrame(rows)

    return Key(convert)


def row(name: str) -> Key[Series]:
    def convert(values: Json, _: object) -> Series:
        import pandas as pd

        return pd.Series(values, name=name)

    return Key(convert)


def copied(part: T) -> T:
    """A deep copy of some JSON."""
    found: Any = part
    if isinstance(part, PluginFiles):
        found = PluginFiles(part)
        found.objects = part.objects
    elif isinstance(part, list):
        found = [copied(one) for one in part]
    elif isinstance(part, dict):
        found = {key: copied(one) for key, one in part.items()}
    return found  # type: ignore[no-any-return]
