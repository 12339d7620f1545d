"""The base classes of results, and the way from a study's arguments to its result."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

from analyzer.api.attributes import JsonKey, copy_json, table
from analyzer.errors import RunError
from analyzer.execution.commands import COMMANDS
from analyzer.execution.ending import Ending
from analyzer.execution.loading import page_of
from analyzer.execution.single import run_command
from analyzer.inputs.run_options import required_path
from analyzer.report.page import Page
from analyzer.runner.watcher import Watcher
from analyzer.schema.answer import Answer
from analyzer.schema.codec import Json, to_json
from analyzer.storage.folder import claimed, refuse_if_taken
from analyzer.storage.migrations import upgrade_result
from analyzer.storage.results import DrawingError, decoding, input_hashes, write_result
from analyzer.storage.slugs import folder_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class _WithResult(BaseException):
    """An exception that carries a `result`, and keeps it when it is pickled."""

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

    format = JsonKey[int]()
    """The version of the JSON's layout."""
    command = JsonKey[str]()
    """The name of the function that made it."""
    version = JsonKey[str]()
    """The version of the package that made it."""
    engine = JsonKey[int]()
    """A number that changes whenever a seed would play other games."""
    games = JsonKey[int]()
    """All the games that were played."""
    seed = JsonKey[int]()
    """The seed that was given, or else drawn."""
    plugins = JsonKey[list[dict[str, str | None]]]()
    """The `name`, `file` and `sha256` of each of your own strategies."""
    request = JsonKey[dict[str, Any]]()
    """The arguments that make this result again, as in `simulate(**result.request)`."""
    partial = JsonKey[bool]()
    """Whether the run was stopped before all its games were played."""
    timing = JsonKey[dict[str, Any]]()
    """The `seconds` that it took, and the `games_per_second` while it played."""

    def __init__(self, data: dict[str, Any], page: Page | None = None) -> None:
        self._data = data
        if page is not None:
            self._page = page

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
            name: One plot, by the name of its file. By default all of them, or with `ax` the first.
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
        return copy_json(self._data)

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
        # Leave out the keys that this result lacks, as reading one would raise.
        return [
            name
            for name in super().__dir__()
            if name in self._data or not isinstance(getattr(type(self), name, None), JsonKey)
        ]

    def __getstate__(self) -> Json:
        # The page can be made again from the JSON, so keep it only if it holds trained policies.
        page = vars(self).get("_page")
        keep = page and any(one.attached() for one in (page, *page.parts().values()))
        return {name: value for name, value in vars(self).items() if keep or name != "_page"}

    @cached_property
    def _page(self) -> Page:
        """The typed result with its tables and plots, made from the JSON if none was given."""
        with decoding(Path("This result")):
            return page_of(upgrade_result(self._data), COMMANDS)


class StudyResult(Result):
    """The result of one study, as against that of a batch."""

    game = JsonKey[str]()
    rules = JsonKey[dict[str, Any]]()
    """The value of every rule option."""
    seating = JsonKey[str]()
    objective = JsonKey[str]()
    notes = JsonKey[list[str]]()
    """Warnings that the rules keep a parameter from working, or are new to a policy."""
    files = JsonKey[list[dict[str, str]]]()
    """The path and the hash of each policy and mixture that was named."""
    short_names = JsonKey[dict[str, str]]()
    """How tables and plots show names that were typed with parameters that change nothing."""
    untrained = JsonKey[list[str]]()
    """The policies that played rules for which they were not trained, if there are any."""


class FieldResult(StudyResult):
    """The result of a study that tries strategies against a field of opponents."""

    field = table()
    """The opponents, with their weights."""


R = TypeVar("R", bound=Result)


def play(kind: type[R], arguments: Mapping[str, Any], watcher: Watcher | None = None) -> R:
    """Run the study that a result class is named after, and return its result."""
    command = COMMANDS[kind.__name__.removesuffix("Result").lower()]
    return result_of(kind, run_command(command, arguments, watcher or Watcher()))


def result_of(kind: type[R], ending: Ending) -> R:
    """Return the result of a run. If the run fell short, raise an exception that carries it."""
    result = kind(to_json(ending.page.result), ending.page)
    if ending.message:
        raise (Interrupted if ending.stopped else UnfinishedError)(ending.message, result)
    return result


def _save(
    page: Page, data: Json, folder: Path, overwrite: bool, svg: bool, inputs: Collection[str] = ()
) -> None:
    """Save a result, and each study of a batch in a subfolder. A failed plot costs no data."""
    for row in page.result.policies if isinstance(page.result, Answer) else ():
        if row.file not in page.attached():
            Watcher().warn(f"{row.file} was missing or changed, and is not saved with the result.")
    with claimed(folder):
        if not overwrite:
            refuse_if_taken(folder, may_resume=False)
        drawing_error = None
        for name, own in folder_names(page.parts()).items():
            try:
                part, its_data = page.parts()[name], data["studies"][name]
                _save(part, its_data, folder / own, overwrite, svg, input_hashes(page))
            except DrawingError as error:
                drawing_error = error
        write_result(page, data, folder, svg, Watcher().warn, inputs=inputs)
        if drawing_error:
            raise drawing_error
