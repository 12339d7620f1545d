"""An audit: the worth of each seat, and sets of rules side by side."""

from analyzer.report.plots.canvas import Canvas, Plot, panel_title
from analyzer.report.plots.colours import NEUTRAL
from analyzer.report.plots.labels import fitted
from analyzer.report.plots.ranked import MOST_ROWS, draw_estimates, row_panels, told
from analyzer.report.words import point_name
from analyzer.schema.audit import AuditAnswer
from analyzer.schema.rows import column


def plots(result: AuditAnswer) -> list[Plot]:
    found = [_side_by_side(result)] if result.varied and result.points else []
    return found + ([_seats(result)] if result.seats else [])


def _seats(result: AuditAnswer) -> Plot:
    metric, seats = result.objective, result.seats[:MOST_ROWS]
    labels = [", ".join(filter(None, (point_name(r.point), f"seat {r.seat}"))) for r in seats]
    canvas, [axes] = row_panels(labels, 1)
    # With tables of several sizes, there is no one fair share.
    even = 0.0 if "players" in seats[0].point else result.rules.fair_share(metric)
    if result.rules.raked and not result.varied:
        even = result.rules.fair_share(metric, -sum(float(row[metric]) for row in seats))
    draw_estimates(axes, metric, column(seats, metric), [NEUTRAL] * len(seats), even)
    note = "Everyone plays the mixture found, and seat 0 leads first. Whiskers are 95% intervals."
    if len(seats) < len(result.seats):
        note += f" These are the first {len(seats)} of {len(result.seats)}."
    return canvas.finish(
        result, "seats", "What each seat is worth", told(metric, seats, labels), note
    )


def _side_by_side(result: AuditAnswer) -> Plot:
    points = result.points
    labels = [point_name(point.point) for point in points]
    metrics = [metric for metric in result.compared if any(p[metric].value for p in points)]
    down = -(-len(metrics) // 2)
    canvas = Canvas.of(down * (0.85 + 0.27 * len(points)))
    panels = canvas.panels(down, 2, grid="x")
    for place, (axes, metric) in enumerate(zip(panels, metrics, strict=False)):
        axes.set(ylim=(len(points) - 0.4, -0.6), yticks=[])
        if place % 2 == 0:
            axes.set_yticks(range(len(points)), fitted(labels))
        draw_estimates(axes, metric, column(points, metric), [NEUTRAL] * len(points), 0.0)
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
