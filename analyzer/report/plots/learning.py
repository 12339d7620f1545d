"""The plots of `train` and of attacks: learning curves, and what each attack gained."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from analyzer.report.attacks import METHODS, gain_metric
from analyzer.report.plots.canvas import Canvas, Drawings, Plot, panel_title
from analyzer.report.plots.colours import NEUTRAL, line_colours, tint
from analyzer.report.plots.labels import short_field_name
from analyzer.report.plots.ranked import draw_estimates, row_panels
from analyzer.report.plots.scales import (
    estimate_arrays,
    floats,
    mark_baseline,
    metric_axis,
    number_axis,
    number_text,
)
from analyzer.report.words import with_interval
from analyzer.schema.answer import Answer
from analyzer.schema.attacks import Exploitation
from analyzer.schema.rows import column
from analyzer.schema.train import StageRow, TrainAnswer

_BANDS_NOTE = (
    "Each point is the mean over one stage's games, and bands are 95% intervals. "
    "Dashes mark an equal share, before any rake."
)
_DRAWN_NOTE = "Each stage draws other threshold players, and the bands leave out that luck."
_CURVE: dict[str, Any] = {"linewidth": 1.5, "marker": "o", "markersize": 2.5}
_DIAGNOSTICS = {
    "entropy": ("How mixed its moves were", "Entropy (nats)"),
    "kl": ("How far it moved from an earlier copy", "KL (nats)"),
    "explained_variance": ("How well it foresaw its result", "Explained variance"),
}
_LEAGUE_TITLES = {
    "policy": "Among random threshold players",
    "attacker": "The best attacker that is learning",
}


def train_plots(result: TrainAnswer) -> Drawings:
    wanted = {
        "progress": (_progress, result.progress),
        "diagnostics": (_health, result.diagnostics),
    }
    return {name: partial(draw, result) for name, (draw, known) in wanted.items() if known}


def attack_plots(result: Answer, found: Exploitation) -> Drawings:
    wanted = {"attacks": (_gains, found.attacks), "training": (_training, found.progress)}
    return {name: partial(draw, result, found) for name, (draw, known) in wanted.items() if known}


def _progress(result: TrainAnswer, canvas: Canvas) -> Plot:
    curves = _by_curve(result.progress)
    drawn = canvas.all_or_main(list(curves), next(iter(curves)))
    panels = canvas.panels(0.6 + 1.8 * len(drawn), len(drawn), grid="y")
    for axes, name in zip(panels, drawn, strict=True):
        _draw_curve(axes, result, curves[name], NEUTRAL)
        _label_axes(axes, result, result.team)
        if not result.field:
            panel_title(axes, _LEAGUE_TITLES.get(name, ""))
    for axes in panels[:-1]:
        axes.set(xlabel="", xlim=panels[-1].get_xlim())
    who = f"against {short_field_name(result.field)}" if result.field else "in a league"
    alt = _from_to(result, next(iter(curves.values())))
    note = _BANDS_NOTE if result.field else f"{_BANDS_NOTE} {_DRAWN_NOTE}"
    return canvas.finish(result, f"Learning {who}", f"It went {alt}.", note)


def _health(result: TrainAnswer, canvas: Canvas) -> Plot:
    rows, names = result.diagnostics or [], canvas.all_or_main(list(_DIAGNOSTICS), "entropy")
    panels, told = canvas.panels(0.6 + 1.45 * len(names), len(names), grid="y"), []
    for axes, name in zip(panels, names, strict=True):
        (title, label), values = _DIAGNOSTICS[name], floats(getattr(row, name) for row in rows)
        axes.plot([row.games for row in rows], values, color=NEUTRAL, **_CURVE)
        panel_title(axes, title)
        # The margin above a flat curve must be a share of the whole axis, or it clips the points.
        axes.update_datalim([(0, 0)])
        axes.autoscale_view()
        axes.set_xlim(left=0)
        axes.set_ylim(bottom=axes.dataLim.ymin)
        number_axis(axes.xaxis, "Games of training" if axes is panels[-1] else "", 5, whole=True)
        number_axis(axes.yaxis, label, 4, percent=name == "explained_variance")
        told.append(f"{label} went from {values[0]:.2g} to {values[-1]:.2g}")
    note = "Each point is from a sample of one stage's decisions."
    return canvas.finish(result, "How the learning went", f"{'; '.join(told)}.", note)


def _training(result: Answer, found: Exploitation, canvas: Canvas) -> Plot:
    names: Mapping[str, str] = {str(method): name for method, name in METHODS.items()}
    colours, curves = line_colours(list(METHODS)), _by_curve(found.progress)
    axes = canvas.panel(2.7, grid="y")
    canvas.legend(
        {
            names.get(name, "Other"): _draw_curve(axes, result, rows, colours[name])
            for name, rows in curves.items()
        }
    )
    _label_axes(axes, result, found.team)
    alt = "; ".join(f"{names.get(n)} went {_from_to(result, r)}" for n, r in curves.items())
    return canvas.finish(result, "How the attackers learned", f"{alt}.", _BANDS_NOTE)


def _gains(result: Answer, found: Exploitation, canvas: Canvas) -> Plot:
    metric, rows = gain_metric(result.objective), found.attacks
    colours = line_colours(list(METHODS))
    [axes] = row_panels(canvas, [METHODS[row.method] for row in rows])
    gains = [row.gain for row in rows]
    draw_estimates(axes, metric, gains, [colours[row.method] for row in rows], 0, signed=True)
    alt = "; ".join(f"{METHODS[row.method]}: {with_interval(metric, row.gain)}" for row in rows)
    note = "On fresh games, over playing as the table does. Whiskers are 95% intervals."
    return canvas.finish(result, "What each attack gains", f"{alt}.", note)


def _by_curve(rows: Sequence[StageRow]) -> dict[str, list[StageRow]]:
    names = dict.fromkeys(row.curve for row in rows)
    return {name: [row for row in rows if row.curve == name] for name in names}


def _draw_curve(axes: Axes, result: Answer, rows: Sequence[StageRow], colour: str) -> Artist:
    """Draw one learning curve with its band. Returns the line, for the legend."""
    games = [row.games for row in rows]
    values, lows, highs = estimate_arrays(column(rows, result.objective))
    axes.fill_between(games, lows, highs, color=tint(colour, 0.25), linewidth=0)
    return axes.plot(games, values, color=colour, **_CURVE)[0]


def _label_axes(axes: Axes, result: Answer, team: int) -> None:
    """Label the axes of a learning curve, and mark the fair share of `team` players."""
    mark_baseline(axes, team * result.rules.fair_share(result.objective), vertical=False)
    axes.set_xlim(left=0)
    number_axis(axes.xaxis, "Games of training", ticks=5, whole=True)
    metric_axis(axes.yaxis, result.objective)


def _from_to(result: Answer, rows: Sequence[StageRow]) -> str:
    """A curve's first and last values in words, for alt text."""
    first, last = (number_text(result.objective, rows[n][result.objective].value) for n in (0, -1))
    return f"from {first} to {last}"
