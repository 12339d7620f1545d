"""The types of the public functions' arguments, and the check of their names."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from os import PathLike
from typing import Any, ParamSpec, TypeVar

from analyzer.errors import unknown
from analyzer.strategies.plugins.definition import Plugin

P = ParamSpec("P")
R = TypeVar("R")

# A name as on the command line, a file, or a function decorated with `analyzer.strategy`.
Named = str | PathLike[str] | Plugin
# A mapping or a Series gives labels or weights, and a DataFrame is a roster.
Several = Named | Iterable[Named] | Mapping[Any, Any] | None
# The names of one team's players, or several teams.
Partners = str | Iterable[Named | Iterable[Named]] | None
# Text such as "2.5M" or "30%" is a number too.
Number = int | float | str
Path = str | PathLike[str]
# Files or DataFrames.
Rosters = Path | Iterable[Any] | None
Plugins = Path | Plugin | Iterable[Path | Plugin] | None
# Names with their values, or texts of the form NAME=VALUE.
Settings = Mapping[str, Any] | Iterable[str] | str | None
# An address, "local", or a `distributed.Client`.
Scheduler = object


def renamed(arguments: Mapping[str, Any], *names: str) -> dict[str, Any]:
    """The strategies that were given one by one, under `strategies` as a request has them."""
    rest = {name: value for name, value in arguments.items() if name not in names}
    if rest["strategies"] is None:
        given = [arguments[name] for name in names if arguments[name] is not None]
        rest["strategies"] = given[0] if len(given) == 1 else given
    return rest


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """A keyword that it does not have is bad input, with a hint, and not a TypeError."""
    known = list(inspect.signature(function).parameters)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        for name in [name for name in kwargs if name not in known]:
            if kwargs.pop(name) is not None:
                raise unknown(f"option of {function.__name__}", name, known)
        return function(*args, **kwargs)

    return call
