"""The surface that a plot is drawn on, which is a figure of its own or the user's axes."""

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
from analyzer.report.plots.style import AXIS_LINE, GRID, INK, MUTED, PAPER, TEXT_SIZE
from analyzer.schema.answer import Answer

T = TypeVar("T")


@dataclass(frozen=True)
class Plot:
    """A finished figure, with its name, title and alt text."""

    # The stem of its files. It never comes from a user's text.
    name: str
    title: str
    # Alt text, for a reader who cannot see the figure.
    alt: str
    figure: Figure


class Canvas(ABC):
    """The surface for one plot. Lengths are in inches.

    A drawing function calls `panel` or `panels`, draws on the axes that it gets, and returns
    `finish(...)`.
    """

    width: float
    # The greatest height that the panels can have together. It is infinite if the figure grows.
    height = math.inf
    figure: Figure

    def __init__(self, name: str) -> None:
        self.name = name
        self._panels: list[Axes] = []

    @property
    def grows(self) -> bool:
        """Whether the canvas can be made as tall as the plot needs."""
        return self.height == math.inf

    def all_or_main(self, items: Sequence[T], main: T) -> Sequence[T]:
        """Choose what gets a panel: all of the items if the canvas grows, else only `main`."""
        return items if self.grows else [main]

    def widen(self, width: float) -> None:  # noqa: B027 (optional to override)
        """Make the canvas at least `width` wide, if it can be resized."""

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
        """Make a grid of styled axes, `height` tall in all, and return them row by row.

        `grid` names the axis that gets grid lines: "x", "y" or "both". `heights` are the rows'
        proportions.
        """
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
    def legend(self, entries: Mapping[str, Artist]) -> None:
        """Add a legend above the panels, with an artist for each label."""

    @abstractmethod
    def colour_bar_placement(self, panels: Sequence[Axes]) -> dict[str, Any]:
        """The keywords for `Figure.colorbar` that place a colour bar beside the panels."""

    def finish(self, result: Answer, title: str, alt: str, note: str = "") -> Plot:
        """Wrap the axis labels, add the title and the note, and return the finished plot.

        `note` goes under the title, and says how to read the plot.
        """
        for axes, (width, height) in zip(self._panels, self._sizes, strict=True):
            for label, room in ((axes.xaxis.label, 0.62 * width), (axes.yaxis.label, height - 0.3)):
                lines = label.get_text().split("\n")
                label.set_text("\n".join(wrapped(line, max(room, 0.8)) for line in lines))
        self._frame(result, title, note)
        return Plot(self.name, title, alt, self.figure)

    @abstractmethod
    def _split(
        self, height: float, rows: int, columns: int, heights: Sequence[float] | None
    ) -> list[Axes]:
        """Create the axes for `panels`."""

    @abstractmethod
    def _frame(self, result: Answer, title: str, note: str) -> None:
        """Add whatever text goes around the panels, and lay the figure out."""


# The function that draws each plot of a result, by the plot's name. The main plot comes first.
Drawings = dict[str, Callable[[Canvas], Plot]]


def add_legend(
    owner: Figure | Axes, entries: Mapping[str, Artist], room: float, **place: Any
) -> tuple[Legend, int]:
    """Add a legend with as many columns as fit in `room` inches. Returns it and its row count."""
    widest = max(text_width(label) for label in entries) + 0.38
    columns = max(1, int(room / widest))
    legend = owner.legend(
        list(entries.values()),
        list(entries),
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
    return legend, math.ceil(len(entries) / columns)


def style_axes(axes: Axes, grid: str = "") -> None:
    """Give axes the shared style, with grid lines on the axis that `grid` names."""
    axes.set(facecolor=PAPER, axisbelow=True)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set(color=AXIS_LINE, linewidth=0.8)
    axes.tick_params(
        color=AXIS_LINE, labelcolor=INK, labelsize=TEXT_SIZE, labelfontfamily=fonts.DEFAULT_FAMILY
    )
    axes.tick_params(axis="y", length=0, pad=4)
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        axis.label.set(color=MUTED, fontsize=TEXT_SIZE)
        axis.grid(False)
        if grid in (name, "both"):
            axis.grid(True, color=GRID, linewidth=0.8, linestyle="-")


def panel_title(axes: Axes, title: str, size: float = TEXT_SIZE) -> None:
    # Passing `y` saves Matplotlib from measuring the whole panel to place the title.
    axes.set_title(title, loc="left", y=1, fontsize=size, fontweight="bold", color=INK)


def draw_literally(texts: Iterable[Text]) -> None:
    """Turn off math and TeX parsing in the texts, and give each the fonts that its letters need."""
    for text in texts:
        families = fonts.families_for(text.get_text())
        text.set_parse_math(False)
        text.set_usetex(False)
        text.set_fontfamily(families)
        if len(families) > 1:
            text.set_fontweight("normal")  # the other fonts may have no bold
