"""The plots of `profile`: the accounts by their habits, the groups' skill, and the fit."""

from functools import partial
from typing import Any

from matplotlib.artist import Artist

from analyzer.report.plots.canvas import Canvas, Drawings, Plot
from analyzer.report.plots.colours import NEUTRAL, line_colours
from analyzer.report.plots.labels import text_width
from analyzer.report.plots.ranked import draw_estimates, row_panels, whiskers_note
from analyzer.report.plots.scales import floats, metric_axis
from analyzer.report.plots.style import INK, PAPER, SMALL_SIZE
from analyzer.report.words import plain, with_interval
from analyzer.rules.metrics import Metric
from analyzer.schema.profile import ProfileAnswer, cost_metric, relative_gap
from analyzer.schema.rows import column

_MOST_POINTS = 3_000
_GAP = Metric("gap", "Gap", "share of the record's figure", signed=True)


def plots(result: ProfileAnswer) -> Drawings:
    found: Drawings = {}
    if result.groups:
        found = {"groups": partial(_groups, result), "skill": partial(_skill, result)}
    return found | ({"fit": partial(_fit, result)} if result.fit else {})


def _labels(result: ProfileAnswer) -> list[str]:
    return [f"{n}. {plain(row.name)}" for n, row in enumerate(result.groups, start=1)]


def _groups(result: ProfileAnswer, canvas: Canvas) -> Plot:
    across, *others = result.habits
    upward = canvas.all_or_main(others, others[0])
    labels = _labels(result)
    legend_width = max(map(text_width, labels)) + 0.7
    canvas.widen(legend_width)
    if legend_width > canvas.width:
        labels = [f"Group {number + 1}" for number in range(len(labels))]
    panels = canvas.panels(2.7 * len(upward), len(upward), grid="both")
    accounts = [row for row in result.players if row.group][:_MOST_POINTS]
    colours, entries = line_colours([row.name for row in result.groups]), dict[str, Artist]()
    size, alpha = (30, 0.8) if len(accounts) <= 100 else (7, 0.45)
    for axes, metric in zip(panels, upward, strict=True):
        for number, (group, label) in enumerate(zip(result.groups, labels, strict=True), 1):
            own, colour = [row for row in accounts if row.group == group.name], colours[group.name]
            x, y = (floats(row[one].value for row in own) for one in (across, metric))
            axes.scatter(x, y, size, colour, alpha=alpha, linewidths=0)
            entries[label] = axes.scatter([], [], 30, colour, linewidths=0)
            box = {"boxstyle": "circle,pad=0.18", "fc": PAPER, "ec": colour, "alpha": 0.85}
            middle = float(group[across]), float(group[metric])
            place: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center"}
            axes.annotate(
                str(number), middle, (11, 8), color=INK, fontsize=SMALL_SIZE, bbox=box, **place
            )
        axes.margins(0.12)
        metric_axis(axes.xaxis, across)
        metric_axis(axes.yaxis, metric)
    canvas.legend(entries)
    note = "Each dot is an account. Groups that overlap here differ in when they lie or challenge."
    if len(accounts) == _MOST_POINTS:
        note = f"The {_MOST_POINTS:,} accounts with most games. {note}"
    alt = "; ".join(f"{row.name}: {row.weight:.0%} of the seats" for row in result.groups)
    return canvas.finish(result, "The kinds of player", plain(f"{alt}."), note)


def _skill(result: ProfileAnswer, canvas: Canvas) -> Plot:
    rows, cost = result.groups, cost_metric(result.objective)
    metrics, labels = canvas.all_or_main([cost, result.objective], cost), _labels(result)
    colours = list(line_colours([row.name for row in rows]).values())
    for axes, metric in zip(row_panels(canvas, labels, len(metrics)), metrics, strict=True):
        draw_estimates(axes, metric, column(rows, metric), colours, 0)
    alt = "; ".join(f"{plain(row.name)}: {with_interval(cost, row[cost])}" for row in rows)
    note = "Cost is what a game's moves give away beside expert's, by the judge's estimate. "
    title = "Each group's skill and result"
    return canvas.finish(result, title, f"Cost: {alt}.", note + whiskers_note(column(rows, cost)))


def _fit(result: ProfileAnswer, canvas: Canvas) -> Plot:
    counts = {one.name: one.label for one in result.rules.game.table_metrics if not one.is_rate}
    rows = [row for row in result.fit if row.figure in counts]
    labels = [counts[row.figure] for row in rows]
    gaps = [relative_gap(row.fitted, row.record) for row in rows]
    [axes] = row_panels(canvas, labels)
    draw_estimates(axes, _GAP, gaps, [NEUTRAL] * len(rows), 0)
    alt = "; ".join(f"{n}: {with_interval(_GAP, gap)}" for n, gap in zip(labels, gaps, strict=True))
    note = f"Beside games that they were not learned from, seated alike. {whiskers_note(gaps)}"
    return canvas.finish(result, "How far the strategies are from the record", f"{alt}.", note)
