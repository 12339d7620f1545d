"""An audit: the worth of each seat, and sets of rules side by side."""

from collections.abc import Sequence

from analyzer.report.pages.audit import compared_metrics, label_of
from analyzer.report.plots.canvas import Canvas, Plot, panel_title
from analyzer.report.plots.colours import NEUTRAL
from analyzer.report.plots.labels import fitted
from analyzer.report.plots.ranked import MOST_ROWS, draw_estimates, row_panels, told
from analyzer.report.words import Json, objective_of, rules_of
from analyzer.rules.metrics import Metric


def plots(result: Json) -> list[Plot]:
    found = [_side_by_side(result)] if result["varied"] and result["points"] else []
    return found + ([_seats(result)] if result["seats"] else [])


def _seats(result: Json) -> Plot:
    metric, seats = objective_of(result), result["seats"][:MOST_ROWS]
    labels = [", ".join(filter(None, (label_of(result, r), f"seat {r['seat']}"))) for r in seats]
    canvas, [axes] = row_panels(labels, 1)
    # With tables of several sizes, there is no one fair share.
    even = 0.0 if "players" in seats[0] else rules_of(result).fair_share(metric)
    draw_estimates(axes, metric, seats, [NEUTRAL] * len(seats), even)
    note = "Everyone plays the equilibrium, and seat 0 leads first. Whiskers are 95% intervals."
    if len(seats) < len(result["seats"]):
        note += f" These are the first {len(seats)} of {len(result['seats'])}."
    return canvas.finish(
        result, "seats", "What each seat is worth", told(metric, seats, labels), note
    )


def _side_by_side(result: Json) -> Plot:
    points = result["points"]
    labels = [label_of(result, point) for point in points]
    metrics: Sequence[Metric] = [
        metric for metric in compared_metrics(result) if any(p[metric.name] for p in points)
    ]
    down = -(-len(metrics) // 2)
    canvas = Canvas.of(down * (0.85 + 0.27 * len(points)))
    panels = canvas.panels(down, 2, grid="x")
    for place, (axes, metric) in enumerate(zip(panels, metrics, strict=False)):
        axes.set(ylim=(len(points) - 0.4, -0.6), yticks=[])
        if place % 2 == 0:
            axes.set_yticks(range(len(points)), fitted(labels))
        draw_estimates(axes, metric, points, [NEUTRAL] * len(points), 0.0)
        panel_title(axes, metric.label)
        axes.set_xlabel("" if metric.is_rate else metric.unit)
    for axes in panels[len(metrics) :]:
        axes.set_visible(False)
    alt = " ".join(told(metric, points, labels) for metric in metrics[:3])
    note = (
        "Each set of rules has its own equilibrium. Whiskers are 95% intervals, which cover the "
        "luck of the games but not that of the search."
    )
    return canvas.finish(result, "rules", "The rules side by side", alt, note)
