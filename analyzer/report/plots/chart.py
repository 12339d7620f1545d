"""A chart's strength beside that of the strategy that it came from."""

from analyzer.report.plots.canvas import Plot, panel_title
from analyzer.report.plots.colours import NEUTRAL
from analyzer.report.plots.labels import brief
from analyzer.report.plots.ranked import draw_estimates, row_panels, told
from analyzer.report.words import plain
from analyzer.schema.chart import ChartAnswer
from analyzer.schema.rows import column


def plots(result: ChartAnswer) -> list[Plot]:
    if not result.strength:
        return []
    metric, sides = result.objective, (result.strength[::2], result.strength[1::2])
    labels = [plain(row.against) for row in sides[0]]
    canvas, panels = row_panels(labels, 2, extra=0.25)
    panels[1].sharex(panels[0])
    for axes, rows in zip(panels, sides, strict=True):
        even = result.rules.fair_share(metric)
        draw_estimates(axes, metric, column(rows, metric), [NEUTRAL] * len(rows), even)
        panel_title(axes, brief(plain(rows[0].name), 2))
    alt = f"The chart against each table. {told(metric, sides[0], labels)}"
    note = "One player against a table of each of these. Whiskers are 95% intervals."
    return [canvas.finish(result, "strength", "What the chart is worth", alt, note)]
