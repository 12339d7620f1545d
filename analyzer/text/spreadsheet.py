"""Finds the header and rows of a CSV file, and reads numbers with a decimal point or comma."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import Protocol, TypeVar

from analyzer.errors import InputError, quoted
from analyzer.text.formulas import unescaped
from analyzer.text.words import as_number, as_yes_no, folded, written

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'\s*?"?sep=([^\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
# An empty row, or the fence around text that was copied from a page.
_NO_DATA = re.compile(r"(```\w*)?")
_ROWS_SEARCHED, _CHARACTERS_SEARCHED = 100, 100_000
_INVISIBLE = "\u200b\u2060\ufeff"
_DECIMAL_COMMA = re.compile(r"[+-]?(\d*|[1-9]\d{0,2}([.\s]\d{3})+)(,\d+)?(e[+-]?\d+)?\s*%?", re.I)
_ROWS_COMPARED = 2_000
_PARAMETER = re.compile(r"\w+ ?= ?[\w.%+-]+")

Value_co = TypeVar("Value_co", bound=float | str, covariant=True)


class Setting(Protocol[Value_co]):
    """Whatever a column holds, such as a rule option or a strategy's parameter."""

    @property
    def name(self) -> str: ...

    def read(self, raw: object) -> Value_co: ...


@dataclass(frozen=True)
class Row:
    """A row's cells, the line of the file on which it starts, and its text there."""

    line: int
    cells: list[str]
    typed: str


@dataclass(frozen=True)
class Spreadsheet:
    """The text of a CSV file whose delimiter and header have been found."""

    text: str
    delimiter: str
    header: Row
    # The indices of the columns that may hold numbers.
    numeric: tuple[int, ...]

    def rows(self) -> Iterator[Row]:
        """Every row that is not empty, the header and any title above it included."""
        return self.rows_in(self.text, 1)

    def rows_in(self, text: str, first: int) -> Iterator[Row]:
        """The rows in a part of the file, which starts on line `first`."""
        return map(self._unwrapped, _rows(text, self.delimiter, first))

    def places(self, what: str, columns: Iterable[str]) -> list[int]:
        """The index of each column, which must appear once. `what` names the kind of file."""
        found, cells = [], [folded(cell) for cell in self.header.cells]
        for column in columns:
            if cells.count(column) != 1:
                raise InputError(
                    f"line {self.header.line}: A {what} has one column called {column}, and this "
                    f"header has {cells.count(column)}."
                )
            found.append(cells.index(column))
        return found

    def cells(self, row: Row, places: Iterable[int]) -> list[str]:
        """A row's cells at these indices. A short row is padded, and a long one refused."""
        width = len(self.header.cells)
        if any(row.cells[width:]):
            raise InputError(
                "It has more cells than the header. Put quotes around a cell that holds a comma."
            )
        return [(row.cells + [""] * width)[place] for place in places]

    def refuse_split_cell(
        self, row: Row, used: Mapping[int, Setting[float | str] | None], strategy: int | None
    ) -> None:
        """Refuse a row in which a comma without quotes may belong to a cell, as in `0,7`.

        `used` has the index of each column that is not skipped, with its setting if it has one.
        `strategy` is the index of the column of strategies, whose parameters are numbers too.
        """
        if self.delimiter != ",":
            return
        for place, (cell, following) in enumerate(pairwise(row.cells)):
            if place not in used or f"{cell},{following}" not in row.typed:
                continue
            has_parameters, option = place == strategy and ":" in cell, used[place]
            if has_parameters and place + 1 not in used and _PARAMETER.fullmatch(following):
                raise InputError(
                    f"{quoted(following)} is outside the column strategy. Put quotes around a "
                    "cell that holds a comma."
                )
            whole = cell.rpartition("=")[2] if has_parameters else cell
            number = f"{whole},{following}"
            if (
                re.fullmatch(r"[+-]?[\d.]*\d,\d+ ?%?", number)
                and (whole == "0" if has_parameters else option and _readings(option, number))
                and self._may_be_shifted(row, place, used)
            ):
                raise InputError(
                    f"{number} could be one number or two. Put quotes around the cell that you "
                    "mean, or separate the cells with semicolons."
                )

    def read(self, option: Setting[Value_co], cell: str) -> Value_co:
        """A cell's value, with a decimal point or a decimal comma.

        `3,125` and `3.125` go by the file's other numbers, and are refused if those leave a doubt.
        """
        values = _readings(option, cell)
        if not values:  # raise the error of the likelier reading
            return option.read(_with_point(cell) if "," in cell else cell)
        if len(values) == 1:
            return values[0]
        (by_point, by_comma), marks = values, self._decimal_marks
        if marks == {","} and "," in cell:
            return by_comma
        if marks == {"."} and ("." in cell or self.delimiter == ","):
            return by_point
        # A spreadsheet with decimal commas may separate its cells with commas too, but is not
        # likely to write 1500 as 1.500 there, or a whole number as 5,000.
        if not marks and self.delimiter == "," and ("." in cell or isinstance(by_point, int)):
            return by_point
        small, large = sorted(map(written, values), key=lambda text: abs(float(text)))
        clear = small + "0" if small[-4:-3] == "." else small
        raise InputError(
            f"{option.name} is {quoted(cell)}, which could be {small} or {large}. "
            f"Write {clear} or {large}."
        )

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The decimal marks of the file's numbers that can be read in only one way."""
        marks = set()
        for row in islice(self.rows(), _ROWS_COMPARED):
            for cell in (row.cells[place] for place in self.numeric if place < len(row.cells)):
                by_point, by_comma = as_number(cell) is not None, _DECIMAL_COMMA.fullmatch(cell)
                if row.line > self.header.line and by_point != bool(by_comma):
                    marks |= set(cell) & {"." if by_point else ","}
        return marks

    def _may_be_shifted(self, row: Row, place: int, used: Collection[int]) -> bool:
        """Whether the cells after `place` may each be one column too far to the right."""
        if len(row.cells) != len(self.header.cells):
            return True
        after = enumerate(row.cells[place + 1 :], start=place + 1)
        skipped = next((cell for at, cell in after if at not in used), "")
        return as_number(skipped.replace(",", ".")) is not None or as_yes_no(skipped) is not None

    def _unwrapped(self, row: Row) -> Row:
        """A row's own cells, if a spreadsheet that did not split it has saved it as one cell."""
        if len(row.cells) == 1 and row.typed.startswith('"') and re.search('[";]', row.cells[0]):
            with suppress(InputError):
                for inner in _rows(row.cells[0], self.delimiter):
                    if len(inner.cells) == len(self.header.cells) > 1:
                        return Row(row.line, inner.cells, inner.typed)
        return row


