"""The keyword arguments that the public functions share."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypedDict

# A name as on the command line, or a function decorated with `analyzer.strategy`.
Named = str | Any
Several = Named | Sequence[Named]
Number = int | float | str
Path = str | PathLike[str]


class RunOptions(TypedDict, total=False):
    threads: int | None
    scheduler: Any
    out: Path | None
    overwrite: bool
    resume: bool
    svg: bool
    detail: bool | None


class Options(RunOptions, total=False):
    """docs/commands.md says what each does."""

    game: str
    rules: Mapping[str, Any] | Sequence[str] | str
    games: Number
    seed: Number | None
    seating: str
    objective: str
    plugins: Path | Sequence[Path]


class RosterOptions(Options, total=False):
    """For the functions that take any number of strategies."""

    roster: Path | Sequence[Path] | None
