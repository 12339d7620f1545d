"""Evidence into findings. One is `flagged` if a designer would want to mend it."""

import math

from analyzer.engine.family import Strategy
from analyzer.rules import metrics
from analyzer.schema.audit import Evidence, FindingRow, Kind
from analyzer.schema.equilibrium import LIE_SHARE
from analyzer.schema.rows import SeatRow, Summary
from analyzer.stats.estimates import Estimate
from analyzer.studies.audit.leader import Duel
from analyzer.studies.search.arena import Arena
from analyzer.studies.search.population import Verdict
from analyzer.studies.search.profiles import is_felt

# Below these shares, lies and unfinished games are too rare to shape a game.
_RARE_LIES, _RARE_STALLS = 0.01, 0.001
_NEARLY_SURE = 0.9
_SHORTEST_GAME = 4


def leader(duel: Duel) -> FindingRow:
    rate = duel.defence.estimate
    evidence: Evidence = {
        "strategy": duel.leader.spelled,
        "defence": duel.defence.strategy.spelled,
        "games": duel.games,
        "win_rate": rate,
    }
    if duel.won_all:
        message = (
            f"The first leader appears to have a forced win: one strategy won all {duel.games:,} "
            "fresh games from seat 0, and a search for a defence found none."
        )
        return _finding("forced_win", True, message, evidence)
    message = (
        "No sure win was found for the first leader. The best strategy found for seat 0 wins "
        f"{_told(rate, '%')} of games when all the others play only to stop it."
    )
    return _finding("leader_held", (rate.low or 0) > _NEARLY_SURE, message, evidence)


def seats(arena: Arena, rows: list[SeatRow]) -> FindingRow:
    metric = arena.setup.objective
    ranked = sorted(rows, key=lambda row: -arena.sign * float(row[metric]))
    best, worst = (row[metric] for row in (ranked[0], ranked[-1]))
    # Twice the usual margin, as the two were picked from all the seats and share their games.
    gap = arena.gain(best, worst)
    clear = (gap.value or 0) > 2 * ((gap.value or 0) - (gap.low or 0))
    flagged = clear and bool(is_felt(arena, gap))
    opening = "Seats are unequal" if flagged else "No seat has a clear edge that would be felt"
    message = (
        f"{opening}: at equilibrium, seat {ranked[0].seat} {_scores(arena, best)}, "
        f"and seat {ranked[-1].seat} {_scores(arena, worst)}."
    )
    evidence: Evidence = {"best_seat": ranked[0].seat, "worst_seat": ranked[-1].seat}
    return _finding("seat_advantage", flagged, message, evidence | {"best": best, "worst": worst})


def dominance(arena: Arena, alone: Verdict) -> FindingRow:
    beaten = is_felt(arena, alone.gain)
    opening = {
        True: "No single strategy was found to dominate",
        False: "One strategy is enough",
        None: "These games cannot say whether one strategy is enough",
    }[beaten]
    message = (
        f"{opening}: when everyone plays the equilibrium's most used strategy, "
        f"the best reply found gains {_gain(arena, alone.gain)}."
    )
    evidence: Evidence = {"strategy": alone.mixture.strategies[0].spelled, **_reply(alone)}
    return _finding("dominance", beaten is False, message, evidence)


def bluffing(arena: Arena, table: Summary, honest: Verdict | None, cost: Estimate) -> FindingRow:
    share = table[LIE_SHARE]
    rare = (share.value or 0) < _RARE_LIES
    message = f"At equilibrium {_told(share, '%')} of plays are lies."
    if honest is None:
        message += " These families have no bluff_rate that stops them, so lying was not priced."
    elif is_felt(arena, cost):
        message = f"Bluffing pays. {message} The best player found who never lies gives up "
        message += f"{_gain(arena, cost)}."
    else:
        opening = "Bluffing does not pay." if rare else "Bluffing is part of good play."
        message = f"{opening} {message} The best player found who never lies is not clearly worse "
        message += f"off: it gives up {_gain(arena, cost)}."
    evidence: Evidence = {"lie_share": share, "honesty_cost": cost}
    evidence |= {"honest_reply": honest.reply.strategy.spelled if honest else None}
    return _finding("bluffing", rare and not is_felt(arena, cost), message, evidence)


