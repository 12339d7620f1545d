"""What each player paid and won, and what their bluffs came to."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Patch

from analyzer.report.bluffing import bluff_ratios
from analyzer.report.plots.canvas import Plot, panel_title
from analyzer.report.plots.colours import NEUTRAL, shades, strategy_colours, tint
from analyzer.report.plots.ranked import row_panels, write_beside
from analyzer.report.plots.scales import floats, number_axis, shown
from analyzer.report.plots.style import INK, PAPER
from analyzer.report.words import names
from analyzer.rules.metrics import NET_CHIPS, SAFE_WON
from analyzer.schema.simulate import SimulateAnswer


def ledger_plot(result: SimulateAnswer) -> Plot:
    players, palette = result.accounts, strategy_colours(result)
    canvas, [axes] = row_panels(names(players), 1)
    places, paid = np.arange(len(players)), np.zeros(len(players))
    payments = result.rules.game.payments
    key: dict[str, Artist] = {}
    axes.use_sticky_edges = False
    for metric, shade in zip(payments, shades(len(payments)), strict=True):
        amounts = floats(float(player[metric]) for player in players)
        axes.barh(places, -amounts, 0.6, left=-paid, color=shade, edgecolor=PAPER, linewidth=0.5)
        key[metric.label] = Patch(color=shade)
        paid += amounts
    colours = [tint(palette.get(player.name, NEUTRAL), 0.75) for player in players]
    axes.barh(places, floats(float(player[SAFE_WON]) for player in players), 0.6, color=colours)
    nets = floats(float(player[NET_CHIPS]) for player in players)
    key["Net"] = axes.scatter(nets, places, 42, PAPER, marker="D", edgecolors=INK, zorder=3)
    axes.axvline(0, color=INK, linewidth=0.8)
    number_axis(axes.xaxis, "Chips per game", ticks=8, signed=True)
    write_beside(axes, [f"net {shown(NET_CHIPS, net)}" for net in nets])
    canvas.key(key)
    alt = "; ".join(
        f"{name} pays {out:,.1f} and wins {float(player[SAFE_WON]):,.1f}"
        for name, out, player in zip(names(players), paid, players, strict=True)
    )
    note = "To the left, what each player pays into the safe. To the right, what they win from it."
    return canvas.finish(result, "ledger", "The ledger", f"Chips a game: {alt}.", note)


def bluffs_plot(result: SimulateAnswer) -> Plot:
    players, palette = result.players, strategy_colours(result)
    ratios, who = bluff_ratios(players), names(players)
    colours = [tint(palette[player.name], 0.75) for player in players]
    canvas, panels = row_panels(who, len(ratios), extra=0.2)
    for axes, ratio in zip(panels, ratios, strict=True):
        values = np.nan_to_num(floats(ratio.values))
        axes.barh(range(len(players)), values, 0.56, color=colours)
        axes.set_xlim(0, 1 if ratio.is_share else 1.05 * values.max() or 1)
        number_axis(axes.xaxis, ratio.unit, ticks=2, percent=ratio.is_share)
        panel_title(axes, ratio.label)
        write_beside(axes, ratio.texts)
    alt = " ".join(
        f"{ratio.label}: {', '.join(map(' '.join, zip(who, ratio.texts, strict=True)))}."
        for ratio in ratios
    )
    note = "How often a player's lies were not caught, and how often their own challenges won."
    if len(ratios) > 2:
        note += " The cost is the stakes lost when caught, spread over all of their lies."
    return canvas.finish(result, "bluffs", "The economics of a bluff", alt, note)
