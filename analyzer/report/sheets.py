"""Tables laid out for a reader, the same for a terminal and for a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.report.words import Json, decimals_for, interval, number
from analyzer.rules.metrics import Metric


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


def metric_column(
    metric: Metric, rows: Sequence[Json], header: str | None = None, decimals: int | None = None
) -> Column:
    values = [row[metric.name] for row in rows]
    decimals = decimals_for(metric, rows) if decimals is None else decimals
    return Column(header or metric.label, [number(metric, v, decimals) for v in values], values)


def estimate_columns(metrics: Sequence[Metric], rows: Sequence[Json]) -> list[Column]:
    """Each figure, followed by its interval."""
    columns = []
    for metric in metrics:
        decimals = decimals_for(metric, rows)
        spans = [interval(metric, row, decimals) for row in rows]
        lows = [row[f"{metric.name}_low"] for row in rows]
        columns += [metric_column(metric, rows), Column("95% interval", spans, lows, faint=True)]
    return columns
