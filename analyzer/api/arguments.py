"""The arguments that the public functions share: their types, defaults and meanings.

A study spells out the keywords that only some studies take, and takes the rest as
`**options: Unpack[CommonOptions]`. At run time, the decorator `public` lists and explains them all.
"""

import inspect
import json
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from os import PathLike
from typing import Any, ParamSpec, TypedDict, TypeVar

from analyzer.errors import unknown
from analyzer.games import GAMES
from analyzer.strategies.plugins.definition import Plugin

P = ParamSpec("P")
R = TypeVar("R")

# A strategy: its name as on the command line, a file, or a function with `@analyzer.strategy`.
Named = str | PathLike[str] | Plugin
# Any number of strategies. A mapping or a Series gives labels or weights; a DataFrame is a roster.
Several = Named | Iterable[Named] | Mapping[Any, Any] | None
# The names of one team's players, or several teams.
Teams = str | Iterable[Named | Iterable[Named]] | None
# A number, or text such as "2.5M" or "30%".
Number = int | float | str
Path = str | PathLike[str]
# Files or DataFrames.
Rosters = Path | Iterable[Any] | None
Plugins = Path | Plugin | Iterable[Path | Plugin] | None
# Names with their values, or texts of the form NAME=VALUE.
Settings = Mapping[str, Any] | Iterable[str] | str | None
# An address, "local", or a `distributed.Client`.
Scheduler = object

# What an argument means, unless the docstring of its function says otherwise.
MEANINGS = {
    "strategies": "Another way to give the positional arguments, as a result's `request` does.",
    "roster": "CSV files or DataFrames with more strategies, one to a row.",
    "field": 'The strategies that fill the other seats, or their weights, as in {"liar": 0.3, '
    '"honest": 0.7}. By default, threshold.',
    "opponents": "In place of a field, exactly who sits in each of the other seats.",
    "seating": '"balanced" averages over the seats. "fixed" seats the players as listed, so one '
    "who plays against a field has the first seat.",
    "partners": 'Where a team sits: "together", which is side by side, "apart" or "anywhere".',
    "objective": 'What counts as better: "net_chips", "win_rate" or "loss_rate".',
    "game": f"One of {', '.join(map(json.dumps, GAMES))}. The first is the default.",
    "rules": 'Rule options to change, as in {"players": 5}.',
    "seed": "The same seed plays the same games. By default one is drawn.",
    "plugins": "Your own strategies, as files or as functions.",
    "threads": "How many threads play. By default, one for each CPU.",
    "scheduler": 'A Dask client, an address or "local", to play on a cluster.',
    "out": "A folder in which to save the result, its plots, its page and any trained policies.",
    "overwrite": "Replaces the result in `out`.",
    "resume": "Goes on with the stopped run in `out`. `simulate`, `compare`, `tournament` and "
    "`sweep` can also add games to a finished one.",
    "svg": "Saves the plots as SVG too.",
    "detail": "Also gathers what only plots need. By default, on with `out`.",
}


class CommonOptions(TypedDict, total=False):
    """The keywords that every study takes. `help()` on a study explains each."""

    game: str | None
    rules: Settings
    seed: Number | None
    plugins: Plugins
    threads: int | None
    scheduler: Scheduler
    out: Path | None
    overwrite: bool
    resume: bool
    svg: bool
    detail: bool | None


def all_arguments(
    own: Mapping[str, Any],
    *,
    game: str | None = None,
    rules: Settings = None,
    seed: Number | None = None,
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> dict[str, Any]:
    """Merge a study's `locals()` with its `**options`, and fill in the defaults of those.

    Editors that use Jedi do not read `Unpack`. They complete the options by following `**options`
    to this signature, so a study must pass them here itself.
    """
    merged = {**own, **locals()}
    return {name: value for name, value in merged.items() if name not in ("own", "options")}


def as_strategies(arguments: Mapping[str, Any], *names: str) -> dict[str, Any]:
    """Move the arguments with these names, each one strategy, under the key `strategies`."""
    rest = {name: value for name, value in arguments.items() if name not in names}
    if rest["strategies"] is None:
        given = [arguments[name] for name in names if arguments[name] is not None]
        rest["strategies"] = given[0] if len(given) == 1 else given
    return rest


def public(function: Callable[P, R]) -> Callable[P, R]:
    """Spell out a function's shared arguments in its signature and docstring, for `help()`.

    An unknown keyword then raises an `InputError` that suggests the nearest, not a `TypeError`.
    """
    signature = _with_options_spelled_out(inspect.signature(function))

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        for name in kwargs:
            if name not in signature.parameters:
                raise unknown(f"option of {function.__name__}", name, signature.parameters)
        return function(*args, **kwargs)

    call.__signature__ = signature  # type: ignore[attr-defined]
    call.__doc__ = _with_every_meaning(inspect.getdoc(function) or "", signature.parameters)
    return call


def _with_options_spelled_out(signature: inspect.Signature) -> inspect.Signature:
    if "options" not in signature.parameters:
        return signature
    *own, _ = signature.parameters.values()
    _, *common = inspect.signature(all_arguments).parameters.values()
    return signature.replace(parameters=[*own, *common])


def _with_every_meaning(docstring: str, names: Iterable[str]) -> str:
    """Rewrite the `Args:` section of a docstring, with an entry for each name in this order."""
    before, _, rest = docstring.partition("\n\nArgs:\n")
    section, gap, after = rest.partition("\n\n")
    meanings = MEANINGS | dict(re.findall(r"^    (\w+): (.*(?:\n {8}.*)*)", section, re.M))
    entries = (" ".join(f"{name}: {meanings.get(name, '')}".split()) for name in names)
    wrapper = textwrap.TextWrapper(
        96, initial_indent=" " * 4, subsequent_indent=" " * 8, break_on_hyphens=False
    )
    section = "\n".join(map(wrapper.fill, entries))
    return f"{before}\n\nArgs:\n{section}{gap}{after}"
