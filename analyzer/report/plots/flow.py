"""A Sankey diagram of chips: from each player, by reason, into the safe and out to the winners."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch, PathPatch, Rectangle
from matplotlib.path import Path

from analyzer.report.plots.canvas import Canvas, Plot
from analyzer.report.plots.colours import NEUTRAL, shades, strategy_colours
from analyzer.report.plots.labels import fitted_labels, text_width
from analyzer.report.plots.style import INK, MUTED, SMALL_SIZE, TEXT_SIZE
from analyzer.report.words import names
from analyzer.rules.metrics import SAFE_WON
from analyzer.schema.simulate import SimulateAnswer
from analyzer.text.words import listing

# The diagram is laid out in inches. This is the height that the whole safe takes.
_SAFE_HEIGHT = 2.0
_BAR = 0.08
_LINE = 0.15
_HEADINGS = ("WHO PAYS", "WHY", "SAFE", "WHO WINS")


@dataclass
class _Node:
    """A bar of the diagram. `inflow` and `outflow` are the heights that ribbons take up so far."""

    x: float
    top: float
    height: float
    colour: str
    inflow: float = 0
    outflow: float = 0

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


def flow_plot(result: SimulateAnswer, canvas: Canvas) -> Plot:
    players, palette = result.players, strategy_colours(result)
    payments = result.rules.game.payments
    accounts, seats = result.accounts, len(players)
    colours = [palette.get(account.name, NEUTRAL) for account in accounts]
    paid = np.array([[float(player[metric]) for metric in payments] for player in players], float)
    won = np.array([float(account[SAFE_WON]) for account in accounts], float)
    safe_height = min(_SAFE_HEIGHT, 0.45 * canvas.height)
    scale, width = safe_height / paid.sum(), canvas.width - 0.2

    lines = int(min(3, max(1, (canvas.height - 0.8) / len(accounts) / _LINE - 1)))
    labels = fitted_labels(names(accounts), 0.24 * width, lines=lines)
    room = _LINE * (2.2 + max(label.count("\n") for label in labels))
    side = 0.1 + max(0.62, *map(text_width, labels))
    xs = side + (width - 2 * side - _BAR) * np.array([0, 0.38, 0.66, 1])
    payers = _column(xs[0], paid.sum(axis=1) * scale, colours[:seats], room)
    reasons = _column(xs[1], paid.sum(axis=0) * scale, shades(len(payments)), room=0.2, gap=0.15)
    [safe] = _column(xs[2], np.array([safe_height]), [INK], room)
    winners = _column(xs[3], won * scale, colours, room)

    half_height = max(-payers[0].top, -reasons[0].top, -winners[0].top) + room / 2
    axes = canvas.panel(2 * half_height + 0.3)
    axes.set(xlim=(0, width), ylim=(half_height - 0.05, -half_height - 0.2))
    axes.set_axis_off()
    for payer, amounts in zip(payers, paid, strict=True):
        for reason, amount in zip(reasons, amounts, strict=True):
            _ribbon(axes, payer, reason, amount * scale, payer.colour)
    legend: dict[str, Artist] = {}
    for reason, metric, amount in zip(reasons, payments, paid.sum(axis=0), strict=True):
        _ribbon(axes, reason, safe, reason.height, reason.colour)
        legend[f"{metric.label} {amount:,.1f}"] = Patch(color=reason.colour)
    canvas.legend(legend)
    total = f"{paid.sum():,.1f}"
    axes.text(safe.x + _BAR / 2, safe.top - 0.06, total, ha="center", color=INK, size=TEXT_SIZE)
    for winner in winners:
        _ribbon(axes, safe, winner, winner.height, winner.colour)
    for node in (*payers, *reasons, safe, *winners):
        axes.add_patch(Rectangle((node.x, node.top), _BAR, node.height, fc=node.colour, lw=0))
    _label_nodes(
        axes, payers, labels[:seats], [f"pays {x:,.1f}" for x in paid.sum(axis=1)], "right"
    )
    gets = [f"{'wins' if place < seats else 'rakes'} {x:,.1f}" for place, x in enumerate(won)]
    _label_nodes(axes, winners, labels, gets, "left")
    headings = zip(xs + _BAR / 2, _HEADINGS, ("right", "center", "center", "left"), strict=True)
    for x, words, align in headings:
        axes.text(x, -half_height - 0.05, words, ha=align, color=MUTED, size=SMALL_SIZE)

    causes = [f"{f.label.lower()} {x:,.1f}" for f, x in zip(payments, paid.sum(0), strict=True)]
    takes = [f"{name} {chips:,.1f}" for name, chips in zip(names(accounts), won, strict=True)]
    alt = f"Chips a game into the safe: {listing(causes)}. Out of it: {listing(takes)}."
    share = "all but the rake" if result.rules.raked else "it all"
    note = f"Mean chips a game. Every payment goes into the safe, and the winner takes {share}."
    return canvas.finish(result, "Where the chips go", alt, note)


def _column(
    x: float, heights: np.ndarray, colours: Sequence[str], room: float, gap: float = 0.1
) -> list[_Node]:
    """Stack bars of these heights at `x`, centred on y = 0.

    Each gets a slot at least `room` high, so that their labels never touch.
    """
    slots = np.maximum(heights + gap, room)
    middles = slots.cumsum() - slots / 2 - slots.sum() / 2
    return [
        _Node(x, middle - height / 2, height, colour)
        for middle, height, colour in zip(middles, heights, colours, strict=True)
    ]


def _ribbon(axes: Axes, source: _Node, target: _Node, height: float, colour: str) -> None:
    """Draw a ribbon from one bar to another, below those that they already have."""
    start, end = source.top + source.outflow, target.top + target.inflow
    source.outflow += height
    target.inflow += height
    between = (source.x + _BAR + target.x) / 2
    xs, ys = (source.x + _BAR, between, between, target.x), (start, start, end, end)
    upper = list(zip(xs, ys, strict=True))
    lower = [(x, y + height) for x, y in reversed(upper)]
    curve = [Path.CURVE4] * 3
    outline = Path([*upper, *lower], [Path.MOVETO, *curve, Path.LINETO, *curve])
    axes.add_artist(PathPatch(outline, facecolor=colour, alpha=0.42, linewidth=0))


def _label_nodes(
    axes: Axes, nodes: Sequence[_Node], labels: Sequence[str], amounts: Sequence[str], align: str
) -> None:
    """Write each bar's label and amount beside it."""
    for node, label, amount in zip(nodes, labels, amounts, strict=True):
        x = node.x + (-0.07 if align == "right" else _BAR + 0.07)
        y = node.middle + label.count("\n") * _LINE / 2
        axes.text(x, y, label, ha=align, va="bottom", color=INK, size=TEXT_SIZE)
        axes.text(x, y + 0.01, amount, ha=align, va="top", color=MUTED, size=SMALL_SIZE)
