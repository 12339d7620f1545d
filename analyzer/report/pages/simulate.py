"""One table: who won, and where the chips went."""

from collections.abc import Sequence

from analyzer.report.bluffing import bluff_ratios
from analyzer.report.pages import unfinished_notes
from analyzer.report.sheets import Column, Sheet, estimate_columns, metric_column
from analyzer.report.words import (
    Json,
    best_first,
    listing,
    names,
    number,
    objective_of,
    rules_of,
    score,
    with_interval,
)
from analyzer.rules import metrics

# The most players whose matrix of payments fits a terminal.
_IN_TERMINAL = 6


def finding(result: Json) -> str:
    if not result["games"]:
        return "No game was played."
    metric, players = objective_of(result), result["players"]
    if players[0][f"{metric.name}_low"] is None:
        return "These are too few games to tell the players apart."
    if result["seating"] == "balanced":
        # Players with one strategy differ only by chance, so the first speaks for them all.
        firsts: dict[str, Json] = {}
        players = [row for row in players if firsts.setdefault(row["strategy"], row) is row]
    if len(players) == 1:
        return "All the players follow one strategy, so any difference between them is chance."
    (first, best), *others = best_first(metric, players)
    if rivals := [(name, row) for name, row in others if _overlap(metric.name, best, row)]:
        second, runner_up = rivals[0]
        return (
            f"These games cannot tell {first} from {listing([name for name, _ in rivals])}: "
            f"{first} {score(metric, best)}, and {second} {score(metric, runner_up)}."
        )
    last, worst = others[-1]
    seated = " in these seats" * (result["seating"] == "fixed")
    return (
        f"{first} does best{seated}: it {score(metric, best)}, while {last} {score(metric, worst)}."
    )


def sheets(result: Json) -> list[Sheet]:
    rules, players, seats = rules_of(result), result["players"], result["seats"]
    who = Column("Player", names(players))
    found = [Sheet("Players", [who, *estimate_columns(rules.objectives, players)])]
    if metrics.SAFE_WON in rules.player_metrics:
        ledger = (metrics.SAFE_WON, *rules.game.payments, metrics.NET_CHIPS)
        columns = [metric_column(metric, players, decimals=1) for metric in ledger]
        caption = "Chips a game. The net is the safe won, less the payments."
        found.append(Sheet("Where the chips went", [who, *columns], caption))
    if "flows" in result:
        flows = _matrix_columns(result["flows"], [f"to {name}" for name in who.texts], metrics.SAFE)
        caption = "Chips a game that each player paid into a safe that the other won."
        columns = [Column("From", who.texts), *flows]
        found.append(
            Sheet("Who pays whom", columns, caption, page_only=len(players) > _IN_TERMINAL)
        )
    if "places" in result:
        headers = [f"Place {place + 1}" for place in range(len(players))]
        places = _matrix_columns(result["places"], headers, metrics.WIN_RATE)
        found.append(Sheet("Places", [who, *places]))
    found.append(_habits(result, who))
    numbers = [row["seat"] for row in seats]
    seat = Column("Seat", [str(n) for n in numbers], numbers)
    caption = "Whoever sat there. Seat 0 leads first."
    by_seat = [seat, *estimate_columns(rules.objectives, seats)]
    found.append(Sheet("Seats", by_seat, caption, page_only=result["seating"] == "fixed"))
    return found


def notes(result: Json) -> list[str]:
    summary = result["summary"]
    if not result["games"]:
        return []
    length = f"Games lasted {with_interval(metrics.TURNS, summary)} turns on average."
    if metrics.SAFE.name in summary:
        length += (
            f" The safe came to {summary['safe']:,.1f} chips, and "
            f"{number(metrics.SHED_RATE, summary['shed_rate'])} of games were won by shedding."
        )
    return [length, *unfinished_notes([summary])]


def gaps(result: Json) -> list[str]:
    if "detail" in result:
        return []
    missing = ["how long games last"]
    if metrics.SAFE.name in result["summary"]:
        missing = ["the spread of each player's net", "the stacks turn by turn", *missing]
    return [f"Not drawn: {listing(missing)}. To gather that, play again with --detail."]


def tables(result: Json) -> dict[str, Sequence[Json]]:
    players = result["players"]
    found = {"players": players, "seats": result["seats"], "summary": [result["summary"]]}
    if "flows" in result:
        found["flows"] = [
            {
                "payer": payer,
                "payer_name": players[payer]["name"],
                "winner": winner,
                "winner_name": players[winner]["name"],
                "chips": chips,
            }
            for payer, row in enumerate(result["flows"])
            for winner, chips in enumerate(row)
        ]
    if "places" in result:
        found["places"] = [
            {"player": player, "name": players[player]["name"], "place": place, "share": share}
            for player, row in enumerate(result["places"])
            for place, share in enumerate(row, start=1)
        ]
    return found


def _overlap(name: str, one: Json, other: Json) -> bool:
    low, high = f"{name}_low", f"{name}_high"
    return bool(one[low] <= other[high] and other[low] <= one[high])


def _matrix_columns(
    matrix: Sequence[Sequence[float]], headers: Sequence[str], metric: metrics.Metric
) -> list[Column]:
    return [
        Column(header, [number(metric, value) for value in values], values)
        for header, values in zip(headers, zip(*matrix, strict=True), strict=True)
    ]


def _habits(result: Json, who: Column) -> Sheet:
    players = result["players"]
    plays, lies, challenges, _ = (metric_column(f, players, decimals=1) for f in metrics.MOVES)
    *of_lies, right = (Column(r.label, r.texts, r.values) for r in bluff_ratios(players))
    columns, caption = [who, plays, lies, *of_lies, challenges, right], "Moves are means per game."
    if metrics.BUST_RATE.name in players[0]:
        columns.append(metric_column(metrics.BUST_RATE, players, decimals=1))
        caption += " A lie's cost is the chips lost when caught, spread over all lies."
    return Sheet("How they played", columns, caption)
