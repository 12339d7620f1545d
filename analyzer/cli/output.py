"""Runs a study for a command, and prints what comes of it."""

import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from analyzer.errors import RunError
from analyzer.files import reason

if TYPE_CHECKING:
    from analyzer.api.result import Result
    from analyzer.report.sheets import Sheet
    from analyzer.runner.watcher import Watcher


def play(command: str, raw: Mapping[str, Any]) -> None:
    from analyzer.api.session import run_command

    play_with(lambda arguments, watcher: run_command(command, arguments, watcher), raw)


def play_with(run: "Callable[[dict[str, Any], Watcher], Result]", raw: Mapping[str, Any]) -> None:
    """`raw` is what Click read, with `form` for --format."""
    from analyzer.api.session import Interrupted, UnfinishedError
    from analyzer.cli.progress import Progress

    arguments = {name: value for name, value in raw.items() if value != ()}
    form = arguments.pop("form")
    try:
        with Progress() as progress:
            result = run(arguments, progress)
    except (Interrupted, UnfinishedError) as short:
        # Ctrl-C also stops whatever reads the output, and that must not hide why the run ended.
        with suppress(BrokenPipeError):
            print_result(short.result.to_dict(), form)
        raise
    print_result(result.to_dict(), form)
    if arguments.get("out"):
        click.echo(f"Saved in {arguments['out']}. Open report.html there.", err=True)


def print_result(result: Mapping[str, Any], form: str) -> None:
    from analyzer.report.data import csv_bytes, json_text
    from analyzer.report.pages import page_for

    if form == "json":
        _write(json_text(result))
    elif form == "csv":
        _write(csv_bytes(next(iter(page_for(result).tables(result).values()))))
    else:
        from analyzer.report.terminal import result_text

        _write(result_text(result, *_screen()))


def print_listing(
    form: str, data: Mapping[str, Any], rows: Sequence[Mapping[str, Any]], sheets: "list[Sheet]"
) -> None:
    from analyzer.report.data import csv_bytes, json_text
    from analyzer.report.terminal import sheets_text

    if form == "table":
        _write(sheets_text(sheets, *_screen()))
    else:
        _write(json_text(data) if form == "json" else csv_bytes(rows))


def _screen() -> tuple[int | None, bool]:
    return (shutil.get_terminal_size().columns, True) if sys.stdout.isatty() else (None, False)


def _write(content: str | bytes) -> None:
    if isinstance(content, str):
        encoding = sys.stdout.encoding or "utf-8"
        if "─".encode(encoding, "replace") == b"?":
            content = content.replace("─", "-").replace("×", "x")
        content = content.encode(encoding, "backslashreplace")
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise RunError(f"Could not print the result: {reason(error)}.") from error
