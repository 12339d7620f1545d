"""Every file of a saved result, by name. No name comes from a user's text."""

from analyzer.report.data import csv_bytes, json_text
from analyzer.report.page import Page
from analyzer.schema.codec import Json

RESULT = "result.json"


def data_files(page: Page, data: Json) -> dict[str, bytes]:
    """`data` is the result's JSON, which may have keys from a later version too."""
    files = {f"{name}.csv": csv_bytes(rows) for name, rows in page.tables().items()}
    # Last, so that a folder which has it has the rest.
    return {**files, **page.attached(), RESULT: json_text(data).encode()}


def drawn_files(page: Page, svg: bool = False) -> dict[str, bytes]:
    """The plots and report.html."""
    from analyzer.report.html import PAGE, page_html
    from analyzer.report.plots.images import png_bytes, svg_bytes

    pictures = [(plot, png_bytes(plot.figure)) for plot in page.plots()]
    files = {f"{plot.name}.png": png for plot, png in pictures}
    if svg:
        files |= {f"{plot.name}.svg": svg_bytes(plot.figure) for plot, _ in pictures}
    return files | {PAGE: page_html(page, pictures).encode(errors="backslashreplace")}
