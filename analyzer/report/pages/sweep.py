"""A grid of parameters and rule options: where the strategy does best and worst."""

from collections.abc import Sequence

from analyzer.games import GAMES
from analyzer.report.pages import unfinished_notes
from analyzer.report.sheets import Column, Sheet, estimate_columns, metric_column
from analyzer.report.words import Json, decimals_for, field_name, objective_of, plain, score
from analyzer.rules import metrics
from analyzer.rules.words import written

# The most points that a terminal and a page list. Of more, they show the best.
_IN_TERMINAL, _ON_PAGE, _BEST = 120, 2_000, 10
_GRID_COLUMNS = 21


def finding(result: Json) -> str:
    metric, ranked = objective_of(result), best_first(result)
    if not ranked or ranked[0][f"{metric.name}_low"] is None:
        return "These are too few games to compare the points."
    best, worst = ranked[0], ranked[-1]
    who = f"Against {field_name(result['field'])}, {plain(best['name'])}"
    if len(ranked) == 1:
        return f"{who} {score(metric, best)} at {place_of(result, best)}."
    if best[metric.name] == worst[metric.name]:
        return f"{who} {score(metric, best)} at every point: what was varied made no difference."
    return (
        f"{who} does best at {place_of(result, best)}, where it {score(metric, best)}, "
        f"and worst at {place_of(result, worst)}, where it {score(metric, worst)}."
    )


def sheets(result: Json) -> list[Sheet]:
    points, varied = result["points"], result["varied"]
    found, many = [], len(points) > _IN_TERMINAL
    grid = len(varied) == 2 and 1 < min(len(axis["values"]) for axis in varied) <= _GRID_COLUMNS
    if grid and len(points) <= _ON_PAGE:
        found.append(_grid(result))
    if many or found:
        caption = f"Of {len(points):,}. --format csv prints them all."
        best = _columns(result, best_first(result)[:_BEST])
        found.append(Sheet("Best points", best, caption, keys=len(varied)))
    if len(points) <= _ON_PAGE:
        every = _columns(result, points)
        found.append(Sheet("Points", every, page_only=bool(found), keys=len(varied)))
    return found


def notes(result: Json) -> list[str]:
    metric, ranked, found = objective_of(result), best_first(result), []
    low, high = f"{metric.name}_low", f"{metric.name}_high"
    known = [point for point in ranked if point[low] is not None]
    close = sum(p[low] <= known[0][high] and known[0][low] <= p[high] for p in known[1:])
    if close and ranked[0][metric.name] != ranked[-1][metric.name]:
        found.append(
            f"The best point's interval overlaps that of {close:,} more, so it may owe its place "
            "to luck. To settle it, use compare with another seed."
        )
    return found + unfinished_notes(result["points"])


def tables(result: Json) -> dict[str, Sequence[Json]]:
    return {"points": result["points"], "field": result["field"]}


def best_first(result: Json) -> list[Json]:
    """The points that were played."""
    metric = objective_of(result)
    played = (point for point in result["points"] if point[metric.name] is not None)
    return sorted(played, key=lambda point: point[metric.name], reverse=not metric.less_is_better)


def place_of(result: Json, point: Json) -> str:
    varied = (axis["name"] for axis in result["varied"])
    return ", ".join(f"{name}={written(point[name])}" for name in varied)


def _axis_column(name: str, values: Sequence[object]) -> Column:
    numbers = [v for v in values if isinstance(v, int | float) and not isinstance(v, bool)]
    return Column(name, [written(value) for value in values], numbers or None)


def _columns(result: Json, points: Sequence[Json]) -> list[Column]:
    game, keys = GAMES[result["game"]], result["points"][0]
    objectives = [
        f for f in dict.fromkeys([objective_of(result), *game.objectives]) if f.name in keys
    ]
    return [
        *(
            _axis_column(a["name"], [point[a["name"]] for point in points])
            for a in result["varied"]
        ),
        *estimate_columns(objectives, points),
        metric_column(metrics.TURNS, points, decimals=1),
    ]


def _grid(result: Json) -> Sheet:
    metric, points = objective_of(result), result["points"]
    down, across = sorted(result["varied"], key=lambda axis: -len(axis["values"]))
    decimals = decimals_for(metric, points)
    columns = [_axis_column(down["name"], down["values"])]
    for value in across["values"]:
        cells = [point for point in points if point[across["name"]] == value]
        columns.append(metric_column(metric, cells, written(value), decimals))
    title = f"{metric.label} by {down['name']} (down) and {across['name']} (across)"
    return Sheet(title, columns, keys=1)
