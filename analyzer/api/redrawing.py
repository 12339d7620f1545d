"""Draws a saved result again, without playing."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from analyzer.api.folder import claimed, replace_files
from analyzer.api.result import damaged, read_result, taken_from
from analyzer.errors import RunError, quoted
from analyzer.files import reason
from analyzer.report.files import RESULT, drawn_files


def redraw(named: Path, svg: bool, note: Callable[[str], None]) -> Path:
    """Returns the folder, as `named` may be its result.json. Nothing is written if that is bad."""
    result = read_result(named)
    path = named if named.is_file() else named / RESULT
    with taken_from(path):
        parts = {**_studies(result, path), path.parent: result}
        drawn = {folder: drawn_files(part, svg) for folder, part in parts.items()}
    for folder, files in drawn.items():
        with claimed(folder):
            try:
                replace_files(folder, files, note, clear=False)
            except OSError as error:
                raise RunError(
                    f"Could not save the report in {folder}: {reason(error)}."
                ) from error
    return path.parent


def _studies(result: dict[str, Any], path: Path) -> dict[Path, dict[str, Any]]:
    """Each study of a batch, by its folder."""
    found = {}
    for name, study in result.get("studies", {}).items():
        folder = path.parent / result["folders"][name]
        if folder.resolve().parent != path.parent.resolve():
            raise damaged(path, f"the folder of the study {quoted(name)} is not in {path.parent}")
        # A study that was run again by itself is drawn as its own folder now has it.
        found[folder] = read_result(folder) if (folder / RESULT).exists() else study
    return found
