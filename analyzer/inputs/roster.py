"""Turns a roster into the names of its strategies, as they would be typed."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from analyzer.errors import InputError, quoted
from analyzer.inputs.run_options import required_path
from analyzer.inputs.spreadsheet import Row, Spreadsheet, find_sheet
from analyzer.inputs.texts import located, read_text
from analyzer.rules.words import read_name, written
from analyzer.strategies.catalog import MOST_STRATEGIES, Catalog

_EXAMPLE = "name,strategy,bluff_rate"
_MOST_TITLE_ROWS = 100


def read_roster(raw: object, catalog: Catalog) -> list[str]:
    path = required_path("roster", raw)
    text = read_text("roster", path)
    try:
        return list(_Roster(text, catalog).entries())
    except InputError as error:
        joint = "," if str(error).startswith("line ") else ":"
        raise InputError(f"{path}{joint} {error}") from None


class _Roster:
    def __init__(self, text: str, catalog: Catalog) -> None:
        families = catalog.families.values()
        parameters = (option.name for family in families for option in family.options())
        known = list(dict.fromkeys(["name", "strategy", *parameters]))
        sheet = find_sheet(text, "name", known)
        if sheet is None:
            raise InputError(
                f"No header was found. A roster has a column called name, as in: {_EXAMPLE}"
            )
        self._sheet, self._catalog = sheet, catalog
        with located(f"line {sheet.header.line}"):
            self._columns = _read_header(sheet, known)

    def entries(self) -> Iterator[str]:
        header, lines = self._sheet.header, dict[str, int]()
        rows = list(islice(self._sheet.rows(), MOST_STRATEGIES + _MOST_TITLE_ROWS + 1))
        below = [row for row in rows if row.line > header.line]
        if len(below) > MOST_STRATEGIES:
            raise InputError(f"It has more than the limit of {MOST_STRATEGIES:,} strategies.")
        for row in rows[: rows.index(header)]:
            self._refuse_if_strategy(row)
        # Rosters that were pasted together repeat the header.
        below = [row for row in below if row.cells != header.cells]
        if not below:
            raise InputError("It has a header but no strategies. Add a row for each.")
        for row in below:
            with located(f"line {row.line}"):
                name, entry = self._entry(row)
                if lines.setdefault(name, row.line) != row.line:
                    raise InputError(
                        f"{quoted(name)} is already the name on line {lines[name]}. "
                        "Give each strategy a name of its own."
                    )
            yield entry

    def _entry(self, row: Row) -> tuple[str, str]:
        cells = self._cells(row)
        name, base = cells.pop("name", ""), cells.pop("strategy", "threshold")
        if not name:
            raise InputError("The name is empty. Give each strategy one.")
        family = self._catalog.read(base).family
        options = {option.name: option for option in family.options()}
        settings = []
        for column, cell in cells.items():
            option = options[read_name(f"parameter of {family.name}", column, options)]
            settings.append(f"{column}={written(self._sheet.read(option, cell))}")
        entry = f"{name}={base}{(',' if ':' in base else ':') * bool(settings)}{','.join(settings)}"
        if self._catalog.read(entry).name != name:
            raise InputError(f"The strategy {quoted(base)} has a label. Put that under name.")
        return name, entry

    def _cells(self, row: Row) -> dict[str, str]:
        """Those that are not empty, by column."""
        pairs = list(zip_longest(self._columns, row.cells, fillvalue=""))
        spills = self._sheet.delimiter == "," and len(row.cells) > len(self._columns)
        if spills and (number := re.search(r"(?<![^,])0,\d+(?![^,])", ",".join(row.cells))):
            raise InputError(
                f"It has more cells than the header, and {number[0]} could be one number or two. "
                "Write decimals with a point, or part the cells with semicolons."
            )
        if stray := next((cell for column, cell in pairs if cell and not column), None):
            raise InputError(
                f"{quoted(stray)} is in a column with no header. Name the column or remove it, "
                "and put quotes around any cell that holds the separator."
            )
        return {column: cell for column, cell in pairs if cell}

    def _refuse_if_strategy(self, row: Row) -> None:
        """Rows above the header are skipped as a title, but sorting can move a strategy there."""
        try:
            self._entry(row)
        except InputError:
            return
        if sum(map(bool, row.cells)) > 1:
            raise InputError(
                f"line {row.line}: This strategy is above the header. "
                f"Move it below line {self._sheet.header.line}."
            )


def _read_header(sheet: Spreadsheet, known: list[str]) -> list[str]:
    """Each column's proper name, or nothing for one without a header."""
    columns: list[str] = []
    for cell in sheet.header.cells:
        column = cell and read_name("column", cell, known)
        if column and column in columns:
            raise InputError(f"The column {column} is there twice. Keep one.")
        columns.append(column)
    if "name" not in columns:
        raise InputError(f"The header has no column called name. Add one, as in: {_EXAMPLE}")
    return columns
