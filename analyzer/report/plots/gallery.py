"""A result's figures, for use from Python."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from analyzer.report.html import pictures_html
from analyzer.report.page import Page
from analyzer.report.plots.canvas import Plot
from analyzer.report.plots.images import png_bytes


class Gallery(dict[str, Figure]):
    """Figures by name. A notebook shows them all."""

    def __init__(self, plots: Mapping[str, Plot]) -> None:
        super().__init__({name: plot.figure for name, plot in plots.items()})
        self._alts = {name: plot.alt for name, plot in plots.items()}

    def _repr_html_(self) -> str:
        return pictures_html([(self._alts.get(n, n), png_bytes(f)) for n, f in self.items()])


def gallery(page: Page) -> Gallery:
    """A batch's figures are named `study/plot`."""
    parts = {"": page} | {f"{name}/": part for name, part in page.parts().items()}
    return Gallery(
        {start + plot.name: plot for start, part in parts.items() for plot in part.plots()}
    )
