"""The flow diagram: from each player, through the reason, into the safe and out to the winners."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from analyzer.report.plots.canvas import Canvas, Plot
from analyzer.report.plots.colours import NEUTRAL, shades, strategy_colours
from analyzer.report.plots.labels import fitted, text_width
from analyzer.report.plots.style import INK, MUTED, SMALL_SIZE, TEXT_SIZE, WIDTH
from analyzer.report.words import listing, names
from analyzer.rules.metrics import SAFE_WON
from analyzer.schema.simulate import SimulateAnswer

# The diagram is laid out in inches. This is the height that the whole safe takes.
_SAFE_HEIGHT = 2.3
_BAR = 0.1
_LINE = 0.16
_ROOM = WIDTH - 0.3


@dataclass
class _Node:
    """A bar, and how far down each of its sides the ribbons have come."""

    x: float
    top: float
    height: float
    colour: str
    entered: float = 0
    left: float = 0

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


def flow_plot(result: SimulateAnswer) -> Plot:
    players, palette = result.players, strategy_colours(result)
    payments = result.rules.game.payments
    takers, seats = result.accounts, len(players)
    colours = [palette.get(taker.name, NEUTRAL) for taker in takers]
    paid = np.array([[float(player[metric]) for metric in payments] for player in players], float)
    won = np.array([float(taker[SAFE_WON]) for taker in takers], float)
    scale = _SAFE_HEIGHT / paid.sum()

    labels = fitted(names(takers), 1.25, lines=3)
    room = _LINE * (2.2 + max(label.count("\n") for label in labels))
    side = 0.1 + max(0.7, *map(text_width, labels))
    xs = side + (_ROOM - 2 * side - _BAR) * np.array([0, 0.38, 0.72, 1])
    payers = _column(xs[0], paid.sum(axis=1) * scale, colours[:seats], room)
    reasons = _column(xs[1], paid.sum(axis=0) * scale, shades(len(payments)), room=0.45, gap=0.25)
    [safe] = _column(xs[2], np.array([_SAFE_HEIGHT]), [INK], room)
    winners = _column(xs[3], won * scale, colours, room)

    reach = max(-payers[0].top, -reasons[0].top + 0.2, -winners[0].top) + room / 2
    canvas = Canvas.of(2 * reach + 0.3)
    axes = canvas.panel()
    axes.set(xlim=(0, _ROOM), ylim=(reach - 0.05, -reach - 0.25))
    axes.set_axis_off()
    for payer, amounts in zip(payers, paid, strict=True):
        for reason, amount in zip(reasons, amounts, strict=True):
            _ribbon(axes, payer, reason, amount * scale, payer.colour)
    for reason, metric, amount in zip(reasons, payments, paid.sum(axis=0), strict=True):
        _ribbon(axes, reason, safe, reason.height, reason.colour)
        _caption(axes, reason, metric.label, amount)
    total = f"Safe {paid.sum():,.1f}"
    axes.text(safe.x + _BAR / 2, safe.top - 0.08, total, ha="center", color=INK, size=TEXT_SIZE)
    for winner in winners:
        _ribbon(axes, safe, winner, winner.height, winner.colour)
    for node in (*payers, *reasons, safe, *winners):
        axes.add_artist(Rectangle((node.x, node.top), _BAR, node.height, fc=node.colour, lw=0))
    _name(axes, payers, labels[:seats], [f"pays {x:,.1f}" for x in paid.sum(axis=1)], "right")
    gets = [f"{'wins' if place < seats else 'rakes'} {x:,.1f}" for place, x in enumerate(won)]
    _name(axes, winners, labels, gets, "left")
    for x, words in zip(xs, ("WHO PAYS", "WHY", "INTO", "WHO WINS"), strict=True):
        axes.text(x + _BAR / 2, -reach - 0.1, words, ha="center", color=MUTED, size=SMALL_SIZE)

    causes = [f"{f.label.lower()} {x:,.1f}" for f, x in zip(payments, paid.sum(0), strict=True)]
    takes = [f"{name} {chips:,.1f}" for name, chips in zip(names(takers), won, strict=True)]
    alt = f"Chips a game into the safe: {listing(causes)}. Out of it: {listing(takes)}."
    share = "all but the rake" if result.rules.raked else "it all"
    note = f"Mean chips a game. Every payment goes into the safe, and the winner takes {share}."
    return canvas.finish(result, "chip-flow", "Where the chips go", alt, note)


def _column(
    x: float, heights: np.ndarray, colours: Sequence[str], room: float, gap: float = 0.1
) -> list[_Node]:
    """Bars about y = 0, each in a slot at least `room` high, so that their labels never touch."""
    slots = np.maximum(heights + gap, room)
    middles = slots.cumsum() - slots / 2 - slots.sum() / 2
    return [
        _Node(x, middle - height / 2, height, colour)
        for middle, height, colour in zip(middles, heights, colours, strict=True)
    ]


def _ribbon(axes: Axes, source: _Node, target: _Node, height: float, colour: str) -> None:
    start, end = source.top + source.left, target.top + target.entered
    source.left += height
    target.entered += height
    between = (source.x + _BAR + target.x) / 2
    xs, ys = (source.x + _BAR, between, between, target.x), (start, start, end, end)
    upper = list(zip(xs, ys, strict=True))
    lower = [(x, y + height) for x, y in reversed(upper)]
    curve = [Path.CURVE4] * 3
    outline = Path([*upper, *lower], [Path.MOVETO, *curve, Path.LINETO, *curve])
    axes.add_artist(PathPatch(outline, facecolor=colour, alpha=0.42, linewidth=0))


def _caption(axes: Axes, node: _Node, reason: str, amount: float) -> None:
    """On the ribbon that leaves a bar, or above it if that is thin."""
    x, style = node.x + _BAR + 0.06, {"color": INK, "size": TEXT_SIZE - 0.5}
    if node.height > 2.5 * _LINE:
        axes.text(x, node.middle, f"{reason}\n{amount:,.1f}", style, va="center")
    else:
        axes.text(node.x, node.top - 0.07, f"{reason} {amount:,.1f}", style)


def _name(
    axes: Axes, nodes: Sequence[_Node], labels: Sequence[str], amounts: Sequence[str], align: str
) -> None:
    for node, label, amount in zip(nodes, labels, amounts, strict=True):
        x = node.x + (-0.07 if align == "right" else _BAR + 0.07)
        y = node.middle + label.count("\n") * _LINE / 2
        axes.text(x, y, label, ha=align, va="bottom", color=INK, size=TEXT_SIZE)
        axes.text(x, y + 0.01, amount, ha=align, va="top", color=MUTED, size=SMALL_SIZE)
