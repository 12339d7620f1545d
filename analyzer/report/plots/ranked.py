"""Bar charts of estimates with their intervals: a row for each item, a panel for each metric."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from analyzer.report.plots.canvas import Canvas, Plot
from analyzer.report.plots.colours import NEUTRAL, strategy_colours, tint
from analyzer.report.plots.labels import LINE_HEIGHT, label_size, row_labels, text_width
from analyzer.report.plots.scales import (
    baseline_name,
    estimate_arrays,
    mark_baseline,
    metric_axis,
    number_text,
)
from analyzer.report.plots.style import INK, MIDDLE
from analyzer.report.words import decimals_for, with_interval
from analyzer.rules.metrics import Metric
from analyzer.schema.answer import Answer
from analyzer.schema.rows import Measured, PlayerRow, SeatRow, column
from analyzer.schema.tournament import RankRow
from analyzer.stats.estimates import Estimate
from analyzer.text.words import listing

MOST_ROWS = 60
_MOST_IN_ALT_TEXT = 8
WHISKERS: dict[str, Any] = {
    "fmt": "none",
    "ecolor": INK,
    "elinewidth": 1.1,
    "capsize": 3,
    "zorder": 3,
}


def ranked_plot(
    canvas: Canvas,
    result: Answer,
    title: str,
    rows: Sequence[PlayerRow | RankRow | SeatRow],
    labels: Sequence[str],
    note: str = "",
    rake: float = 0.0,
) -> Plot:
    """Draw the rows' objectives, in the order given, as bars that start from the fair share."""
    rules, palette = result.rules, strategy_colours(result)
    metrics = canvas.all_or_main(rules.objectives, result.objective)
    if len(rows) > MOST_ROWS:
        note = f"The first {MOST_ROWS} of {len(rows):,}. {note}"
    rows, labels = rows[:MOST_ROWS], labels[:MOST_ROWS]
    panels = row_panels(canvas, labels, len(metrics))
    colours = [NEUTRAL if isinstance(row, SeatRow) else palette[row.name] for row in rows]
    for axes, metric in zip(panels, metrics, strict=True):
        draw_estimates(axes, metric, column(rows, metric), colours, rules.fair_share(metric, rake))
    baselines = listing(
        list(dict.fromkeys(baseline_name(f, rules.fair_share(f, rake)) for f in metrics))
    )
    reading = f"{whiskers_note(column(rows, metrics[0]))} Dashes mark {baselines}."
    alt = f"{title}. {estimates_alt_text(result.objective, rows, labels)}"
    return canvas.finish(result, title, alt, f"{note} {reading}".strip())


def row_panels(
    canvas: Canvas, labels: Sequence[str], count: int = 1, extra: float = 0
) -> list[Axes]:
    """Make `count` panels one above another, each with a row for every label from the top down.

    `extra` adds to the height of each panel.
    """
    texts = row_labels(labels, canvas.width, canvas.height / count)
    pitch = 0.08 + LINE_HEIGHT * (1 + max(text.count("\n") for text in texts))
    panels = canvas.panels(count * (0.55 + extra + pitch * max(len(texts), 2.5)), count, grid="x")
    for axes in panels:
        axes.set_yticks(range(len(texts)), texts, fontsize=label_size(len(texts)))
        spare = 0.6 + max(0, 3 - len(texts)) / 2  # so that one bar does not fill the panel
        axes.set_ylim(len(texts) - 1 + spare, -spare)
    return panels


def draw_estimates(
    axes: Axes,
    metric: Metric,
    estimates: Sequence[Estimate],
    colours: Sequence[str],
    baseline: float,
    signed: bool = False,
) -> None:
    """Draw bars that start from `baseline`, with whiskers, and write the values to the right."""
    values, lows, highs = estimate_arrays(estimates)
    places = np.arange(len(estimates))
    axes.use_sticky_edges = False
    axes.barh(
        places, values - baseline, 0.56, left=baseline, color=[tint(c, 0.42) for c in colours]
    )
    axes.errorbar((lows + highs) / 2, places, xerr=(highs - lows) / 2, **WHISKERS)
    axes.scatter(values, places, 18, colours, linewidths=0, zorder=4)
    mark_baseline(axes, baseline)
    axes.margins(x=0.07)
    metric_axis(axes.xaxis, metric, ticks=4, signed=signed)
    decimals = decimals_for(metric, estimates)
    write_beside(axes, [number_text(metric, one.value, decimals, signed) for one in estimates])


def write_beside(axes: Axes, texts: Sequence[str]) -> None:
    """Write a text for each row down the right of a panel."""
    size = label_size(len(texts))
    widest = max(text_width(text, size) for text in texts)
    shift = ScaledTranslation(0.08 + widest, 0, axes.figure.dpi_scale_trans)
    edge = axes.get_yaxis_transform() + shift
    for place, text in enumerate(texts):
        axes.text(1, place, text, transform=edge, ha="right", va=MIDDLE, fontsize=size, color=INK)


def whiskers_note(estimates: Sequence[Estimate]) -> str:
    """A sentence that says what the whiskers are, or why there are none."""
    if not any(estimate.ends for estimate in estimates):
        return "These are too few games for intervals."
    return "Whiskers are 95% intervals."


def estimates_alt_text(metric: Metric, rows: Sequence[Measured], labels: Sequence[str]) -> str:
    """The first rows' estimates in words, for alt text."""
    pairs = zip(labels[:_MOST_IN_ALT_TEXT], rows, strict=False)
    parts = [f"{label} {with_interval(metric, row[metric])}" for label, row in pairs]
    more = f"; and {len(rows) - _MOST_IN_ALT_TEXT} more" if len(rows) > _MOST_IN_ALT_TEXT else ""
    return f"{metric.label}: {'; '.join(parts)}{more}."
