"""Learning curves, and what each attack gained."""

from collections.abc import Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from analyzer.report.attacks import METHODS, gain_metric
from analyzer.report.plots.canvas import Canvas, Plot, panel_title
from analyzer.report.plots.colours import NEUTRAL, line_colours, tint
from analyzer.report.plots.labels import brief
from analyzer.report.plots.ranked import draw_estimates, row_panels
from analyzer.report.plots.scales import mark_even, metric_axis, number_axis, shown, with_ends
from analyzer.report.words import field_name, with_interval
from analyzer.schema.answer import Answer
from analyzer.schema.attacks import Exploitation
from analyzer.schema.rows import column
from analyzer.schema.train import StageRow, TrainAnswer

_BANDS = "Each point is the mean over one stage's games, and bands are 95% intervals."
_LEAGUE = {
    "policy": "Among threshold players, drawn anew for each stage",
    "attacker": "The league's best attacker",
}


def train_plots(result: TrainAnswer) -> list[Plot]:
    curves = _by_curve(result.progress)
    if not curves:
        return []
    canvas = Canvas.of(2.8 if len(curves) == 1 else 4.2)
    panels = canvas.panels(len(curves), 1, grid="y", sharex=True)
    for axes, (name, rows) in zip(panels, curves.items(), strict=True):
        _draw_curve(axes, result, rows, NEUTRAL)
        _dress(axes, result, result.team)
        if not result.field:
            panel_title(axes, _LEAGUE.get(name, ""))
    for axes in panels[:-1]:
        axes.set_xlabel("")
    who = f"against {brief(field_name(result.field))}" if result.field else "in a league"
    note = f"{_BANDS} Dashes mark an equal share, before any rake."
    alt = _from_to(result, next(iter(curves.values())))
    return [canvas.finish(result, "progress", f"Learning {who}", f"It went {alt}.", note)]


def attack_plots(result: Answer, found: Exploitation) -> list[Plot]:
    names: Mapping[str, str] = {str(method): name for method, name in METHODS.items()}
    colours = line_colours(list(METHODS))
    plots = [_gains(result, found, colours)] if found.attacks else []
    if curves := _by_curve(found.progress):
        canvas = Canvas.of(3.2)
        axes = canvas.panel(grid="y")
        canvas.key(
            {
                names.get(name, "Other"): _draw_curve(axes, result, rows, colours[name])
                for name, rows in curves.items()
            }
        )
        _dress(axes, result, found.team)
        alt = "; ".join(f"{names.get(n)} went {_from_to(result, r)}" for n, r in curves.items())
        note = f"{_BANDS} Dashes mark an equal share, before any rake."
        plots.append(
            canvas.finish(result, "training", "How the attackers learned", f"{alt}.", note)
        )
    return plots


def _gains(result: Answer, found: Exploitation, colours: Mapping[str, str]) -> Plot:
    metric, rows = gain_metric(result.objective), found.attacks
    canvas, [axes] = row_panels([METHODS[row.method] for row in rows], 1)
    gains = [row.gain for row in rows]
    draw_estimates(axes, metric, gains, [colours[row.method] for row in rows], 0, signed=True)
    alt = "; ".join(f"{METHODS[row.method]}: {with_interval(metric, row.gain)}" for row in rows)
    note = "On fresh games, over playing as the table does. Whiskers are 95% intervals."
    return canvas.finish(result, "attacks", "What each attack gains", f"{alt}.", note)


def _by_curve(rows: Sequence[StageRow]) -> dict[str, list[StageRow]]:
    names = dict.fromkeys(row.curve for row in rows)
    return {name: [row for row in rows if row.curve == name] for name in names}


def _draw_curve(axes: Axes, result: Answer, rows: Sequence[StageRow], colour: str) -> Artist:
    games = [row.games for row in rows]
    values, lows, highs = with_ends(column(rows, result.objective))
    axes.fill_between(games, lows, highs, color=tint(colour, 0.25), linewidth=0)
    return axes.plot(games, values, color=colour, linewidth=1.5, marker="o", markersize=2.5)[0]


def _dress(axes: Axes, result: Answer, team: int) -> None:
    mark_even(axes, team * result.rules.fair_share(result.objective), upright=False)
    axes.set_xlim(left=0)
    number_axis(axes.xaxis, "Games of training", ticks=5, whole=True)
    metric_axis(axes.yaxis, result.objective)


def _from_to(result: Answer, rows: Sequence[StageRow]) -> str:
    first, last = (shown(result.objective, rows[n][result.objective].value) for n in (0, -1))
    return f"from {first} to {last}"
