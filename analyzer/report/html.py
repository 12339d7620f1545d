"""A result as one HTML page that needs no network, or as a fragment for a notebook."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from analyzer.report.cast import strategies_in
from analyzer.report.direction import left_to_right
from analyzer.report.pages import all_notes, page_for
from analyzer.report.remake import command_line
from analyzer.report.sheets import Column, Sheet
from analyzer.report.words import Json, heading, plain, rules_of
from analyzer.rules.words import written

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Plot

PAGE = "report.html"
_MOST_ROWS, _MOST_IN_NOTEBOOK, _MOST_STRATEGIES = 2_000, 200, 200
# Every point of a sweep is a strategy, and they all go by one name.
_MOST_OF_ONE_NAME = 8
_QUESTIONS = {
    "simulate": "How do these players fare at one table?",
    "replay": "What happened in this game?",
    "compare": "Which of the two is better?",
    "tournament": "Who beats whom?",
    "sweep": "How much does the setting matter?",
    "bankroll": "How do the chips run over many games?",
    "optimize": "What is the best reply?",
    "equilibrium": "Which mixture is hardest for its own families to beat?",
    "audit": "Are these rules fair?",
    "run": "A batch of studies",
}


def page_html(result: Json, pictures: Sequence[tuple[Plot, bytes]]) -> str:
    """`pictures` holds each plot with its PNG."""
    if "studies" in result:
        # A batch's notes are its studies' findings, which the index sets beside their links.
        return _render("index.html", **_told(result) | {"notes": []}, studies=_studies(result))
    return _render(
        "report.html",
        **_told(result),
        sheets=page_for(result).sheets(result),
        most_rows=_MOST_ROWS,
        pictures=pictures,
        gaps=getattr(page_for(result), "gaps", lambda _: [])(result),
        rules=_rules(result),
        strategies=_strategies(result),
        command=plain(command_line(result["command"], result["request"])),
    )


def notebook_html(result: Json) -> str:
    sheets = [sheet for sheet in page_for(result).sheets(result) if not sheet.page_only]
    return _render("notebook.html", **_told(result), sheets=sheets, most_rows=_MOST_IN_NOTEBOOK)


def pictures_html(pictures: Sequence[tuple[str, bytes]]) -> str:
    """`pictures` holds each PNG after its alt text."""
    return _render("pictures.html", pictures=pictures)


def _told(result: Json) -> dict[str, Any]:
    return {
        "result": result,
        "question": _QUESTIONS.get(result["command"], result["command"]),
        "heading": heading(result),
        "finding": page_for(result).finding(result),
        "notes": all_notes(result),
    }


def _studies(result: Json) -> list[Json]:
    return [
        _told(study) | {"name": plain(name), "link": f"{quote(result['folders'][name], '')}/{PAGE}"}
        for name, study in result["studies"].items()
    ]


def _rules(result: Json) -> Sheet:
    rules = rules_of(result)
    options, values = rules.game.options, []
    varied = {axis["name"] for axis in result.get("varied", ()) if axis["kind"] == "rule"}
    for option in options:
        usual = (
            "" if rules[option.name] == option.default else f" (usually {written(option.default)})"
        )
        values.append("varied" if option.name in varied else written(rules[option.name]) + usual)
    columns = [
        Column("Option", [option.name for option in options]),
        Column("Value", values),
        Column("Meaning", [option.meaning for option in options], faint=True),
    ]
    return Sheet(f"{rules.game.name}: {rules.game.summary}", columns)


def _strategies(result: Json) -> dict[str, Any]:
    found = strategies_in(result)
    seen, shown = Counter[str](), list[tuple[str, str]]()
    for row in found:
        seen[row["name"]] += 1
        if seen[row["name"]] <= _MOST_OF_ONE_NAME and len(shown) < _MOST_STRATEGIES:
            shown.append((plain(row["name"]), plain(row["strategy"])))
    return {"shown": shown, "left_out": len(found) - len(shown)}


def _render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("analyzer.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = left_to_right
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    return environment
