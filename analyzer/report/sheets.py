"""Tables laid out for a reader, the same for a terminal and for a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.report.words import Json, decimals_for, interval, number
from analyzer.rules.figures import Figure


@dataclass(frozen=True)
class Column:
    header: str
    texts: Sequence[str]
    # What a column of numbers sorts by.
    values: Sequence[float | None] | None = None
    # Less prominent, as an interval is.
    faint: bool = False


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[Column]
    caption: str = ""
    # Too much for a terminal: shown on the page alone.
    page_only: bool = False
    # If it is too wide for a terminal, it is printed in parts that each repeat this many columns.
    keys: int = 0


def figure_column(
    figure: Figure, rows: Sequence[Json], header: str | None = None, decimals: int | None = None
) -> Column:
    values = [row[figure.name] for row in rows]
    decimals = decimals_for(figure, rows) if decimals is None else decimals
    return Column(header or figure.label, [number(figure, v, decimals) for v in values], values)


def estimate_columns(figures: Sequence[Figure], rows: Sequence[Json]) -> list[Column]:
    """Each figure, followed by its interval."""
    columns = []
    for figure in figures:
        decimals = decimals_for(figure, rows)
        spans = [interval(figure, row, decimals) for row in rows]
        lows = [row[f"{figure.name}_low"] for row in rows]
        columns += [figure_column(figure, rows), Column("95% interval", spans, lows, faint=True)]
    return columns
