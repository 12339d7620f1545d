"""Tables laid out for a reader, the same for a terminal and for a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.report.words import UNKNOWN, decimals_for, interval, number
from analyzer.rules.metrics import Metric
from analyzer.schema.bankroll import PlayerInSessions
from analyzer.schema.rows import Measured, SpreadRow, column
from analyzer.stats.estimates import Estimate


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
    metric: Metric, rows: Sequence[Measured], header: str | None = None, decimals: int | None = None
) -> Column:
    return _values(metric, column(rows, metric), header, decimals)


def estimate_columns(metrics: Sequence[Metric], rows: Sequence[Measured]) -> list[Column]:
    """Each metric, followed by its interval."""
    return [one for metric in metrics for one in with_intervals(metric, column(rows, metric))]


def with_intervals(metric: Metric, estimates: Sequence[Estimate]) -> list[Column]:
    decimals = decimals_for(metric, estimates)
    spans = [interval(metric, estimate, decimals) for estimate in estimates]
    lows = [estimate.low for estimate in estimates]
    return [_values(metric, estimates), Column("95% interval", spans, lows, faint=True)]


def spread_columns(rows: Sequence[SpreadRow | PlayerInSessions]) -> tuple[list[Column], str]:
    """The standard deviations if they are known, and a caption that explains them."""
    values = [row.net_chips_sd for row in rows]
    if None in values:
        return [], ""
    caption = "SD is the standard deviation of the net: about how far one game lands from the mean."
    return [Column("SD", [f"{value:,.1f}" for value in values], values)], caption


def whole_column(header: str, values: Sequence[int | None]) -> Column:
    return Column(header, [UNKNOWN if value is None else f"{value:,}" for value in values], values)


def _values(
    metric: Metric,
    estimates: Sequence[Estimate],
    header: str | None = None,
    decimals: int | None = None,
) -> Column:
    values = [estimate.value for estimate in estimates]
    decimals = decimals_for(metric, estimates) if decimals is None else decimals
    return Column(header or metric.label, [number(metric, v, decimals) for v in values], values)
