"""One table: who won, and where the chips went."""

from collections.abc import Sequence

from analyzer.report.pages import unfinished_notes
from analyzer.report.sheets import Column, Sheet, estimate_columns, figure_column
from analyzer.report.words import (
    UNKNOWN,
    Json,
    names,
    number,
    objective_of,
    rules_of,
    score,
    with_interval,
)
from analyzer.rules import figures


def finding(result: Json) -> str:
    if not result["games"]:
        return "No game was played."
    figure, players = objective_of(result), result["players"]
    ranked = sorted(
        zip(names(players), players, strict=True),
        key=lambda pair: pair[1][figure.name],
        reverse=not figure.less_is_better,
    )
    (first, best), (second, runner_up), (last, worst) = ranked[0], ranked[1], ranked[-1]
    if best[f"{figure.name}_low"] is None:
        return "These are too few games to tell the players apart."
    if len({player["strategy"] for player in players}) == 1 and result["seating"] == "balanced":
        return "All the players follow one strategy, so any difference between them is chance."
    if best["strategy"] != runner_up["strategy"] and _overlap(figure.name, best, runner_up):
        return (
            f"{first} and {second} are too close to tell apart: {first} {score(figure, best)}, "
            f"and {second} {score(figure, runner_up)}."
        )
    return f"{first} does best: it {score(figure, best)}. {last} {score(figure, worst)}."


def sheets(result: Json) -> list[Sheet]:
    rules, players, seats = rules_of(result), result["players"], result["seats"]
    who = Column("Player", names(players))
    found = [Sheet("Players", [who, *estimate_columns(rules.objectives, players)])]
    if figures.SAFE_WON in rules.player_figures:
        ledger = (figures.SAFE_WON, *figures.PAYMENTS, figures.NET_CHIPS)
        columns = [figure_column(figure, players, decimals=1) for figure in ledger]
        caption = "Chips a game. The net is the safe won, less the three kinds of payment."
        found.append(Sheet("Where the chips went", [who, *columns], caption))
    if "flows" in result:
        flows = _matrix_columns(result["flows"], [f"to {name}" for name in who.texts], figures.SAFE)
        caption = "Chips a game that each player paid into a safe that the other won."
        found.append(Sheet("Who pays whom", [Column("From", who.texts), *flows], caption))
    if "places" in result:
        headers = [f"Place {place + 1}" for place in range(len(players))]
        places = _matrix_columns(result["places"], headers, figures.WIN_RATE)
        found.append(Sheet("Places", [who, *places]))
    found.append(Sheet("How they played", [who, *_habits(result)], "Moves are means per game."))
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
    length = f"Games lasted {with_interval(figures.TURNS, summary)} turns on average."
    if figures.SAFE.name in summary:
        length += (
            f" The safe came to {summary['safe']:,.1f} chips, and "
            f"{number(figures.SHED_RATE, summary['shed_rate'])} of games were won by shedding."
        )
    return [length, *unfinished_notes([summary])]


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
    matrix: Sequence[Sequence[float]], headers: Sequence[str], figure: figures.Figure
) -> list[Column]:
    return [
        Column(header, [number(figure, value) for value in values], values)
        for header, values in zip(headers, zip(*matrix, strict=True), strict=True)
    ]


def _habits(result: Json) -> list[Column]:
    players = result["players"]
    plays, lies, challenges, _ = (figure_column(f, players, decimals=1) for f in figures.MOVES)
    through = [1 - p["lies_caught"] / p["lies"] if p["lies"] else None for p in players]
    right = [p["caught"] / p["challenges"] if p["challenges"] else None for p in players]
    columns = [plays, lies, _shares("Got through", through), challenges, _shares("Right", right)]
    if figures.BUST_RATE.name in players[0]:
        columns.append(figure_column(figures.BUST_RATE, players, decimals=1))
    return columns


def _shares(header: str, shares: Sequence[float | None]) -> Column:
    return Column(header, [UNKNOWN if s is None else f"{s:.1%}" for s in shares], shares)
