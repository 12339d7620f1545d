"""Every file of a saved result, by name. No name comes from a user's text."""

from analyzer.report.data import csv_bytes, json_text
from analyzer.report.pages import page_for
from analyzer.report.words import Json

RESULT = "result.json"


def data_files(result: Json) -> dict[str, bytes]:
    tables = page_for(result).tables(result)
    files = {f"{name}.csv": csv_bytes(rows) for name, rows in tables.items()}
    # Last, so that a folder which has it has the rest.
    return files | {RESULT: json_text(result).encode()}


def drawn_files(result: Json, svg: bool = False) -> dict[str, bytes]:
    """The plots and report.html."""
    from analyzer.report.html import PAGE, page_html
    from analyzer.report.plots import plots_for
    from analyzer.report.plots.images import png_bytes, svg_bytes

    pictures = [(plot, png_bytes(plot.figure)) for plot in plots_for(result)]
    files = {f"{plot.name}.png": png for plot, png in pictures}
    if svg:
        files |= {f"{plot.name}.svg": svg_bytes(plot.figure) for plot, _ in pictures}
    return files | {PAGE: page_html(result, pictures).encode(errors="backslashreplace")}
