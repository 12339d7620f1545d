"""The plots of `review`: the prospects through one game, and each player's cost."""

from functools import partial

from matplotlib.artist import Artist
from matplotlib.ticker import MaxNLocator

from analyzer.report import costs
from analyzer.report.plots.canvas import Canvas, Drawings, Plot
from analyzer.report.plots.colours import NEUTRAL, line_colours
from analyzer.report.plots.ranked import MOST_ROWS, draw_estimates, row_panels, whiskers_note
from analyzer.report.plots.style import INK
from analyzer.report.words import plain, with_interval
from analyzer.schema.review import MARKS, ReviewAnswer

_MARKERS = dict(zip(MARKS, ("o", "v", "X"), strict=True))
_MOST_LETTERS = 24


def plots(result: ReviewAnswer) -> Drawings:
    found: Drawings = {"prospects": partial(_prospects, result)} if result.replays else {}
    return found | ({"costs": partial(_costs, result)} if len(result.players) > 1 else {})


def _prospects(result: ReviewAnswer, canvas: Canvas) -> Plot:
    game = max(result.replays, key=lambda one: max(move.cost for move in one.moves))
    objective, axes = result.objective, canvas.panel(2.6, grid="y")
    names = list(dict.fromkeys(move.player for move in game.moves))
    colours, entries = line_colours(names), dict[str, Artist]()
    for name in names:
        own = [move for move in game.moves if move.player == name]
        heights = [costs.in_units(objective, move.prospects) for move in own]
        [line] = axes.plot([move.turn for move in own], heights, ".-", color=colours[name])
        entries[f"{plain(name)[:_MOST_LETTERS]} (seat {game.names.index(name)})"] = line
    for mark, marker in _MARKERS.items():
        if marked := [move for move in game.moves if move.mark == mark]:
            heights = [costs.in_units(objective, move.prospects) for move in marked]
            turns = [move.turn for move in marked]
            entries[mark] = axes.scatter(
                turns, heights, 46, marker=marker, fc="none", ec=INK, zorder=3
            )
    axes.set(xlabel="Turn", ylabel=costs.prospects_label(objective))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    canvas.legend(entries)
    title = "Prospects through the game"
    note = "What each player could expect before each move, from what they could know."
    if result.header.games > 1:
        title = "Prospects in the game with the costliest move"
        note = f"Game {plain(game.game)[:_MOST_LETTERS]}. {note}"
    marks = sum(move.mark is not None for move in game.moves)
    return canvas.finish(result, title, f"{title}, with {marks} of its moves marked.", note)


def _costs(result: ReviewAnswer, canvas: Canvas) -> Plot:
    rows, metric = result.players[:MOST_ROWS], result.objective.gap("cost", "Cost of the moves")
    estimates = [row.cost for row in rows]
    [axes] = row_panels(canvas, [plain(row.name) for row in rows])
    draw_estimates(axes, metric, estimates, [NEUTRAL] * len(rows), 0)
    alt = "; ".join(f"{plain(row.name)}: {with_interval(metric, row.cost)}" for row in rows[:8])
    note = f"For a game, beside expert's own choices. {whiskers_note(estimates)}"
    if len(result.players) > len(rows):
        note = f"The {len(rows)} lowest of {len(result.players):,}. {note}"
    return canvas.finish(result, "What each player's moves cost", f"{alt}.", note)
