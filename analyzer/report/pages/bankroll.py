"""Many games on one bankroll: the chance of ruin, and where the chips end up."""

from collections.abc import Sequence

from analyzer.report.sheets import Column, Sheet, estimate_columns
from analyzer.report.words import (
    UNKNOWN,
    Json,
    counted,
    decimals_for,
    field_name,
    interval,
    names,
    number,
    plain,
    rules_of,
    with_interval,
)
from analyzer.rules.metrics import BUST_RATE, Metric

RUIN = Metric("ruin_rate", "Ruined", BUST_RATE.unit, less_is_better=True)
_AHEAD = Metric("ahead_rate", "Ends ahead", BUST_RATE.unit)
_NEEDED = Metric("bankroll_needed", "Bankroll for under 5% ruin", "chips")
_MEAN = Metric("mean", "Mean", "chips")
_PERCENTILES = {"p5": "5%", "p25": "25%", "p50": "Median", "p75": "75%", "p95": "95%"}
_ROWS_OF_PATH = 10
# With fewer sessions, the interval of a rate near a half is wider than a point either side.
_AMPLE = 10_000


def finding(result: Json) -> str:
    if result["ruin_rate_low"] is None:
        return "These are too few sessions to tell the chance of ruin."
    ruin = (
        f"With {counted(result['bankroll'], 'chip')} against {field_name(result['field'])}, "
        f"the chance that {plain(result['player']['name'])} is ruined within "
        f"{counted(result['length'], 'game')} is {with_interval(RUIN, result)}."
    )
    if result["bankroll_needed_low"] is None:
        return f"{ruin} These are too few sessions to tell what would keep it under 5%."
    needed = f"{result['bankroll_needed']:,} ({interval(_NEEDED, result, 0)})"
    return f"{ruin} Keeping that under 5% takes {needed} chips."


def sheets(result: Json) -> list[Sheet]:
    risks = [(RUIN, decimals_for(RUIN, [result])), (_AHEAD, decimals_for(_AHEAD, [result]))]
    risks.append((_NEEDED, 0))
    values = [result[metric.name] for metric, _ in risks]
    risk = [
        Column("Figure", [metric.label for metric, _ in risks]),
        Column("Estimate", [number(f, result[f.name], decimals) for f, decimals in risks], values),
        Column("95% interval", [interval(f, result, d) for f, d in risks], values, faint=True),
    ]
    spreads, player = [result["final"], result["drawdown"]], [result["player"]]
    spread = [
        Column("Chips", ["Final bankroll", "Worst drawdown"]),
        *estimate_columns([_MEAN], spreads),
        *_percentiles(spreads),
    ]
    each = [Column("Player", names(player)), *estimate_columns(rules_of(result).objectives, player)]
    ruin = f"Ruin is having under {counted(result['rules']['buy_in'], 'chip')}, the buy-in."
    drawdown = (
        "5% of sessions are at or below the figure under 5%, and so on. A session's worst "
        "drawdown is its deepest fall from an earlier peak."
    )
    return [
        Sheet(
            f"{counted(result['sessions'], 'session')} of {counted(result['length'], 'game')}",
            risk,
            ruin,
        ),
        Sheet("The spread", spread, drawdown),
        Sheet("Along the way", _path(result["path"]), "path.csv has every row.", page_only=True),
        Sheet("In one game", each),
    ]


def notes(result: Json) -> list[str]:
    found = []
    if result["seating"] == "fixed":
        found.append("The player sat in seat 0 for every game, and so always led first.")
    if result["sessions"] < _AMPLE and not result["partial"]:
        games = _AMPLE * result["length"]
        found.append(f"For tighter intervals, --games {games:,} plays {_AMPLE:,} sessions.")
    return found


def tables(result: Json) -> dict[str, Sequence[Json]]:
    ends = ("", "_low", "_high")
    estimates = [metric.name + end for metric in (RUIN, _AHEAD, _NEEDED) for end in ends]
    summary = {key: result["player"][key] for key in ("name", "strategy")}
    summary |= {key: result[key] for key in ("bankroll", "length", "sessions", *estimates)}
    for name in ("final", "drawdown"):
        summary |= {f"{name}_{key}": value for key, value in result[name].items()}
    return {
        "summary": [summary],
        "path": result["path"],
        "player": [result["player"]],
        "field": result["field"],
    }


def _percentiles(rows: Sequence[Json]) -> list[Column]:
    return [_whole(header, [row[key] for row in rows]) for key, header in _PERCENTILES.items()]


def _whole(header: str, values: Sequence[int | None]) -> Column:
    return Column(header, [UNKNOWN if value is None else f"{value:,}" for value in values], values)


def _path(path: Sequence[Json]) -> list[Column]:
    count = min(len(path), _ROWS_OF_PATH)
    rows = [path[(place + 1) * len(path) // count - 1] for place in range(count)]
    ruined = [row[RUIN.name] for row in rows]
    return [
        _whole("After game", [row["game"] for row in rows]),
        *_percentiles(rows),
        Column(RUIN.label, [number(RUIN, share) for share in ruined], ruined),
    ]
