"""The plots of `sweep`: a curve for one dimension, a heat map for two, and several for more."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colorizer import Colorizer
from matplotlib.patches import Rectangle

from analyzer.report.plots.canvas import Canvas, Drawings, Plot, panel_title
from analyzer.report.plots.colours import STEPS, strategy_colours
from analyzer.report.plots.grid import SweepAxis, SweepGrid
from analyzer.report.plots.heat import (
    MOST_WRITTEN,
    colour_bar,
    diverging,
    draw_cells,
    fitting_text,
    scale_note,
    spanning,
    write_cells,
)
from analyzer.report.plots.labels import short_field_name, short_name, text_width, wrapped
from analyzer.report.plots.ranked import WHISKERS
from analyzer.report.plots.scales import baseline_name, mark_baseline, metric_axis, number_axis
from analyzer.report.plots.style import INK, MUTED, SMALL_SIZE, TEXT_SIZE
from analyzer.report.words import plain
from analyzer.rules.metrics import OBJECTIVES, Metric
from analyzer.schema.sweep import SweepAnswer
from analyzer.text.words import listing

_MOST_PANELS, _MOST_IN_AXES = 12, 4
_MOST_MARKED = 30


def plots(result: SweepAnswer, finding: str) -> Drawings:
    grid = SweepGrid(result)
    curves = partial(_curves, result, grid, finding)
    if len(grid.varied) == 1:
        return {"sweep": curves}
    found: Drawings = {"sweep": partial(_heat_maps, result, grid, finding)}
    if len(grid.varied) == 2 and len(grid.varied[1].values) <= len(STEPS):
        found["sweep-curves"] = curves
    return found


def _finish(canvas: Canvas, result: SweepAnswer, grid: SweepGrid, note: str, finding: str) -> Plot:
    """Finish a sweep's plot, with a title that names what was varied."""
    who, field = short_name(plain(result.points[0].name)), short_field_name(result.field)
    title = f"The effect of {listing([axis.name for axis in grid.varied])}"
    setting = f"{who} against {field}" + "".join(f", {held}" for held in grid.held)
    return canvas.finish(result, title, f"{title}. {finding}", f"{setting}. {note}")


def _curves(result: SweepAnswer, grid: SweepGrid, finding: str, canvas: Canvas) -> Plot:
    """Draw each metric along the first axis, with a curve for each value of any second axis."""
    along, *others = grid.varied
    lines = {"": strategy_colours(result)[result.points[0].name]}
    if others:
        picks = np.linspace(0, len(STEPS) - 1, len(others[0].values)).round().astype(int)
        lines = {others[0].setting(place): STEPS[pick] for place, pick in enumerate(picks)}
    # Points of one category stand side by side.
    apart = 0 if along.is_number else 0.1
    shifts = {label: apart * (n - (len(lines) - 1) / 2) for n, label in enumerate(lines)}
    metrics, baselines = canvas.all_or_main(grid.metrics, grid.metric), []
    legend: dict[str, Artist] = {}
    panels = canvas.panels(0.5 + 1.8 * len(metrics), len(metrics), grid="y")
    for axes, metric in zip(panels, metrics, strict=True):
        values, lows, highs = (part.reshape(len(along.values), -1).T for part in grid.of(metric))
        for (label, colour), *series in zip(lines.items(), values, lows, highs, strict=True):
            legend[label] = _draw_curve(axes, along, shifts[label], colour, *series)
        if metric.name in OBJECTIVES:
            baselines.append(_draw_baseline(axes, along, metric, grid.fair_share(metric)))
            if not metric.is_rate and (raked := grid.fair_share(metric, after_rake=True)).any():
                _draw_baseline(axes, along, metric, raked)
                baselines.append("the fair share after the rake, which is below it")
        metric_axis(axes.yaxis, metric, ticks=6)
        if along.is_number:
            number_axis(axes.xaxis, along.name, ticks=6, whole=isinstance(along.values[0], int))
        else:
            axes.set_xticks(along.positions, along.labels)
            axes.set(xlabel=along.name, xlim=(-0.5, len(along.values) - 0.5))
    if others:
        canvas.legend(legend)
    note = f"{'Bands' if along.is_number else 'Whiskers'} are 95% intervals."
    if not any(row[grid.metric].ends for row in result.points):
        note = "These are too few games for intervals."
    if baselines:
        note += f" Dashes mark {listing(list(dict.fromkeys(baselines)))}."
    return _finish(canvas, result, grid, note, finding)


