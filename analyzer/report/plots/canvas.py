"""The frame of every plot: its panels, its legend, its title and its footnote."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from analyzer.report.direction import left_to_right
from analyzer.report.plots import fonts
from analyzer.report.plots.images import png_bytes
from analyzer.report.plots.labels import text_width, wrapped
from analyzer.report.plots.style import (
    GRID,
    INK,
    MARGIN,
    MUTED,
    PAPER,
    RULE,
    SMALL_SIZE,
    TEXT_SIZE,
    TITLE_SIZE,
    WIDTH,
)
from analyzer.report.words import heading
from analyzer.schema.answer import Answer

_LEADING = 1.35
_BOLD_WIDENS = 1.15
_KEY_ROW = 0.2


@dataclass(frozen=True)
class Plot:
    # The stem of its files. It never comes from a user's text.
    name: str
    title: str
    # What it shows, for a reader who cannot see it.
    alt: str
    figure: Figure


class Canvas(Figure):
    """Take `panels`, draw on them, then `finish`, which adds the height that its words need."""

    _key_height = 0.0

    @classmethod
    def of(cls, height: float, width: float = WIDTH) -> "Canvas":
        canvas = cls(figsize=(width, height), dpi=100, facecolor=PAPER)
        canvas.set_layout_engine("none")
        FigureCanvasAgg(canvas)
        return canvas

    def panel(self, grid: str = "") -> Axes:
        return self.panels(1, 1, grid)[0]

    def panels(self, rows: int, columns: int, grid: str = "", **layout: Any) -> list[Axes]:
        """Row by row. `grid` is "x", "y" or "both", and `layout` is as for `subplots`."""
        panels = list(self.subplots(rows, columns, squeeze=False, **layout).flat)
        for axes in panels:
            style_axes(axes, grid)
        return panels

    def key(self, entries: Mapping[str, Artist]) -> None:
        """A legend above the panels. Unlike Matplotlib's own, it keeps labels such as `_x`."""
        widest = max(text_width(label) for label in entries) + 0.5
        columns = max(1, int(self.get_figwidth() / widest))
        self._key_height = 0.05 + math.ceil(len(entries) / columns) * _KEY_ROW
        legend = self.legend(
            list(entries.values()),
            ["x"] * len(entries),
            loc="upper left",
            ncols=columns,
            frameon=False,
            fontsize=TEXT_SIZE,
            labelcolor=INK,
            handlelength=1.4,
            handletextpad=0.5,
            columnspacing=1.3,
            labelspacing=0.5,
            borderpad=0,
            borderaxespad=0,
        )
        for text, label in zip(legend.get_texts(), entries, strict=True):
            text.set_text(label)

    def finish(self, result: Answer, name: str, title: str, alt: str, note: str = "") -> Plot:
        """`note` goes under the title, and says how to read the plot."""
        width, height = self.get_size_inches()
        room = width - 3 * MARGIN
        top = self._write(wrapped(title, room / _BOLD_WIDENS, TITLE_SIZE, 3), MARGIN, TITLE_SIZE)
        self.texts[-1].set(color=INK, fontweight="bold")
        if note:
            top = self._write(wrapped(note, room, lines=6), top + 0.03, TEXT_SIZE)
        top += 0.1

        footnote = wrapped(self._footnote(result), room, SMALL_SIZE)
        bottom = MARGIN + _height(footnote, SMALL_SIZE)
        self._write(footnote, -bottom + 0.05, SMALL_SIZE, edge=0)

        total = top + self._key_height + height + bottom
        self.set_size_inches(width, total)
        side = (MARGIN - 0.05) / width
        inside = (side, bottom / total, 1 - 2 * side, height / total)
        self.set_layout_engine(ConstrainedLayoutEngine(h_pad=0.05, w_pad=0.05, rect=inside))
        for legend in self.legends:
            legend.set_bbox_to_anchor((MARGIN / width, 1 - top / total))
        for text in self.findobj(Text):
            _as_typed(text)
        return Plot(name, title, alt, self)

    def _write(self, words: str, down: float, size: float, edge: int = 1) -> float:
        """Start `down` inches below the top edge or the bottom one, and say where the text ends."""
        place = self.transFigure + ScaledTranslation(MARGIN, -down, self.dpi_scale_trans)
        style: dict[str, Any] = {"fontsize": size, "color": MUTED, "linespacing": _LEADING}
        self.text(0, edge, left_to_right(words), transform=place, va="top", **style)
        return down + _height(words, size)

    def _footnote(self, result: Answer) -> str:
        footnote = heading(result) + "."
        if result.header.seating == "fixed":
            footnote += " Fixed seats."
        if result.header.partial:
            footnote += " PARTIAL RESULT: the run was stopped."
        if fonts.BOXES in fonts.families_for("".join(t.get_text() for t in self.findobj(Text))):
            footnote += " Boxes stand for letters that no installed font has."
        return footnote

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """A notebook shows a plain Figure only once pyplot has been loaded."""
        return png_bytes(self), {"width": round(100 * self.get_figwidth())}


def style_axes(axes: Axes, grid: str = "") -> None:
    axes.set(facecolor=PAPER, axisbelow=True)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set(color=RULE, linewidth=0.8)
    axes.tick_params(color=RULE, labelcolor=INK, labelsize=TEXT_SIZE, labelfontfamily=fonts.USUAL)
    axes.tick_params(axis="y", length=0, pad=5)
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        axis.label.set(color=MUTED, fontsize=TEXT_SIZE)
        axis.grid(False)
        if grid in (name, "both"):
            axis.grid(True, color=GRID, linewidth=0.8, linestyle="-")


def panel_title(axes: Axes, title: str) -> None:
    # Given a height, Matplotlib does not measure the whole panel to find one.
    axes.set_title(title, loc="left", y=1, fontsize=TEXT_SIZE, fontweight="bold", color=INK)


def _height(words: str, size: float) -> float:
    return (words.count("\n") + 1) * size * _LEADING / 72


def _as_typed(text: Text) -> None:
    families = fonts.families_for(text.get_text())
    text.set_parse_math(False)
    text.set_usetex(False)
    text.set_fontfamily(families)
    if len(families) > 1:
        text.set_fontweight("normal")  # the other fonts may have no bold
