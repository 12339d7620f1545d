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
from analyzer.report.plots.labels import NAME_WIDTH, fitted, label_style, text_width
from analyzer.report.plots.scales import even_name, metric_axis, shown
from analyzer.report.plots.style import (
    INK,
    MIDDLE,
    MUTED,
    PAPER,
    RULE,
    SMALL_SIZE,
    TEXT_SIZE,
    WIDTH,
)
from analyzer.rules.metrics import Metric

_MOST_LABELS = 60
_MOST_WRITTEN = 200
# The width that a colour bar and an axis's label take.
_BESIDE = 1.4
# Longer names than this stand only beside the rows, whose numbers then head the columns.
_LONGEST_TURNED = 1.3


def diverging(metric: Metric, values: np.ndarray, even: float) -> Colorizer:
    """White at `even`, blue where it is better and orange where worse, at one rate both ways."""
    reach = float(np.nanmax(np.abs(values - even), initial=0)) or 0.01
    colours = DIVERGING.reversed() if metric.less_is_better else DIVERGING
    return Colorizer(colours, Normalize(even - reach, even + reach))


def scale_note(metric: Metric, even: float) -> str:
    return f"Blue is better than {even_name(metric, even)}, and orange is worse."


def sequential(values: np.ndarray) -> Colorizer:
    return Colorizer(SEQUENTIAL, Normalize(0, float(np.nanmax(values, initial=0)) or 1))


def matrix_canvas(
    metric: Metric,
    values: np.ndarray,
    scale: Colorizer,
    rows: tuple[str, Sequence[str]],
    columns: tuple[str, Sequence[str]],
) -> Canvas:
    """`values[row, column]`, row 0 at the top. `rows` and `columns` are a title and labels."""
    down, across = (min(count, _MOST_LABELS) for count in values.shape)
    size, lines, room = label_style(max(down, across))
    row_labels = fitted(rows[1], room, size, lines)
    column_labels = fitted(columns[1], NAME_WIDTH, size, lines if across <= 10 else 1)
    if list(rows[1]) == list(columns[1]) and max(map(text_width, columns[1])) > _LONGEST_TURNED:
        column_labels = [str(place + 1) for place in range(len(row_labels))]
        row_labels = [f"{left_to_right(name)} [{n}]" for n, name in enumerate(row_labels, start=1)]
    beside = _BESIDE + max(text_width(label, size) for label in row_labels)
    width = max(WIDTH, beside + 0.19 * across)
    cell = (width - beside) / across
    turned = any(text_width(label, size) > 0.88 * cell for label in column_labels)
    below = max(text_width(label, size) for label in column_labels) if turned else 0.15
    pitch = min(max(cell, 0.16 * lines), 0.5)
    canvas = Canvas.of(max(1.7, down * pitch) + below + 0.4, width)
    axes = canvas.panel()
    draw_cells(axes, values, scale)
    write_cells(axes, metric, values, scale, (width - beside) / values.shape[1])
    for axis, title, labels in (
        (axes.yaxis, rows[0], row_labels),
        (axes.xaxis, columns[0], column_labels),
    ):
        step = math.ceil(len(labels) / _MOST_LABELS)
        axis.set_ticks(range(0, len(labels), step), labels[::step], fontsize=size)
        axis.set_label_text(title)
    axes.tick_params(axis="x", labelrotation=90 if turned else 0)
    axes.invert_yaxis()
    colour_bar(canvas, [axes], metric, scale)
    return canvas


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
) -> None:
    """Write each value in its cell, if they all fit in `cell` inches."""
    if values.size > _MOST_WRITTEN:
        return
    known = {place: value for place, value in np.ndenumerate(values) if not math.isnan(value)}
    colours = scale.to_rgba(values)
    for size, decimals in ((TEXT_SIZE, 1), (SMALL_SIZE, 1), (SMALL_SIZE, 0)):
        texts = {place: shown(metric, value, decimals) for place, value in known.items()}
        if all(text_width(text, size) < cell - 0.04 for text in texts.values()):
            for (row, column), text in texts.items():
                ink = ink_on(tuple(colours[row, column]))
                axes.text(column, row, text, ha="center", va=MIDDLE, fontsize=size, color=ink)
            return


def colour_bar(canvas: Canvas, panels: Sequence[Axes], metric: Metric, scale: Colorizer) -> None:
    height = canvas.get_figheight()
    shrink = min(1, 3.5 / height)
    bar = canvas.colorbar(
        ColorizingArtist(scale),
        ax=list(panels),
        shrink=shrink,
        aspect=6 * height * shrink,
        pad=0.02,
    )
    bar.ax.spines["outline"].set_visible(False)
    bar.ax.tick_params(color=RULE, labelcolor=INK, labelsize=SMALL_SIZE, labelfontfamily=USUAL)
    bar.ax.yaxis.label.set(color=MUTED, fontsize=SMALL_SIZE)
    metric_axis(bar.ax.yaxis, metric, ticks=6)
    if metric.is_rate and not metric.signed:  # an even scale may reach past 0% or 100%
        low, high = bar.ax.get_ylim()
        bar.ax.set_ylim(max(low, 0), min(high, 1))
