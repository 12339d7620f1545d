"""The plots of `optimize`: what each parameter is worth, the best reply, and the search's path."""

import math
from functools import partial

import numpy as np

from analyzer.report.plots.canvas import Canvas, Drawings, Plot, panel_title
from analyzer.report.plots.colours import NEUTRAL, SHADES, tint
from analyzer.report.plots.labels import short_field_name, wrapped
from analyzer.report.plots.ranked import ranked_plot
from analyzer.report.plots.scales import estimate_arrays, metric_axis, number_axis, number_text
from analyzer.report.plots.style import INK, PAPER, SMALL_SIZE
from analyzer.report.words import names, plain
from analyzer.schema.optimize import OptimizeAnswer
from analyzer.schema.rows import column
from analyzer.text.words import listing, written

_ACROSS, _MOST_PANELS = 2, 18
# A range wider than this was searched, and is drawn, on a logarithmic scale.
_WIDE = 50


def plots(result: OptimizeAnswer) -> Drawings:
    wanted = {
        "parameters": (_profiles, result.profiles),
        "best": (_best, result.best.games),
        "progress": (_progress, result.progress),
    }
    return {name: partial(draw, result) for name, (draw, known) in wanted.items() if known}


def _best(result: OptimizeAnswer, canvas: Canvas) -> Plot:
    title, rows = f"The best reply to {short_field_name(result.field)}", [result.best, result.start]
    return ranked_plot(canvas, result, title, rows, names(rows), note="On fresh games.")


def _profiles(result: OptimizeAnswer, canvas: Canvas) -> Plot:
    """Draw a panel for each parameter: the score as it varies while the others are held."""
    most = _MOST_PANELS if canvas.grows else _ACROSS * max(1, int(canvas.height / 1.2))
    metric, parameters = result.objective, result.by_cost[:most]
    across = min(_ACROSS, len(parameters))
    down = math.ceil(len(parameters) / across)
    panels = canvas.panels(max(2.2, 1.3 * down), down, across, grid="y")
    for place, axes in enumerate(panels[1:], start=1):
        axes.sharey(panels[0])
        axes.tick_params(labelleft=place % across == 0)
    for axes, parameter in zip(panels, parameters, strict=False):
        rows = [row for row in result.profiles if row.parameter == parameter.parameter]
        places = np.array([row.value for row in rows], float)
        values, lows, highs = estimate_arrays(column(rows, metric))
        colour = SHADES[-1] if parameter.matters else SHADES[1]
        axes.fill_between(places, lows, highs, color=tint(colour, 0.25), linewidth=0)
        axes.plot(places, values, color=colour, linewidth=1.6, marker="o", markersize=2.5)
        best = places == parameter.value
        axes.scatter(places[best], values[best], 40, PAPER, edgecolors=INK, zorder=4)
        title = f"{plain(parameter.parameter)} = {written(parameter.value)}"
        panel_title(
            axes, wrapped(title, (canvas.width - 0.9) / across / 1.1, SMALL_SIZE, 2), SMALL_SIZE
        )
        number_axis(axes.xaxis, "", ticks=4, whole=isinstance(parameter.value, int))
        if isinstance(parameter.value, bool):
            axes.set_xticks([0, 1], ["false", "true"])
        elif np.ptp(places) > _WIDE and places[0] > 0:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter(lambda value, _: f"{value:,g}")
            axes.minorticks_off()
        axes.margins(x=0.08, y=0.1)
        metric_axis(axes.yaxis, metric, ticks=3)
        axes.set_ylabel(metric.label if panels.index(axes) % across == 0 else "")
    for axes in panels[len(parameters) :]:
        axes.set_visible(False)
    note = (
        "Each parameter goes from end to end while the others keep their best values. "
        "Rings mark the best reply, and bands are 95% intervals."
    )
    matter = listing([plain(row.parameter) for row in parameters if row.matters]) or "none"
    alt = f"A curve for each parameter. Those that matter, most first: {matter}."
    return canvas.finish(result, "Which parameters matter", alt, note)


def _progress(result: OptimizeAnswer, canvas: Canvas) -> Plot:
    metric, progress = result.objective, result.progress
    axes = canvas.panel(2.4, grid="y")
    games, values = [row.games for row in progress], [row.value for row in progress]
    axes.plot(games, values, color=NEUTRAL, linewidth=1.6)
    if result.best.games:
        value, low, high = estimate_arrays([result.best[metric]])
        axes.errorbar(result.header.games, value, [value - low, high - value], fmt="o", color=INK)
    axes.set_xlim(left=0)
    number_axis(axes.xaxis, "Games played", ticks=5, whole=True)
    metric_axis(axes.yaxis, metric)
    note = (
        "The line is how the better candidates of the leading restart scored. "
        "The dot is the winner on fresh games, with its 95% interval."
    )
    first, last = number_text(metric, values[0]), number_text(metric, values[-1])
    alt = f"The search went from {first} to {last}."
    return canvas.finish(result, "How the search went", alt, note)
