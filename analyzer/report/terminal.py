"""Renders a result as text for a terminal, a pipe or a notebook."""

import io
import re
import textwrap
from collections.abc import Iterable
from dataclasses import replace

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyzer.report.page import Page
from analyzer.report.sheets import Column, Sheet

_PROSE_WIDTH = 100
_LONGEST_NAME = 40
_UNLIMITED = 10_000


def result_text(page: Page, width: int | None = None, styled: bool = False) -> str:
    """A page's heading, finding, tables and notes as text.

    Tables are fitted to `width` columns, if that is given. `styled` adds ANSI codes for bold and
    dim.
    """
    console, page = _console(width, styled), page.for_display
    prose = min(console.width, _PROSE_WIDTH)
    partial = " (PARTIAL)" if page.header.partial else ""
    console.print(Text(page.heading() + partial, "dim"), width=prose)
    console.print(Text(page.headline(), "bold"), width=prose)
    _print_sheets(console, (sheet for sheet in page.sheets() if not sheet.page_only))
    notes = page.all_notes()
    if notes:
        console.print()
    for note in notes:
        # A strategy that is spelled out must stay on one line, or it could not be pasted.
        lines = textwrap.fill(note, prose, break_long_words=False, break_on_hyphens=False)
        console.print(Text(lines), soft_wrap=True)
    return _printed(console)


def sheets_text(sheets: Iterable[Sheet], width: int | None = None, styled: bool = False) -> str:
    """Tables alone as text. `width` and `styled` are as for `result_text`."""
    console = _console(width, styled)
    _print_sheets(console, sheets)
    return _printed(console).lstrip("\n")


def _console(width: int | None, styled: bool) -> Console:
    return Console(
        file=io.StringIO(), width=width or _UNLIMITED, force_terminal=styled, force_jupyter=False
    )


def _printed(console: Console) -> str:
    """All that was printed to the console, without trailing spaces."""
    assert isinstance(console.file, io.StringIO)
    return "".join(line.rstrip() + "\n" for line in console.file.getvalue().splitlines())


def _print_sheets(console: Console, sheets: Iterable[Sheet]) -> None:
    for sheet in (
        part for whole in sheets for part in _split_to_fit(_fold_names(whole), console.width)
    ):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for column in sheet.columns:
            # Words wrap and nothing is ever cut short: half a number is a wrong number.
            table.add_column(
                Text(column.header),
                justify="left" if column.values is None else "right",
                style="dim" if column.faint else None,
                overflow="fold",
                min_width=None if column.values is None else _longest_word(column.texts),
            )
        for row in zip(*(column.texts for column in sheet.columns), strict=True):
            table.add_row(*map(Text, row))
        console.print()
        if sheet.title:
            console.print(Text(sheet.title, "bold"))
        console.print(table, crop=False)
        if sheet.caption:
            console.print(Text(sheet.caption, "dim"), width=min(console.width, _PROSE_WIDTH))


def _split_to_fit(sheet: Sheet, width: int) -> list[Sheet]:
    """Split a table that is wider than `width` into several, which each repeat its key columns.

    If the sheet names no key columns, it is split only if all its columns but the first are
    numbers.
    """
    count = sheet.key_columns
    if not count and all(column.values is not None for column in sheet.columns[1:]):
        count = 1
    if not 0 < count < len(sheet.columns):
        return [sheet]
    keys = sheet.columns[:count]
    # An interval stays beside its figure.
    groups: list[list[Column]] = []
    for column in sheet.columns[count:]:
        if column.faint and groups:
            groups[-1].append(column)
        else:
            groups.append([column])
    parts = [[*keys, *groups[0]]]
    for group in groups[1:]:
        needed = sum(2 + _width(one) for one in parts[-1] + group) - 2
        if needed <= width:
            parts[-1] += group
        else:
            parts.append([*keys, *group])
    return [
        Sheet(
            sheet.title if part is parts[0] else "",
            part,
            sheet.caption if part is parts[-1] else "",
        )
        for part in parts
    ]


def _width(column: Column) -> int:
    return max(map(cell_len, "\n".join([column.header, *column.texts]).split("\n")))


def _fold_names(sheet: Sheet) -> Sheet:
    """Break long names in the key columns after their commas, even where width has no limit."""

    def fold(text: str) -> str:
        if len(text) <= _LONGEST_NAME or "=" not in text:
            return text
        lines = [""]
        for piece in re.findall(r"[^,]*,|[^,]+", text):
            if lines[-1] and len(lines[-1]) + len(piece) > _LONGEST_NAME:
                lines.append("")
            lines[-1] += piece
        return "\n".join(lines)

    named = max(sheet.key_columns, 1)
    names = [replace(one, texts=[*map(fold, one.texts)]) for one in sheet.columns[:named]]
    return replace(sheet, columns=[*names, *sheet.columns[named:]])


def _longest_word(texts: Iterable[str]) -> int:
    return max((len(word) for text in texts for word in text.split()), default=0)