def skill(arena: Arena, verdict: Verdict) -> FindingRow:
    counts = is_felt(arena, verdict.gain)
    opening = {True: "Skill counts", False: "Skill hardly counts", None: "Skill may count"}[counts]
    message = (
        f"{opening}: against random players the best reply found "
        f"{_scores(arena, verdict.reply.estimate)}, where one of them gets "
        f"{arena.shown(verdict.payoff.value or 0)}."
    )
    return _finding("skill", counts is False, message, _reply(verdict))


def length(table: Summary) -> FindingRow:
    turns = table[metrics.TURNS]
    short = (turns.value or 0) < _SHORTEST_GAME
    opening = "Games are over before they begin: at" if short else "At"
    message = f"{opening} equilibrium a game lasts {_told(turns)} turns."
    return _finding("length", short, message, {"turns": turns})


def unfinished(table: Summary, staller: Strategy, stalls: Estimate) -> FindingRow:
    rate = table[metrics.UNFINISHED_RATE]
    evidence: Evidence = {"unfinished_rate": rate}
    if not rate.value and not stalls.value:
        message = "No game went unfinished, at equilibrium or with any one strategy in every seat."
        return _finding("unfinished", False, message, evidence)
    message = f"At equilibrium {_told(rate, '%')} of games reach the limit on turns."
    if stalls.value:
        message += (
            f" With the slowest strategy that was met in every seat, {_told(stalls, '%')} do."
        )
        evidence |= {"strategy": staller.spelled, "worst_rate": stalls}
    flagged = max(rate.low or 0, stalls.low or 0) > _RARE_STALLS
    return _finding("unfinished", flagged, message, evidence)


def equilibrium(arena: Arena, verdict: Verdict) -> FindingRow:
    members = len(verdict.mixture.strategies)
    message = (
        f"The equilibrium behind these findings is approximate: a fresh search gains "
        f"{_gain(arena, verdict.gain)} against it."
    )
    if is_felt(arena, verdict.gain):
        message += " A larger budget would bring it closer."
    return _finding("equilibrium", False, message, {"members": members, **_reply(verdict)})


def _finding(kind: Kind, flagged: bool, message: str, evidence: Evidence) -> FindingRow:
    return FindingRow({}, kind, flagged, message, evidence)


def _reply(verdict: Verdict) -> Evidence:
    return {"reply": verdict.reply.strategy.spelled, "gain": verdict.gain}


def _scores(arena: Arena, estimate: Estimate) -> str:
    metric = arena.setup.objective
    if not metric.is_rate:
        return f"nets {_told(estimate, sign='+')} chips a game"
    return f"{'loses' if metric.less_is_better else 'wins'} {_told(estimate, '%')} of games"


def _gain(arena: Arena, gain: Estimate) -> str:
    metric = arena.setup.objective
    if metric.is_rate:
        return f"{_told(gain, scale=100)} points of {metric.label.lower()}"
    return f"{_told(gain)} chips a game"


def _told(estimate: Estimate, unit: str = "", sign: str = "", scale: int = 1) -> str:
    """A value with its interval, in as many decimals as that warrants."""
    scale = 100 if unit == "%" else scale
    value, low, high = (scale * (x or 0) for x in (estimate.value, estimate.low, estimate.high))
    decimals = min(3, max(0, 1 - math.floor(math.log10(high - low)))) if high > low else 1
    texts = [f"{x:{sign}z,.{decimals}f}{unit}" for x in (value, low, high)]
    return "{} ({} to {})".format(*texts) if high > low else texts[0]
