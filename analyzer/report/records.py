"""What the pages of studies that read a record have in common."""

from collections.abc import Sequence

from analyzer.report.sheets import Column, Sheet, whole_column
from analyzer.report.words import counted, plain
from analyzer.schema.rows import LeftOut

_MOST_LISTED = 10


def left_out_text(rows: Sequence[LeftOut]) -> str:
    """A sentence to add to a headline, or nothing if every game was used."""
    return f" Left out: {counted(len(rows), 'game')} that cannot be used." if rows else ""


def left_out_sheets(rows: Sequence[LeftOut]) -> list[Sheet]:
    """A table of the first games that cannot be used, if there are any."""
    shown = rows[:_MOST_LISTED]
    columns = [
        Column("Game", [plain(row.game) for row in shown]),
        whole_column("Line", [row.line for row in shown]),
        Column("Cause", [plain(row.cause) for row in shown]),
    ]
    more = "left_out.csv has them all." if len(rows) > len(shown) else ""
    return [Sheet("Games left out", columns, more)] if rows else []
