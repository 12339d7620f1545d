"""One table: who did best, where the chips went, and how the games ran."""

import numpy as np

from analyzer.report.plots.canvas import Plot
from analyzer.report.plots.heat import matrix_canvas, sequential
from analyzer.report.plots.ranked import ranked_plot
from analyzer.report.words import Json, names
from analyzer.rules import figures


def plots(result: Json) -> list[Plot]:
    players = result["players"]
    found = [ranked_plot(result, "players", "How each player did", players)]
    if "flows" in result:
        flows, who = np.array(result["flows"], float), names(players)
        canvas = matrix_canvas(
            figures.SAFE, flows, sequential(flows), ("Paid by", who), ("Won by", who)
        )
        found.append(canvas.finish(result, "who-pays-whom", "Who pays whom", "Who pays whom"))
    return found
