"""Heat maps: a matrix of one figure, with its values written in where they fit."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colorizer import Colorizer, ColorizingArtist
from matplotlib.colors import Normalize

from analyzer.report.direction import left_to_right
from analyzer.report.plots.canvas import Canvas
from analyzer.report.plots.colours import DIVERGING, SEQUENTIAL, ink_on
from analyzer.report.plots.fonts import USUAL
from analyzer.report.plots.labels import LINE, fitted, label_size, row_labels, text_width
from analyzer.report.plots.scales import even_name, metric_axis, shown
from analyzer.report.plots.style import (
    INK,
    MIDDLE,
    MUTED,
    PAPER,
    RULE,
    SMALL_SIZE,
    TEXT_SIZE,
)
from analyzer.rules.metrics import Metric

_MOST_LABELS = 60
_MOST_WRITTEN = 200
# The widths that an axis's label and a colour bar take.
_BESIDE, _BAR = 0.42, 0.75
# Longer names than this stand only beside the rows, whose numbers then head the columns.
_LONGEST_TURNED = 1.0


def diverging(metric: Metric, values: np.ndarray, even: float) -> Colorizer:
    """White at `even`, blue where it is better and orange where worse, at one rate both ways."""
    reach = float(np.nanmax(np.abs(values - even), initial=0)) or 0.01
    colours = DIVERGING.reversed() if metric.less_is_better else DIVERGING
    return Colorizer(colours, Normalize(even - reach, even + reach))


def scale_note(metric: Metric, even: float) -> str:
    return f"Blue is better than {even_name(metric, even)}, and orange is worse."


def sequential(values: np.ndarray) -> Colorizer:
    return Colorizer(SEQUENTIAL, Normalize(0, float(np.nanmax(values, initial=0)) or 1))


def draw_matrix(
    canvas: Canvas,
    metric: Metric,
    values: np.ndarray,
    scale: Colorizer,
    rows: tuple[str, Sequence[str]],
    columns: tuple[str, Sequence[str]],
) -> Axes:
    """`values[row, column]`, row 0 at the top. `rows` and `columns` are a title and labels."""
    down, across = (min(count, _MOST_LABELS) for count in values.shape)
    size = label_size(max(down, across))
    beside = row_labels(rows[1], 0.9 * canvas.width, canvas.height - 0.4)
    below = fitted(columns[1], _LONGEST_TURNED, size, 1)
    longest = _LONGEST_TURNED if canvas.grows else 0.6
    if list(rows[1]) == list(columns[1]) and max(map(text_width, columns[1])) > longest:
        below = [str(place + 1) for place in range(len(beside))]
        beside = [f"{left_to_right(name)} [{n}]" for n, name in enumerate(beside, start=1)]
    side = _BESIDE + max(text_width(label, size) for label in beside)
    canvas.widen(side + _BAR + 0.15 * across)
    cell = (canvas.width - side) / values.shape[1]
    pitch = max(min(cell, 0.42), LINE * (1 + max(label.count("\n") for label in beside)))
    turned = any(text_width(label, size) > 0.8 * cell for label in below)
    under = max(text_width(label, size) for label in below) if turned else 0.15
    axes = canvas.panel(max(1.5, down * pitch) + under + 0.4)
    draw_cells(axes, values, scale)
    # Where the values are written, a scale would only take their room.
    if not write_cells(axes, metric, values, scale, cell):
        colour_bar(canvas, [axes], metric, scale)
    for axis, title, labels in ((axes.yaxis, rows[0], beside), (axes.xaxis, columns[0], below)):
        step = math.ceil(len(labels) / _MOST_LABELS)
        axis.set_ticks(range(0, len(labels), step), labels[::step], fontsize=size)
        axis.set_label_text(title)
    axes.tick_params(axis="x", labelrotation=90 if turned else 0)
    axes.invert_yaxis()
    return axes


def draw_cells(axes: Axes, values: np.ndarray, scale: Colorizer) -> None:
    """The cell of `values[row, column]` is centred on x = column, y = row. NaN is grey."""
    down, across = values.shape
    axes.pcolormesh(
        np.arange(across + 1) - 0.5,
        np.arange(down + 1) - 0.5,
        np.ma.masked_invalid(values),
        colorizer=scale,
        edgecolors=PAPER if max(down, across) <= _MOST_LABELS else "none",
        linewidth=1 if max(down, across) <= 12 else 0.2,
        rasterized=values.size > _MOST_LABELS**2,
    )
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)


def write_cells(
    axes: Axes, metric: Metric, values: np.ndarray, scale: Colorizer, cell: float
) -> bool:
    """Write each value in its cell, if they all fit in `cell` inches."""
    if values.size > _MOST_WRITTEN:
        return False
    known = {place: value for place, value in np.ndenumerate(values) if not math.isnan(value)}
    colours = scale.to_rgba(values)
    for size, decimals in ((TEXT_SIZE, 1), (SMALL_SIZE, 1), (SMALL_SIZE, 0)):
        texts = {place: shown(metric, value, decimals) for place, value in known.items()}
        if all(text_width(text, size) < cell - 0.01 for text in texts.values()):
            for (row, column), text in texts.items():
                ink = ink_on(tuple(colours[row, column]))
                axes.text(column, row, text, ha="center", va=MIDDLE, fontsize=size, color=ink)
            return True
    return False


def colour_bar(canvas: Canvas, panels: Sequence[Axes], metric: Metric, scale: Colorizer) -> None:
    bar = panels[0].figure.colorbar(ColorizingArtist(scale), **canvas.bar_axes(panels))
    bar.ax.spines["outline"].set_visible(False)
    bar.ax.tick_params(color=RULE, labelcolor=INK, labelsize=SMALL_SIZE, labelfontfamily=USUAL)
    bar.ax.yaxis.label.set(color=MUTED, fontsize=SMALL_SIZE)
    metric_axis(bar.ax.yaxis, metric, ticks=6)
    if metric.is_rate and not metric.signed:  # an even scale may reach past 0% or 100%
        low, high = bar.ax.get_ylim()
        bar.ax.set_ylim(max(low, 0), min(high, 1))
