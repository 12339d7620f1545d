"""The best reply that was found, and which of its parameters matter."""

from collections.abc import Sequence

from analyzer.report.pages import unfinished_notes
from analyzer.report.searches import gap_metric
from analyzer.report.sheets import Column, Sheet, estimate_columns
from analyzer.report.words import (
    Json,
    field_name,
    listing,
    names,
    number,
    objective_of,
    plain,
    rules_of,
    score,
)
from analyzer.rules.words import written

_MATTERS = {True: "yes", False: "no", None: "unclear"}


def finding(result: Json) -> str:
    metric, best, start = objective_of(result), result["best"], result["start"]
    if best[metric.name] is None:
        return "The search was stopped before its best so far could be checked on fresh games."
    return (
        f"Against {field_name(result['field'])}, the best reply found {score(metric, best)}. "
        f"Left as it was, {plain(start['name'])} {score(metric, start)}."
    )


def sheets(result: Json) -> list[Sheet]:
    metric, rows = objective_of(result), [result["best"], result["start"]]
    scores = [Column("Player", names(rows)), *estimate_columns(rules_of(result).objectives, rows)]
    searched = by_cost(result)
    columns = [
        Column("Parameter", [plain(row["parameter"]) for row in searched]),
        Column("Best", [written(row["value"]) for row in searched]),
        Column("Searched", [_span(row) for row in searched], faint=True),
        Column("Matters", [_MATTERS[row["matters"]] for row in searched]),
        Column("Worst", ["" if r["worst"] is None else written(r["worst"]) for r in searched]),
        *estimate_columns([gap_metric(metric, "cost", "Its cost")], searched),
    ]
    margin = number(gap_metric(metric, "", ""), result["margin"])
    caption = (
        f"The cost is what the worst value loses in {metric.label.lower()}, with the other "
        f"parameters held. A parameter matters if that is {margin} or more."
    )
    return [Sheet("On fresh games", scores), Sheet("Parameters", columns, caption)]


def notes(result: Json) -> list[str]:
    found = [f"To play it: {plain(result['best']['strategy'])}"]
    for role, words in (("fixed", "Fixed as written"), ("unused", "Not searched, as idle here")):
        if some := [plain(r["parameter"]) for r in result["parameters"] if r["role"] == role]:
            found.append(f"{words}: {listing(some)}.")
    found.append(
        "A reply is tuned to these opponents, and may do badly against others. "
        "For a mixture that no member of a family beats by much, use equilibrium."
    )
    return found + unfinished_notes([result["best"], result["start"]])


def tables(result: Json) -> dict[str, Sequence[Json]]:
    rest = ("parameters", "profiles", "progress", "field")
    return {"best": [result["best"]], "start": [result["start"]]} | {k: result[k] for k in rest}


def by_cost(result: Json) -> list[Json]:
    """The parameters that were searched, the one that matters most first."""
    searched = (row for row in result["parameters"] if row["role"] == "searched")
    return sorted(searched, key=lambda row: -(row["cost"] or 0))


def _span(row: Json) -> str:
    if isinstance(row["value"], bool):
        return "false, true"
    return f"{written(row['low'])} to {written(row['high'])}"
