"""What every study returns, and how it is saved and read back."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, overload

from analyzer.api.attributes import Key, copied
from analyzer.errors import RunError
from analyzer.execution.command import Command
from analyzer.execution.loading import RUN, page_of, read_result
from analyzer.execution.session import Ending, run_command
from analyzer.inputs.run_options import required_path
from analyzer.report.page import Page
from analyzer.runner.watcher import Watcher
from analyzer.schema.answer import Answer
from analyzer.schema.codec import Json, to_json
from analyzer.storage.folder import claimed, refuse_if_taken
from analyzer.storage.results import DrawingError, decoding, result_file, write_result
from analyzer.storage.slugs import folder_names
from analyzer.storage.upgrading import upgraded

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class _WithResult(BaseException):
    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.result)


class Interrupted(_WithResult, KeyboardInterrupt):
    """The run was stopped. `result` holds what was known by then, and is marked as partial."""


class UnfinishedError(_WithResult, RunError):
    """The run failed, but has a `result` to show, as when it could not be saved."""


class Result:
    """A study's answer. Each key of its JSON is an attribute, and tables are pandas DataFrames.

    Each function returns a subclass of its own, which has the keys of its study.
    """

    format = Key[int]()
    command = Key[str]()
    version = Key[str]()
    engine = Key[int]()
    games = Key[int]()
    """All the games that were played."""
    seed = Key[int]()
    plugins = Key[list[dict[str, str | None]]]()
    request = Key[dict[str, Any]]()
    """The arguments that make this result again, as in `simulate(**result.request)`."""
    partial = Key[bool]()
    """Whether the run was stopped before all its games were played."""
    timing = Key[dict[str, Any]]()

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @overload
    def plot(self) -> dict[str, Figure]: ...
    @overload
    def plot(self, name: str) -> Figure: ...
    @overload
    def plot(self, name: str | None = None, *, ax: Axes) -> Axes: ...
    def plot(
        self, name: str | None = None, ax: Axes | None = None
    ) -> dict[str, Figure] | Figure | Axes:
        """Draw the result with Matplotlib.

        Args:
            name: One plot, named as its file is. By default all of them, or with `ax` the first.
            ax: Your own axes to draw into, without a title or notes.

        Returns:
            The figures by name, or the one figure, or `ax`.
        """
        from analyzer.report.plots.gallery import draw_into, gallery, one_figure

        if ax is not None:
            return draw_into(self._page, name, ax)
        return gallery(self._page) if name is None else one_figure(self._page, name)

    def to_dict(self) -> dict[str, Any]:
        """A copy of the result's JSON."""
        return copied(self._data)

    def save(self, folder: str | PathLike[str], overwrite: bool = False, svg: bool = False) -> None:
        """Write result.json, the CSV files, the plots and report.html, as `out=` does."""
        _save(self._page, self._data, required_path("save", folder or "."), overwrite, svg)

    def __repr__(self) -> str:
        from analyzer.report.terminal import result_text

        return result_text(self._page)

    def _repr_html_(self) -> str:
        from analyzer.report.html import notebook_html

        return notebook_html(self._page)

    def __dir__(self) -> list[str]:
        names = (name for name in super().__dir__() if not _is_key(type(self), name))
        return [*names, *self._data]

    def __getstate__(self) -> Json:
        # The page is made again from the JSON, unless it holds more than that.
        page = vars(self).get("_page")
        keep = page and any(one.attached() for one in (page, *page.parts().values()))
        return {name: value for name, value in vars(self).items() if keep or name != "_page"}

    # Hidden from type checkers, which would otherwise take any name for an attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """For a key from a later version, and for a plain `Result` that was made by hand."""
            if name.startswith("_") or name not in self._data:
                raise AttributeError(f"This result has no {name!r}.")
            kind = type_of(self._data)
            return (
                getattr(kind(self._data), name) if _is_key(kind, name) else copied(self._data[name])
            )

    @cached_property
    def _page(self) -> Page:
        from analyzer.api.registry import COMMANDS

        with decoding(Path("This result")):
            return page_of(upgraded(self._data), COMMANDS)

    @classmethod
    def _ended(cls, ending: Ending) -> Self:
        result = cls(to_json(ending.page.result))
        result._page = ending.page
        if ending.message:
            raise (Interrupted if ending.stopped else UnfinishedError)(ending.message, result)
        return result


class StudyResult(Result):
    _command: ClassVar[Command[Any]]

    game = Key[str]()
    rules = Key[dict[str, Any]]()
    """The value of every rule option."""
    seating = Key[str]()
    objective = Key[str]()
    notes = Key[list[str]]()
    """Where the rules kept a parameter from doing what it says, or were new to a policy."""
    files = Key[list[dict[str, str]]]()
    """The path and the hash of each policy and mixture that was named."""
    short_names = Key[dict[str, str]]()
    """How tables and plots show names that were typed with parameters that change nothing."""

    @classmethod
    def _play(cls, arguments: Mapping[str, Any], watcher: Watcher | None = None) -> Self:
        return cls._ended(run_command(cls._command, arguments, watcher or Watcher()))


def load(folder: str | PathLike[str]) -> Result:
    """Read back a result that was saved with `out=` or `Result.save`, by any version.

    Args:
        folder: The folder, or its result.json.

    Returns:
        The subclass of `Result` that its study returns.

    Example:
        >>> analyzer.simulate(games=240, seed=1).save("table")
        >>> analyzer.load("table").games
        240
    """
    from analyzer.api.registry import COMMANDS

    page, data = read_result(result_file(required_path("load", folder or ".")), COMMANDS)
    result = type_of(data)(data)
    result._page = page
    return result


def type_of(data: Json) -> type[Result]:
    from analyzer.api.registry import RESULT_TYPES
    from analyzer.api.run import RunResult

    return {**RESULT_TYPES, RUN: RunResult}.get(str(data.get("command")), Result)


def _is_key(kind: type, name: str) -> bool:
    return isinstance(getattr(kind, name, None), Key)


def _save(page: Page, data: Json, folder: Path, overwrite: bool, svg: bool) -> None:
    for row in page.result.policies if isinstance(page.result, Answer) else ():
        if row.file not in page.attached():
            Watcher().warn(f"{row.file} was missing or changed, and is not saved with the result.")
    with claimed(folder):
        if not overwrite:
            refuse_if_taken(folder, may_resume=False)
        undrawn = None
        for name, own in folder_names(page.parts()).items():
            try:
                _save(page.parts()[name], data["studies"][name], folder / own, overwrite, svg)
            except DrawingError as error:
                undrawn = error
        write_result(page, data, folder, svg, Watcher().warn)
        if undrawn:
            raise undrawn
