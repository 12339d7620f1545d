"""What every study returns, and how it is saved and read back."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.api.folder import claimed, refuse_if_taken, replace_files
from analyzer.api.slugs import folder_names
from analyzer.errors import InputError, RunError
from analyzer.files import reason
from analyzer.report.files import RESULT, data_files, drawn_files
from analyzer.report.pages import all_notes, page_for
from analyzer.report.words import heading, names
from analyzer.runner.checkpoint import HEAD, remove_checkpoint
from analyzer.version import FORMAT

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# These stay as they are in JSON. Other lists of rows become tables, and other single rows Series.
_PLAIN = ("rules", "request", "timing", "detail", "plugins", "cycles", "folders")


class Result:
    """A study's answer. Each key of its JSON is an attribute, and tables are pandas DataFrames."""

    def __init__(self, data: dict[str, Any], _source: Path | None = None) -> None:
        self._data, self._source = data, _source

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._data:
            raise AttributeError(f"This result has no {name!r}.")
        value = self._data[name]
        if name == "studies":
            return {study: Result(data, self._source) for study, data in value.items()}
        if name in _PLAIN or not isinstance(value, list | dict):
            return copy.deepcopy(value)
        import pandas as pd

        if isinstance(value, dict):
            return pd.Series(value, name=name)
        if name in ("flows", "places"):
            players = names(self._data["players"])
            columns = players if name == "flows" else range(1, len(players) + 1)
            return pd.DataFrame(value, index=players, columns=columns)
        return pd.DataFrame(value) if all(isinstance(row, dict) for row in value) else list(value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._data]

    def __repr__(self) -> str:
        from analyzer.report.terminal import result_text

        return result_text(self._data)

    def _repr_html_(self) -> str:
        from analyzer.report.html import notebook_html

        return notebook_html(self._data)

    def plot(self) -> dict[str, Figure]:
        """Matplotlib figures, named as their files are. A notebook shows one of them, or all."""
        from analyzer.report.plots.gallery import gallery

        with taken_from(self._source):
            return gallery(self._data)

    def to_dict(self) -> dict[str, Any]:
        """A copy of the result's JSON."""
        return copy.deepcopy(self._data)

    def save(self, folder: str | PathLike[str], overwrite: bool = False, svg: bool = False) -> None:
        """Write result.json, the CSV files, the plots and report.html, as `--out` does."""
        path = Path(folder).expanduser()
        with claimed(path), taken_from(self._source):
            if not overwrite:
                refuse_if_taken(path)
            studies = self._data.get("studies", {})
            for name, own in folder_names(studies).items():
                Result(studies[name]).save(path / own, overwrite, svg)
            write_result(self._data, path, svg, note=lambda _: None)


def write_result(
    data: dict[str, Any], folder: Path, svg: bool, note: Callable[[str], None]
) -> None:
    """Save into a folder that this process has claimed."""
    try:
        replace_files(folder, drawn_files(data, svg) | data_files(data), note)
        remove_checkpoint(folder)
    except OSError as error:
        raise RunError(
            f"Could not save the result in {folder}: {reason(error)}. "
            "The files that were there are unchanged."
        ) from error


def load(folder: str | PathLike[str]) -> Result:
    """Read back a result that was saved with `--out` or `Result.save`."""
    path = Path(folder).expanduser()
    return Result(read_result(path), path if path.is_file() else path / RESULT)


def read_result(folder: Path) -> dict[str, Any]:
    from analyzer.api.requests import STUDIES

    path = folder if folder.is_file() else folder / RESULT
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        stopped = (folder / HEAD).exists()
        advice = "Finish its run with --resume." if stopped else "Name a folder made with --out."
        raise InputError(f"Cannot read {path}: {reason(error)}. {advice}") from error
    except (ValueError, RecursionError) as error:
        raise damaged(path, f"it is not JSON: {error}") from error
    if not isinstance(data, dict) or not isinstance(data.get("format"), int):
        raise damaged(path, "it has no format number")
    if data["format"] > FORMAT:
        raise InputError(
            f"{path} has format {data['format']}, and this version reads up to {FORMAT}. "
            "Upgrade bluff-analyzer to open it."
        )
    if data.get("command") not in (*STUDIES, "run"):
        raise damaged(path, "it names no command that this version has")
    with taken_from(path):
        page = page_for(data)
        heading(data), page.finding(data), page.sheets(data), all_notes(data), page.tables(data)
    return data


MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)


@contextmanager
def taken_from(path: Path | None) -> Iterator[None]:
    """Blame a failure to make sense of a result on the file that it came from, if it has one."""
    try:
        yield
    except MALFORMED as error:
        if path is None or isinstance(error, InputError):
            raise
        raise damaged(path, f"a part is missing or malformed: {error}") from error


def damaged(path: Path, how: str) -> InputError:
    return InputError(f"{path} is damaged ({how}). Run the study again to remake it.")