def _draw_curve(
    axes: Axes, along: SweepAxis, shift: float, colour: str, *series: np.ndarray
) -> Artist:
    """Draw `series` (values, lows and highs), and return the line for the legend.

    Numbers get a line with a band. Categories get points with whiskers, moved sideways by `shift`.
    """
    xs, (values, lows, highs) = along.positions + shift, series
    if along.is_number:
        axes.fill_between(xs, lows, highs, color=colour, alpha=0.22, linewidth=0)
    else:
        axes.errorbar(xs, (lows + highs) / 2, (highs - lows) / 2, **WHISKERS)
    marker = "o" if len(xs) <= _MOST_MARKED else ""
    style, size = ("-", 3.5) if along.is_number else ("", 6)
    [line] = axes.plot(xs, values, color=colour, lw=1.8, ls=style, marker=marker, ms=size, zorder=4)
    return line


def _draw_baseline(axes: Axes, along: SweepAxis, metric: Metric, baselines: np.ndarray) -> str:
    """Mark the fair share, as a curve if it differs between points. Returns its name."""
    line = mark_baseline(axes, baselines.flat[0], vertical=False)
    if not np.ptp(baselines):
        return baseline_name(metric, baselines.flat[0])
    line.remove()
    for curve in np.unique(baselines.reshape(len(along.values), -1).T, axis=0):
        axes.plot(along.positions, curve, color=MUTED, linewidth=0.9, dashes=(4, 2.5))
    return "the fair share"


def _decimals(metric: Metric, scale: Colorizer) -> int:
    """How many decimals the cells need: one, or enough for two digits of the scale's range."""
    reach = float(np.ptp(np.array(scale.get_clim()))) * (100 if metric.is_rate else 1)
    return min(6, max(1, 1 - math.floor(math.log10(reach))))


def _heat_maps(result: SweepAnswer, grid: SweepGrid, finding: str, canvas: Canvas) -> Plot:
    """Draw the first two axes as a heat map, with a panel for each setting of the other axes."""
    metric, (across, up, *others) = grid.metric, grid.varied
    (values, lows, highs), baselines = grid.of(metric), grid.fair_share(metric)
    baseline = baselines.flat[0]
    is_objective = result.shows_score
    note = scale_note(metric, baseline) if is_objective else "Darker is more."
    if is_objective and np.ptp(baselines):
        values, baseline = values - baselines, 0
        metric = replace(metric, label=f"{metric.label} less the fair share", signed=True)
        note = "Blue is better than the fair share for that many players, and orange is worse."
    merits = np.nan_to_num(
        -values if is_objective and metric.less_is_better else values, nan=-np.inf
    )
    best = np.unravel_index(merits.argmax(), merits.shape)
    slices = list(np.ndindex(*values.shape[2:]))
    _, found = result.ranked()
    has_best = is_objective and found is not None and found.beaten is not None
    if has_best:
        note += " The point that scored best is outlined."
    most = _MOST_PANELS if canvas.grows else _MOST_IN_AXES
    if len(slices) > most:
        shown = "best points" if is_objective else "highest points"
        note += f" Of {len(slices):,} panels, these are the {most} with the {shown}."
        slices = sorted(sorted(slices, key=lambda at: -merits[:, :, *at].max())[:most])

    columns = min(len(slices), 2)
    rows, width = math.ceil(len(slices) / columns), (canvas.width - 1.4) / columns
    around = 0.17 * len(others) + 0.15
    height = min(
        0.8 * width, max(1.1, 0.42 * len(up.values)), (canvas.height - 0.4) / rows - around
    )
    panels = canvas.panels(0.55 + rows * (height + around), rows, columns)
    scale = diverging(metric, values, baseline) if is_objective else spanning(values, lows, highs)
    drawn, fitting = np.array([values[:, :, *at].T for at in slices]), None
    if height / len(up.values) > 0.16 and drawn[0].size <= MOST_WRITTEN:
        fitting = fitting_text(metric, drawn, width / len(across.values), _decimals(metric, scale))
    for spare in panels[len(slices) :]:
        spare.remove()
    for place, (axes, at, cells) in enumerate(zip(panels, slices, drawn, strict=False)):
        draw_cells(axes, cells, scale)
        if fitting:
            write_cells(axes, metric, cells, scale, *fitting)
        if has_best and at == tuple(best[2:]):
            corner = best[0] - 0.5, best[1] - 0.5
            axes.add_artist(Rectangle(corner, 1, 1, fill=False, ec=INK, lw=1.5, clip_on=False))
        settings = (axis.setting(index) for axis, index in zip(others, at, strict=True))
        size = SMALL_SIZE if others else TEXT_SIZE
        if others:
            lines = (wrapped(text, width / 1.1, size, lines=2) for text in settings)
            panel_title(axes, "\n".join(lines), size)
        axes.set(xticks=[], yticks=[])
        if place + columns >= len(slices):
            widest = max(text_width(label, size) for label in across.labels)
            across.label(axes.xaxis, width / (widest + 0.12), size)
        if place % columns == 0:
            up.label(axes.yaxis, height / 0.18, size)
    colour_bar(canvas, panels[: len(slices)], metric, scale)
    return _finish(canvas, result, grid, note, finding)
