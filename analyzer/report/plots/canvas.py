"""What a plot is drawn on: a figure of its own, or axes that the user brings."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text

from analyzer.report.plots import fonts
from analyzer.report.plots.labels import text_width, wrapped
from analyzer.report.plots.style import GRID, INK, MUTED, PAPER, RULE, TEXT_SIZE
from analyzer.schema.answer import Answer

T = TypeVar("T")


@dataclass(frozen=True)
class Plot:
    # The stem of its files. It never comes from a user's text.
    name: str
    title: str
    # What it shows, for a reader who cannot see it.
    alt: str
    figure: Figure


class Canvas(ABC):
    """Take `panels`, draw on them, then `finish`. Lengths are in inches."""

    width: float
    # The most that its panels can have. A figure of its own grows to any.
    height = math.inf
    figure: Figure

    def __init__(self, name: str) -> None:
        self.name = name
        self._panels: list[Axes] = []

    @property
    def grows(self) -> bool:
        return self.height == math.inf

    def each_or(self, all_: Sequence[T], main: T) -> Sequence[T]:
        """A panel for each, where there is room for that."""
        return all_ if self.grows else [main]

    def widen(self, width: float) -> None:  # noqa: B027 (most cannot)
        """Ask for more than the usual width."""

    def panel(self, height: float, grid: str = "") -> Axes:
        return self.panels(height, 1, 1, grid)[0]

    def panels(
        self,
        height: float,
        rows: int,
        columns: int = 1,
        grid: str = "",
        heights: Sequence[float] | None = None,
    ) -> list[Axes]:
        """Row by row. `grid` is "x", "y" or "both", and `heights` are the rows' proportions."""
        self._panels = self._split(height, rows, columns, heights)
        shares = [share / sum(heights) for share in heights] if heights else [1 / rows] * rows
        self._sizes = [
            (self.width / columns, min(height, self.height) * shares[place // columns])
            for place in range(rows * columns)
        ]
        for axes in self._panels:
            style_axes(axes, grid)
        return self._panels

    @abstractmethod
    def key(self, entries: Mapping[str, Artist]) -> None:
        """A legend above the panels."""

    @abstractmethod
    def bar_axes(self, panels: Sequence[Axes]) -> dict[str, Any]:
        """The keywords of `colorbar` that set one beside the panels."""

    def finish(self, result: Answer, title: str, alt: str, note: str = "") -> Plot:
        """`note` goes under the title, and says how to read the plot."""
        for axes, (width, height) in zip(self._panels, self._sizes, strict=True):
            for label, room in ((axes.xaxis.label, 0.62 * width), (axes.yaxis.label, height - 0.3)):
                lines = label.get_text().split("\n")
                label.set_text("\n".join(wrapped(line, max(room, 0.8)) for line in lines))
        self._frame(result, title, note)
        return Plot(self.name, title, alt, self.figure)

    @abstractmethod
    def _split(
        self, height: float, rows: int, columns: int, heights: Sequence[float] | None
    ) -> list[Axes]: ...

    @abstractmethod
    def _frame(self, result: Answer, title: str, note: str) -> None: ...


# How to draw each plot of a result, by its name. The most telling comes first.
Drawings = dict[str, Callable[[Canvas], Plot]]


def add_legend(
    owner: Figure | Axes, entries: Mapping[str, Artist], room: float, **place: Any
) -> tuple[Legend, int]:
    """Unlike Matplotlib's own, it keeps labels such as `_x`. Returns it, and its rows."""
    widest = max(text_width(label) for label in entries) + 0.38
    columns = max(1, int(room / widest))
    legend = owner.legend(
        list(entries.values()),
        ["x"] * len(entries),
        ncols=columns,
        frameon=False,
        fontsize=TEXT_SIZE,
        labelcolor=INK,
        handlelength=1.3,
        handletextpad=0.5,
        columnspacing=1.1,
        labelspacing=0.4,
        borderpad=0,
        borderaxespad=0,
        **place,
    )
    for text, label in zip(legend.get_texts(), entries, strict=True):
        text.set_text(label)
    return legend, math.ceil(len(entries) / columns)


def style_axes(axes: Axes, grid: str = "") -> None:
    axes.set(facecolor=PAPER, axisbelow=True)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set(color=RULE, linewidth=0.8)
    axes.tick_params(color=RULE, labelcolor=INK, labelsize=TEXT_SIZE, labelfontfamily=fonts.USUAL)
    axes.tick_params(axis="y", length=0, pad=4)
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        axis.label.set(color=MUTED, fontsize=TEXT_SIZE)
        axis.grid(False)
        if grid in (name, "both"):
            axis.grid(True, color=GRID, linewidth=0.8, linestyle="-")


def panel_title(axes: Axes, title: str, size: float = TEXT_SIZE) -> None:
    # Given a height, Matplotlib does not measure the whole panel to find one.
    axes.set_title(title, loc="left", y=1, fontsize=size, fontweight="bold", color=INK)


def keep_as_typed(texts: Iterable[Text]) -> None:
    """No name is read as a formula, and each gets fonts that have its letters."""
    for text in texts:
        families = fonts.families_for(text.get_text())
        text.set_parse_math(False)
        text.set_usetex(False)
        text.set_fontfamily(families)
        if len(families) > 1:
            text.set_fontweight("normal")  # the other fonts may have no bold
