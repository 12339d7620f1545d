"""Two strategies against one field: which is better, and by how much."""

from collections.abc import Sequence

from analyzer.report.pages import unfinished_notes
from analyzer.report.sheets import Column, Sheet, estimate_columns
from analyzer.report.words import (
    Json,
    counted,
    decimals_for,
    field_name,
    interval,
    names,
    number,
    objective_of,
    rules_of,
    with_interval,
)
from analyzer.rules.metrics import Metric


def finding(result: Json) -> str:
    metric, difference, verdict = objective_of(result), result["difference"], result["verdict"]
    a, b = names([result["a"], result["b"]])
    against = f"against {field_name(result['field'])}"
    if difference[f"{metric.name}_low"] is None:
        return f"These are too few games to compare {a} and {b}."
    if result["a"]["strategy"] == result["b"]["strategy"]:
        return f"{a} and {b} are the same strategy, so there is no difference."
    if verdict == "undecided":
        gap = _amount(metric, difference, signed=True)
        return f"These games cannot tell {a} and {b} apart {against}: {a} less {b} is {gap}."
    if difference[metric.name] < 0:
        difference = _negated(metric, difference)
    better, worse = (a, b) if verdict == "a" else (b, a)
    return f"{better} is better than {worse} {against}, by {_amount(metric, difference)}."


def sheets(result: Json) -> list[Sheet]:
    rows, objectives = [result["a"], result["b"]], rules_of(result).objectives
    who, difference = names(rows), result["difference"]
    sizes = [(metric, decimals_for(metric, [difference])) for metric in objectives]
    values = [difference[metric.name] for metric in objectives]
    gaps = [number(f, difference[f.name], decimals, signed=True) for f, decimals in sizes]
    spans = [interval(f, difference, decimals, signed=True) for f, decimals in sizes]
    return [
        Sheet(
            f"Against {field_name(result['field'])}",
            [Column("Strategy", who), *estimate_columns(objectives, rows)],
        ),
        Sheet(
            f"{who[0]} less {who[1]}",
            [
                Column("Figure", [metric.label for metric in objectives]),
                Column("Difference", gaps, values),
                Column("95% interval", spans, values, faint=True),
            ],
            f"Each played the same {counted(result['a']['games'], 'deal')} from the same seats.",
        ),
    ]


def notes(result: Json) -> list[str]:
    return [*_precision_notes(result), *unfinished_notes([result["a"], result["b"]])]


def tables(result: Json) -> dict[str, Sequence[Json]]:
    a, b = result["a"], result["b"]
    difference = {"name": f"{a['name']} less {b['name']}", **result["difference"]}
    rows = [
        {"row": "a", **a},
        {"row": "b", **b},
        {"row": "difference", **difference, "games": a["games"], "verdict": result["verdict"]},
    ]
    return {"comparison": rows, "field": result["field"]}


def _precision_notes(result: Json) -> list[str]:
    metric, precision, games = objective_of(result), result["precision"], result["a"]["games"]
    if precision is None or result["stopped_by"] is None:
        return []
    aim = f"±{100 * precision:g}%" if metric.is_rate else f"±{precision:g}"
    each = f"{counted(games, 'game')} each"
    if result["stopped_by"] == "precision":
        return [f"The precision of {aim} was reached after {each}."]
    note = f"The games ran out at {each}, before the precision of {aim} was reached."
    low, high = (result["difference"][f"{metric.name}_{end}"] for end in ("low", "high"))
    if low is None or (ratio := (high - low) / 2 / precision) > 1e6:
        return [note]
    return [f"{note} It would take about --games {float(f'{1.1 * games * ratio**2:.2g}'):,.0f}."]


def _amount(metric: Metric, row: Json, signed: bool = False) -> str:
    amount = with_interval(metric, row, signed=signed).replace("%", "")
    unit = f"percentage points of {metric.label.lower()}" if metric.is_rate else "chips a game"
    return f"{amount if signed else amount.replace('+', '')} {unit}"


def _negated(metric: Metric, row: Json) -> Json:
    name, low, high = metric.name, f"{metric.name}_low", f"{metric.name}_high"
    return {name: -row[name], low: -row[high], high: -row[low]}
