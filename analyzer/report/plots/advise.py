"""The plot of `advise`: what each move gives up against the best."""

from functools import partial

from analyzer.report.plots.canvas import Canvas, Drawings, Plot
from analyzer.report.plots.colours import NEUTRAL, line_colours
from analyzer.report.plots.ranked import draw_estimates, row_panels
from analyzer.report.words import plain, with_interval
from analyzer.schema.advise import AdviseAnswer


def plots(result: AdviseAnswer) -> Drawings:
    return {"moves": partial(_moves, result)} if result.moves else {}


def _moves(result: AdviseAnswer, canvas: Canvas) -> Plot:
    rows = result.moves
    metric = result.objective.gap("behind", "Behind the best")
    labels = [plain(row.move) for row in rows]
    [axes] = row_panels(canvas, labels)
    leading = line_colours(["leading"])["leading"]
    leaders = [rows[0], *result.rivals(rows)]
    colours = [leading if row in leaders else NEUTRAL for row in rows]
    draw_estimates(axes, metric, [row.behind for row in rows], colours, 0)
    alt = "; ".join(f"{plain(row.move)}: {with_interval(metric, row.behind)}" for row in rows[:8])
    note = "Blue moves cannot be told from the best."
    if result.advised is None:
        note = f"The whiskers all hold together, 95 times in 100. {note}"
    return canvas.finish(result, "What each move gives up", f"{alt}.", note)
