"""Who beats whom: the ranking, the matchups and their cycles."""

from collections.abc import Sequence

from analyzer.report.pages import unfinished_notes
from analyzer.report.sheets import Column, Sheet, estimate_columns
from analyzer.report.words import (
    Json,
    counted,
    decimals_for,
    listing,
    names,
    number,
    objective_of,
    plain,
    rules_of,
    score,
)

# The widest tables of matchups that a terminal and a page are given.
_IN_TERMINAL, _ON_PAGE = 12, 50
_CYCLES_SHOWN = 5


def finding(result: Json) -> str:
    metric, ranking = objective_of(result), result["ranking"]
    if any(row[f"{metric.name}_low"] is None for row in ranking):
        return "These are too few games to rank the strategies."
    who = names(ranking)
    rivals = [n for n, row in zip(who[1:], ranking[1:], strict=True) if row["rank_low"] == 1]
    text = f"{who[0]} does best against the mix of all: it {score(metric, ranking[0])}."
    if rivals:
        others = listing(rivals) if len(rivals) <= 3 else f"{len(rivals)} others"
        text += f" These games cannot tell it from {others}."
    beaten_by = [
        plain(row["name"])
        for row in result["matchups"]
        if row["beats"] and row["field"] == ranking[0]["name"]
    ]
    if beaten_by:
        others = listing(beaten_by) if len(beaten_by) <= 3 else f"{len(beaten_by)} others"
        text += f" Head to head, it is beaten by {others}."
    return text


def sheets(result: Json) -> list[Sheet]:
    matched = _matched(result)
    return [_ranking(result), *([_matchups(result, matched)] if len(matched) <= _ON_PAGE else [])]


def notes(result: Json) -> list[str]:
    cycles, matched, found = result["cycles"], len(_matched(result)), []
    for cycle in cycles[:_CYCLES_SHOWN]:
        found.append("Cycle: " + " beats ".join(map(plain, [*cycle, cycle[0]])) + ".")
    if len(cycles) > _CYCLES_SHOWN:
        found.append(f"The JSON and cycles.csv list {counted(len(cycles), 'cycle')}.")
    if cycles:
        found.append("With a cycle, what is best depends on who else is at the table.")
    elif not result["partial"]:
        found.append("No cycle was found among the clear results.")
    if matched < len(result["ranking"]):
        found.append(f"Matchups were played among the best {matched} only, which is the limit.")
    if matched > _IN_TERMINAL:
        found.append("Every matchup is in the JSON, and in matchups.csv under --out.")
    if result["seating"] == "fixed":
        found.append("Each strategy sat in seat 0, so its gains and losses include that seat's.")
    return found + unfinished_notes([*result["ranking"], *result["matchups"]])


def tables(result: Json) -> dict[str, Sequence[Json]]:
    steps = [
        {"cycle": count, "name": name, "beats": beaten}
        for count, cycle in enumerate(result["cycles"], start=1)
        for name, beaten in zip(cycle, [*cycle[1:], cycle[0]], strict=True)
    ]
    found = {"ranking": result["ranking"], "matchups": result["matchups"]}
    return found | ({"cycles": steps} if steps else {})


def _matched(result: Json) -> list[str]:
    """Those who played matchups, best first."""
    played = {row["name"] for row in result["matchups"]}
    return [row["name"] for row in result["ranking"] if row["name"] in played]


def _ranking(result: Json) -> Sheet:
    ranking = result["ranking"]
    unsure = [row["rank_low"] < row["rank_high"] for row in ranking]
    ranks = [row["rank"] for row in ranking]
    marked = [f"{'=' * tied}{rank}" for rank, tied in zip(ranks, unsure, strict=True)]
    columns = [Column("Rank", marked, ranks), Column("Strategy", names(ranking))]
    others = [metric for metric in rules_of(result).objectives if metric != objective_of(result)]
    columns += estimate_columns([objective_of(result), *others], ranking)
    caption = f"By {objective_of(result).label.lower()} against the even mix of all."
    if any(unsure):
        spans = [
            f"{row['rank_low']} to {row['rank_high']}" if tied else ""
            for row, tied in zip(ranking, unsure, strict=True)
        ]
        columns.append(Column("Could be", spans, ranks))
        pairs = counted(len(ranking) * (len(ranking) - 1) // 2, "comparison")
        caption += f" = marks ranks that cannot be told apart, allowing for {pairs}."
    return Sheet("Ranking", columns, caption, keys=2)


def _matchups(result: Json, matched: list[str]) -> Sheet:
    metric = objective_of(result)
    decimals = min(1, decimals_for(metric, result["matchups"]))
    cells = {(row["name"], row["field"]): row for row in result["matchups"]}
    columns = [Column("Strategy", [f"{n:>2} {plain(name)}" for n, name in enumerate(matched, 1)])]
    for place, field in enumerate(matched, start=1):
        rows = [cells.get((name, field)) for name in matched]
        texts = [
            "*" * row["beats"] + number(metric, row[metric.name], decimals) if row else ""
            for row in rows
        ]
        columns.append(Column(f"v {place}", texts, [row and row[metric.name] for row in rows]))
    caption = (
        f"{metric.label} of each strategy against a field of each other one. * marks that it beats "
        "the other: it clearly gains in the other's field, and the other loses in its field."
    )
    return Sheet("Matchups", columns, caption, page_only=len(matched) > _IN_TERMINAL, keys=1)
