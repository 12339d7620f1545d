"""What there is to say about each command's result: one module a command, named after it."""

import importlib
from collections.abc import Sequence
from typing import Protocol, cast

from analyzer.report.sheets import Sheet
from analyzer.report.words import Json, number
from analyzer.rules import metrics


class Page(Protocol):
    """A page may also give `gaps(result)`: a word on each plot that the result cannot supply."""

    def finding(self, result: Json) -> str:
        """The answer, in a sentence or two."""

    def sheets(self, result: Json) -> list[Sheet]: ...

    def notes(self, result: Json) -> list[str]:
        """What a reader must know so as not to be misled."""

    def tables(self, result: Json) -> dict[str, Sequence[Json]]:
        """Tidy rows for each CSV file, by its name. `--format csv` prints the first."""


def page_for(result: Json) -> Page:
    return cast(Page, importlib.import_module(f"{__name__}.{result['command']}"))


def all_notes(result: Json) -> list[str]:
    partial = ["PARTIAL RESULT: the run was stopped before all its games were played."]
    return (partial if result["partial"] else []) + page_for(result).notes(result)


def unfinished_notes(rows: Sequence[Json]) -> list[str]:
    """A word on unfinished games, if any of these rows has some."""
    most = max((row.get(metrics.UNFINISHED_RATE.name) or 0 for row in rows), default=0)
    if not most:
        return []
    share = number(metrics.UNFINISHED_RATE, most, 2) if most >= 1e-4 else "Under 0.01%"
    amount = share if len(rows) == 1 or most < 1e-4 else f"At some tables, up to {share}"
    return [
        f"{amount} of games were unfinished at max_turns. They are counted in every rate, "
        "so win rates may add up to less than 100%."
    ]
