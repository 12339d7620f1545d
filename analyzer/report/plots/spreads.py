"""The plots that `--detail` feeds: histograms of nets and of game lengths, and stacks by turn."""

from collections import Counter

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from analyzer.report.plots.canvas import Canvas, Plot
from analyzer.report.plots.colours import NEUTRAL, SHADES, strategy_colours, tint
from analyzer.report.plots.labels import fitted_labels, row_labels
from analyzer.report.plots.scales import mark_baseline, number_axis, number_text
from analyzer.report.plots.style import AXIS_LINE, INK, MUTED, PAPER, SMALL_SIZE, TEXT_SIZE
from analyzer.report.words import counted, names
from analyzer.rules.metrics import NET_CHIPS, SHED_RATE, TURNS, UNFINISHED_RATE
from analyzer.schema.rows import Summary
from analyzer.schema.simulate import Lengths, SimulateAnswer

# The share of games that an axis of turns takes in. The rest would be a long, empty tail.
_MOST_GAMES = 0.999
_STEPS = (1, 2, 5, 10, 20, 25, 50, 100)
_DASHES = ("-", "--", ":", "-.")


def merged_bins(edges: np.ndarray, shares: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Merge a histogram's neighbouring bins to leave at most `most`. Returns edges and shares.

    The bins run along the last axis of `shares`.
    """
    step = next((step for step in _STEPS if step * most >= len(edges) - 1), _STEPS[-1])
    # One bin left over at the end joins the last bar.
    starts = np.arange(0, len(edges) - (2 if step > 1 else 1), step)
    return np.append(edges[starts], edges[-1]), np.add.reduceat(shares, starts, axis=-1)


def nets_plot(result: SimulateAnswer, canvas: Canvas) -> Plot:
    """Draw a histogram of each player's net in one game."""
    assert result.detail and result.detail.nets
    nets = result.detail.nets
    players, palette = result.players, strategy_colours(result)
    edges, shares = np.array(nets.edges, float), np.array(nets.shares, float)
    first, last = np.flatnonzero(shares.any(axis=0))[[0, -1]]
    edges, shares = merged_bins(edges[first : last + 2], shares[:, first : last + 1], 45)
    width = edges[1] - edges[0]
    axes = canvas.panel(0.6 + 0.62 * len(players), grid="x")
    for row, (player, heights) in enumerate(zip(players, shares, strict=True)):
        colour, tallest = palette[player.name], int(heights.argmax())
        tops = row - 0.7 * heights / heights[tallest]
        axes.stairs(tops, edges - 0.5, baseline=row, fill=True, color=tint(colour, 0.75))
        axes.axhline(row, color=AXIS_LINE, linewidth=0.8)
        middle = edges[tallest] + (width - 1) / 2
        share = f"{heights[tallest]:.0%}"
        axes.text(middle, row - 0.74, share, ha="center", color=MUTED, size=SMALL_SIZE)
    means, rows = [float(player[NET_CHIPS]) for player in players], np.arange(len(players))
    axes.scatter(means, rows, 26, PAPER, marker="D", edgecolors=INK, zorder=4)
    mark_baseline(axes, 0)
    axes.set(xlim=(edges[0] - width, edges[-1] + width), ylim=(len(players) - 0.8, -1))
    axes.set_yticks(rows - 0.3, row_labels(names(players), canvas.width, canvas.height))
    axes.spines["bottom"].set_visible(False)
    number_axis(axes.xaxis, "Net chips in one game", ticks=9, signed=True, whole=True)
    note = (
        f"The share of games that end at each net, in steps of {counted(int(width), 'chip')}. "
        "Each row is scaled to its tallest bar. Diamonds are means, and dashes mark break-even."
    )
    alt = "; ".join(
        f"{name} most often nets {number_text(NET_CHIPS, edges[row.argmax()], 0)} to "
        f"{number_text(NET_CHIPS, edges[row.argmax() + 1] - 1, 0)} ({row.max():.0%} of games)"
        for name, row in zip(names(players), shares, strict=True)
    )
    return canvas.finish(result, "What one game brings", f"Histograms: {alt}.", note)


def stacks_plot(result: SimulateAnswer, canvas: Canvas) -> Plot:
    """Draw each player's mean stack, and below them the mean safe, turn by turn."""
    assert result.detail and result.detail.stacks
    stacks, lengths = result.detail.stacks, result.detail.lengths
    players, palette = result.players, strategy_colours(result)
    shown_bins = _bins_to_show(lengths)
    turns, chips, safe = (
        np.array(part, float)[..., :shown_bins]
        for part in (stacks.turns, stacks.chips, stacks.safe)
    )
    above, below = canvas.panels(3.6, 2, grid="y", heights=(3, 2))
    legend: dict[str, Artist] = {}
    repeats = Counter[str]()
    for label, player, stack in zip(
        fitted_labels(names(players), 0.4 * canvas.width, lines=1), players, chips, strict=True
    ):
        name = player.name
        dashes = _DASHES[repeats[name] % len(_DASHES)]
        [legend[label]] = above.plot(
            turns, stack, color=palette[name], linewidth=2, linestyle=dashes
        )
        repeats[name] += 1
    below.fill_between(turns, safe, color=tint(NEUTRAL, 0.25), linewidth=0)
    below.plot(turns, safe, color=INK, linewidth=2)
    for axes, label in ((above, "Mean stack"), (below, "Safe")):
        axes.set_xlim(0, turns[-1])
        number_axis(axes.xaxis, "Turn" if axes is below else "", whole=True)
        number_axis(axes.yaxis, label, ticks=4)
    above.tick_params(labelbottom=False)
    below.set_ylim(0, None)
    # The scale starts at 0 unless that would squeeze the lines together.
    if chips.min() < 0.75 * chips.max():
        above.set_ylim(0, None)
    canvas.legend(legend)
    note = (
        "A stack includes its stake on the table. A game that is over stays as it stood just "
        "before the winner took the safe."
    )
    ends = (f"{name} {end:,.0f}" for name, end in zip(names(players), chips[:, -1], strict=True))
    alt = f"By turn {turns[-1]:,.0f} the safe holds {safe[-1]:,.0f}. Stacks: {', '.join(ends)}."
    return canvas.finish(result, "Stacks and the safe, turn by turn", alt, note)


def endings_plot(result: SimulateAnswer, canvas: Canvas) -> Plot:
    """Draw how games end and how long they last, as far as the result records each."""
    has_lengths = result.detail is not None
    ways = ways_to_end(result.summary) if canvas.grows or not has_lengths else {}
    heights = [0.7] if ways else []
    if has_lengths:
        heights.append(2.1)
    panels = canvas.panels(sum(heights) + 0.1, len(heights), grid="y", heights=heights)
    alt = _draw_ways(panels[0], ways) if ways else ""
    note = _draw_lengths(panels[-1], result.detail.lengths, result.summary) if result.detail else ""
    title = "How long games last"
    if ways:
        title = "How games end, and when" if has_lengths else "How games end"
    return canvas.finish(result, title, f"{alt} {note}".strip(), note)


def ways_to_end(summary: Summary) -> dict[str, float]:
    """The shares of games that ended in each of two ways, by label. Empty if there is no split."""
    if SHED_RATE in summary:
        shed = float(summary[SHED_RATE])
        return {"won by shedding every card": shed, "won as the last with chips": 1 - shed}
    unfinished = float(summary[UNFINISHED_RATE])
    return {"finished": 1 - unfinished, "unfinished": unfinished} if unfinished else {}


def _draw_ways(axes: Axes, ways: dict[str, float]) -> str:
    """Draw the two ways to end as one divided bar. Returns its alt text."""
    first, second = ways.values()
    axes.barh(0, [first, second], 1, left=[0, first], color=[SHADES[2], SHADES[0]])
    texts = [f"{share:.1%} {way}" for way, share in ways.items()]
    axes.text(0, 0.7, texts[0], ha="left", va="bottom", color=INK, size=TEXT_SIZE)
    axes.text(1, -0.7, texts[1], ha="right", va="top", color=INK, size=TEXT_SIZE)
    axes.set(xlim=(0, 1), ylim=(-2, 2))
    axes.set_axis_off()
    return f"Of all games, {' and '.join(texts)}."


def _draw_lengths(axes: Axes, lengths: Lengths, summary: Summary) -> str:
    """Draw the histogram of game lengths. Returns a note on it."""
    bins, mean = _bins_to_show(lengths), float(summary[TURNS])
    edges, shares = np.array(lengths.edges, float), np.array(lengths.shares, float)
    median = edges[np.searchsorted(shares.cumsum(), 0.5) + 1] - 1
    left_out = shares[bins:].any()
    edges, shares = merged_bins(edges[: bins + 1], shares[:bins], 130)
    axes.stairs(shares / np.diff(edges), edges - 0.5, fill=True, color=tint(NEUTRAL, 0.8))
    mark_baseline(axes, mean).set_color(INK)
    axes.set_xlim(0, 1.01 * max(edges[-1], mean, 5))
    number_axis(axes.xaxis, "Length of the game (turns)", ticks=8, whole=True)
    number_axis(axes.yaxis, "% of games, per turn", ticks=4, percent=True)
    note = f"Half of the games are over by turn {median:,.0f}."
    if UNFINISHED_RATE in summary and float(summary[UNFINISHED_RATE]) > 0.5:
        note = "Most games were cut off at max_turns."
    note += f" Dashes mark the mean, {mean:,.1f}."
    return note + (" The longest games, at most 0.1% of all, are left out." if left_out else "")


def _bins_to_show(lengths: Lengths) -> int:
    """How many bins of the histogram of lengths it takes to cover `_MOST_GAMES` of the games."""
    shares = np.array(lengths.shares, float)
    return int(np.searchsorted(shares.cumsum(), _MOST_GAMES)) + 1