def find_sheet(text: str, key: str, columns: Collection[str]) -> Spreadsheet | None:
    """Find the delimiter and the header, or return None if no row has any of the `columns`.

    The header is the row that fits best: it has the column `key`, and the most of the `columns`.
    """
    delimiters = _DELIMITERS
    if declared := _DECLARED.match(text):
        delimiters, text = declared[1], "\n" * declared[0].count("\n") + text[declared.end() :]
    known = {folded(column) for column in columns}
    best, best_fit = None, (False, 0, 0, 0)
    for delimiter in delimiters:
        # A quote that is wrong with this delimiter may be right with another.
        with suppress(InputError):
            for row in islice(_rows(text[:_CHARACTERS_SEARCHED], delimiter), _ROWS_SEARCHED):
                found = known.intersection(map(folded, row.cells[: 10 * len(known)]))
                fit = (key in found, len(found), -row.line, len(row.cells))
                if found and fit > best_fit:
                    names = map(folded, row.cells[: 10 * len(known)])
                    numeric = tuple(at for at, name in enumerate(names) if name in found - {key})
                    best, best_fit = Spreadsheet(text, delimiter, row, numeric), fit
    return best


def tidied(cell: str) -> str:
    """A cell's text, without the spaces and invisible marks around it or a formula's escape."""
    return unescaped(cell.strip().strip(_INVISIBLE)).strip()


def _readings(option: Setting[Value_co], cell: str) -> list[Value_co]:
    """The different values that a cell may have: with a decimal point, then a decimal comma."""
    values = []
    for text in (cell, _with_point(cell)):
        with suppress(InputError):
            values.append(option.read(text))
    return list(dict.fromkeys(values))


def _with_point(cell: str) -> str:
    """A number such as `1.500,25` as `1500.25`. Any other cell is returned unchanged."""
    return re.sub(r"[.\s]", "", cell).replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell


def _rows(text: str, delimiter: str, first: int = 1) -> Iterator[Row]:
    # The csv module, when strict, allows no space between a closing quote and the delimiter.
    after_quote = rf'(?m)((?:^|{re.escape(delimiter)}) *"(?:[^"\n]|"")*+") +'
    tidy = re.sub(after_quote, r"\1", text) if '" ' in text and delimiter != " " else text
    lines = io.StringIO(tidy)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line, start = first, 0
    try:
        for cells in reader:
            if not _NO_DATA.fullmatch("".join(cells).strip()):
                texts = [tidied(cell) for cell in cells]
                yield Row(line, texts, tidy[start : lines.tell()])
            line, start = reader.line_num + first, lines.tell()
    except csv.Error as error:
        raise InputError(
            f"line {line}: This is not valid CSV ({error}). Check that every quote is closed."
        ) from None
