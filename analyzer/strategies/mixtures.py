"""A strategy that draws from others before each game, and the CSV file that lists them."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import cast

from analyzer.engine.family import Family, Strategy
from analyzer.errors import InputError, quoted
from analyzer.rules.options import Option, as_float
from analyzer.rules.words import find_name
from analyzer.strategies.paths import beside
from analyzer.text.reading import decoded_text, located, read_bytes
from analyzer.text.spreadsheet import Row, Spreadsheet, find_sheet

MOST_MEMBERS = 1_000
_WEIGHT = Option("weight", 1.0, 0, 10**15)
_COLUMNS = ("strategy", "weight", "name")
_MOST_TITLE_ROWS = 100


class Mixed(Family):
    """The family of every mixture. It has no parameters, and only its members ever play."""

    name = "a mixture"


@dataclass(frozen=True)
class Mixture(Strategy):
    source: str = ""
    sha256: str = ""
    # With shares that add up to 1.
    listed: tuple[tuple[Strategy, float], ...] = ()

    @property
    def members(self) -> tuple[tuple[Strategy, float], ...]:
        return tuple((m, share * part) for one, share in self.listed for m, part in one.members)

    @property
    def sources(self) -> tuple[tuple[str, str], ...]:
        inner = (source for one, _ in self.listed for source in one.sources)
        return (self.source, self.sha256), *inner

    @property
    def stem(self) -> str:
        return self.source


def load_mixture(
    path: Path, source: str, read: Callable[[str], Strategy], settings: Collection[str]
) -> Mixture:
    """`settings` are the names of columns that would change the meaning of a row."""
    content = read_bytes("mixture", path)
    text = decoded_text("mixture", path, content)
    with located(source):
        sheet = find_sheet(text, "strategy", _COLUMNS)
        if sheet is None:
            raise InputError("No header was found. A mixture has the columns strategy and weight.")
        weighted = list(_entries(sheet, settings, lambda name: read(beside(path.parent, name))))
        total = sum(weight for _, weight in weighted)
        if not total:
            raise InputError("It has no strategy with a weight above 0.")
        listed = tuple((one, weight / total) for one, weight in weighted if weight)
        digest = hashlib.sha256(content).hexdigest()
        mixture = Mixture(
            source, cast(type[Family], Mixed), {}, source=source, sha256=digest, listed=listed
        )
        if len(mixture.members) > MOST_MEMBERS:
            raise _too_many()
    return mixture


def _entries(
    sheet: Spreadsheet, settings: Collection[str], read: Callable[[str], Strategy]
) -> Iterator[tuple[Strategy, float]]:
    header = sheet.header
    with located(f"line {header.line}"):
        named, weighed = (_place(header, column) for column in ("strategy", "weight"))
        if setting := next((cell for cell in header.cells if find_name(cell, settings)), None):
            raise InputError(
                f"The column {quoted(setting)} cannot be used. A mixture has its parameters in "
                "the column strategy, as in liar:stake=20, and holds for one set of rules."
            )
    rows = list(islice(sheet.rows(), MOST_MEMBERS + _MOST_TITLE_ROWS + 2))
    rows = [row for row in rows if row.cells != header.cells]
    if sum(row.line > header.line for row in rows) > MOST_MEMBERS:
        raise _too_many()
    for row in rows:
        cells = row.cells + [""] * len(header.cells)
        name, weight = cells[named], cells[weighed]
        with located(f"line {row.line}"):
            if row.line < header.line:
                if name and weight[:1].isdigit():
                    raise InputError("This strategy is above the header. Move it below.")
                continue
            if any(row.cells[len(header.cells) :]):
                raise InputError(
                    "It has more cells than the header. Put quotes around a strategy or a number "
                    "that has a comma in it."
                )
            if not (name and weight):
                raise InputError(f"The {'weight' if name else 'strategy'} is empty.")
            entry = read(name), as_float(sheet.read(_WEIGHT, weight))
        yield entry


def _place(header: Row, column: str) -> int:
    places = [place for place, cell in enumerate(header.cells) if find_name(cell, [column])]
    if len(places) != 1:
        raise InputError(
            f"A mixture has one column called {column}, and this header has {len(places)}."
        )
    return places[0]


def _too_many() -> InputError:
    return InputError(f"It has more than the limit of {MOST_MEMBERS:,} strategies.")
