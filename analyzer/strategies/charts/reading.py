"""A chart from its cells, or from the CSV file that lists them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from analyzer.engine.family import Strategy, defaults_of
from analyzer.errors import InputError, quoted
from analyzer.rules.options import Option, as_float
from analyzer.strategies.charts.cells import (
    CERTAIN_LIE,
    COPIES,
    GROUPS,
    PILE_GROUPS,
    Cell,
    cells_for,
    pile_cells_for,
)
from analyzer.strategies.charts.family import Chart, PileChart
from analyzer.text.reading import located
from analyzer.text.spreadsheet import Spreadsheet

COLUMNS = ("move", "situation", "percent")
_PERCENT = Option("percent", 0.0, 0, 100)
_MOST_ROWS = 500
# The cells of charts with stakes and without, each with its places in `CELLS`.
_PLACES = cells_for(True, True, True) | cells_for(False, True, True)
_PILE_PLACES = pile_cells_for(True, True, True)


def chart_of(name: str, percents: Mapping[Cell, float | None]) -> Strategy:
    """The strategy that plays by these percents. None is a cell with no figure."""
    family, groups, places = (
        (PileChart, PILE_GROUPS, _PILE_PLACES)
        if _is_by_pile(percents)
        else (Chart, GROUPS, _PLACES)
    )
    shares, starts = [as_float(default) for default in defaults_of(family).values()], family.starts
    for cell, percent in _filled(percents, groups["challenge"]).items():
        for place in places[cell]:
            shares[place] = percent / 100
    for place, cell in enumerate(groups["lie_with"]):
        if shares[starts["lie_with"] + place] + shares[starts["pass_with"] + place] > 1 + 1e-9:
            raise InputError(f"Where {cell.situation}, lie and pass add up to more than 100.")
    return Strategy(name, family, dict(zip(defaults_of(family), shares, strict=True)))


def _is_by_pile(cells: Iterable[Cell]) -> bool:
    return any(cell not in _PLACES for cell in cells)


def _filled(percents: Mapping[Cell, float | None], challenges: list[Cell]) -> dict[Cell, float]:
    """The percents with every blank filled in, as the printed card says to.

    A blank challenge goes by the cell to its left, or in the first column by the one above. Any
    other move with a blank is not made, which leaves honest play for the least stake.
    """
    played = {cell: percent or 0.0 for cell, percent in percents.items()}
    for place, cell in enumerate(challenges[1:], 1):
        if percents[cell] is None:
            step = 1 if place % len(COPIES) else len(COPIES)
            played[cell] = played[challenges[place - step]]
    return played


def read_chart(sheet: Spreadsheet, name: str) -> Strategy:
    """The strategy that a CSV file of cells describes."""
    known = {(_key(cell.move), _key(cell.situation)): cell for cell in _PLACES | _PILE_PLACES}
    percents: dict[Cell, float | None] = {}
    for line, (move, situation, percent, *seen) in _rows(sheet):
        with located(f"line {line}"):
            cell = known.get((_key(move), _key(situation)))
            if cell is None:
                raise InputError(
                    f"A chart has no move {quoted(move)} where {quoted(situation)}. Change only "
                    "the column percent."
                )
            if cell in percents:
                raise InputError("This row is there twice. Keep one.")
            # A figure that was deleted could mean 0, so only an unseen cell may be blank.
            is_blank = not percent and seen in ([], ["0"]) and cell != CERTAIN_LIE
            percents[cell] = None if is_blank else _read_percent(sheet, percent)
    needed, allowed = _expected(percents.keys())
    if not percents.keys() <= allowed:
        raise InputError("It mixes the rows of charts for different games.")
    for cell in (one for one in needed if one not in percents):
        raise InputError(f"The row for {quoted(cell.move)} where {cell.situation} is missing.")
    return chart_of(name, percents)


def _expected(cells: Collection[Cell]) -> tuple[list[Cell], set[Cell]]:
    """The cells that a chart with these must have, and those that it may have."""
    if not _is_by_pile(cells):
        has_stakes = any(cell.price or cell.part == "staking" for cell in cells)
        return list(cells_for(has_stakes, False, False)), set(cells_for(has_stakes, True, True))

    def has(*groups: str) -> bool:
        return any(cell in cells for group in groups for cell in PILE_GROUPS[group])

    needed = pile_cells_for(
        has("lie_without", "pass_with"), has("lead_rarest", "lead_lie"), has("follow_rarest")
    )
    return [cell for cell in needed if cell != CERTAIN_LIE], set(_PILE_PLACES)


def _rows(sheet: Spreadsheet) -> Iterator[tuple[int, list[str]]]:
    """Each row's line, and its cells in `COLUMNS` and then in `seen`, if the file has that."""
    has_seen = [_key(cell) for cell in sheet.header.cells].count("seen") == 1
    places = sheet.places("chart", (*COLUMNS, "seen") if has_seen else COLUMNS)
    for count, row in enumerate(sheet.rows()):
        if count > _MOST_ROWS:
            raise InputError(f"It has more than {_MOST_ROWS} rows, and a chart has under 100.")
        if row.line > sheet.header.line and row.cells != sheet.header.cells:
            with located(f"line {row.line}"):
                yield row.line, sheet.cells(row, places)


def _read_percent(sheet: Spreadsheet, cell: str) -> float:
    percent = as_float(sheet.read(_PERCENT, cell.removesuffix("%")))
    if 0 < percent < 1 and "%" not in cell:
        raise InputError(
            f"percent is {quoted(cell)}, which could be {percent:g}% or {100 * percent:g}%. "
            "Write the one that you mean, with its sign."
        )
    return percent


def _key(text: str) -> str:
    """Text without its case and punctuation, for matching."""
    return re.sub(r"\W+", " ", text.casefold()).strip()
