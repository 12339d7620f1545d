"""Evidence into findings. One is `flagged` if a designer would want to mend it."""

import math
from dataclasses import dataclass, replace

from analyzer.engine.family import Strategy
from analyzer.rules import metrics
from analyzer.rules.metrics import LIE_SHARE
from analyzer.schema.attacks import Exploitation
from analyzer.schema.audit import AT_EQUILIBRIUM, Evidence, FindingRow, Kind
from analyzer.schema.rows import Point, SeatRow, Summary
from analyzer.stats.estimates import Estimate, difference
from analyzer.studies.audit.leader import Duel
from analyzer.studies.search.arena import Arena, Trial
from analyzer.studies.search.population import Verdict
from analyzer.studies.search.profiles import is_felt

# Below these shares, lies and unfinished games are too rare to shape a game.
_RARE_LIES, _RARE_STALLS = 0.01, 0.001
_NEARLY_SURE = 0.9
_SHORTEST_GAME = 4
# The lead's worth is unsettled if another leader wins this much more against the same defence.
_OTHER_LEADERS = 0.05
_ROUGH = "Too rough to tell."


@dataclass(frozen=True)
class Reading:
    """What was measured, and the lesson that it teaches if the search behind it has converged."""

    kind: Kind
    flagged: bool
    lesson: str
    facts: str
    evidence: Evidence

    def among_learned(self) -> "Reading":
        """The same, where the table was a learned policy's and not an equilibrium's."""
        facts = self.facts.replace("t equilibrium", "mong learned players")
        return replace(self, facts=facts)

    def row(self, point: Point, rough: bool) -> FindingRow:
        if rough and self.kind in AT_EQUILIBRIUM:
            facts = self.facts.replace("t equilibrium", "t the mixture that was reached")
            message = f"{_ROUGH} {facts[0].upper()}{facts[1:]}"
            return FindingRow(point, self.kind, False, message, self.evidence, rough=True)
        message = f"{self.lesson} {self.facts}".strip()
        return FindingRow(
            point, self.kind, self.flagged, message, self.evidence, self.lesson == _ROUGH
        )


def leader(duel: Duel, rival: Trial | None) -> Reading:
    """`rival` is the known strategy that does best against the duel's defence."""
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
        return Reading("forced_win", True, "", message, evidence)
    lesson, flagged = "No sure win was found for the first leader.", (rate.low or 0) > _NEARLY_SURE
    facts = (
        f"The strategy that the search chose for seat 0 wins {_told(rate, '%')} of games when all "
        "the others know it, and play only to stop it."
    )
    if rival:
        evidence |= {"rival": rival.strategy.spelled, "rival_win_rate": rival.estimate}
    if rival and not flagged and (difference(rival.estimate, rate).low or 0) > _OTHER_LEADERS:
        lesson = _ROUGH
        facts = (
            f"No sure win was found, and the worth of the lead was not settled. {facts} But "
            f"another strategy wins {_told(rival.estimate, '%')} against that same defence."
        )
    return Reading("leader_held", flagged, lesson, facts, evidence)


def seats(arena: Arena, rows: list[SeatRow]) -> Reading:
    metric = arena.setup.objective
    ranked = sorted(rows, key=lambda row: -arena.sign * float(row[metric]))
    best, worst = (row[metric] for row in (ranked[0], ranked[-1]))
    # Twice the usual margin, as the two were picked from all the seats and share their games.
    gap = arena.gain(best, worst)
    clear = (gap.value or 0) > 2 * ((gap.value or 0) - (gap.low or 0))
    flagged = clear and bool(is_felt(arena, gap))
    lesson = "Seats are unequal:" if flagged else "No seat has a clear edge that would be felt:"
    facts = (
        f"at equilibrium, seat {ranked[0].seat} {_scores(arena, best)}, "
        f"and seat {ranked[-1].seat} {_scores(arena, worst)}."
    )
    evidence: Evidence = {"best_seat": ranked[0].seat, "worst_seat": ranked[-1].seat}
    return Reading(
        "seat_advantage", flagged, lesson, facts, evidence | {"best": best, "worst": worst}
    )


def dominance(arena: Arena, alone: Verdict) -> Reading:
    beaten = is_felt(arena, alone.gain)
    opening = {
        True: "No single strategy was found to dominate",
        False: "One strategy is enough",
        None: "These games cannot say whether one strategy is enough",
    }[beaten]
    message = (
        "when everyone plays the mixture's most used strategy, "
        f"the best reply found gains {_gain(arena, alone.gain)}."
    )
    evidence: Evidence = {"strategy": alone.mixture.strategies[0].spelled, **_reply(alone)}
    return Reading("dominance", beaten is False, f"{opening}:", message, evidence)


def bluffing(arena: Arena, table: Summary, honest: Strategy | None, cost: Estimate) -> Reading:
    share = table[LIE_SHARE]
    rare = (share.value or 0) < _RARE_LIES
    facts, pays = f"At equilibrium {_told(share, '%')} of plays are lies.", is_felt(arena, cost)
    if honest is None:
        lesson = ""
        facts += " These families have no bluff_rate that stops them, so lying was not priced."
    else:
        lesson = "Bluffing pays." if pays else "Bluffing was not shown to pay."
        lesson = "Bluffing does not pay." if rare and not pays else lesson
        change = (
            f"gains {_gain(arena, -cost)}" if float(cost) < 0 else f"gives up {_gain(arena, cost)}"
        )
        facts += f" The best player found who never lies {change}."
    evidence: Evidence = {"lie_share": share, "honesty_cost": cost}
    evidence |= {"honest_reply": _cited(honest) if honest else None}
    return Reading("bluffing", rare and not pays, lesson, facts, evidence)


def skill(arena: Arena, verdict: Verdict, who: str = "the best reply found") -> Reading:
    counts = is_felt(arena, verdict.gain)
    opening = {True: "Skill counts", False: "Skill hardly counts", None: "Skill may count"}[counts]
    message = (
        f"{opening}: against random players {who} "
        f"{_scores(arena, verdict.reply.estimate)}, where one of them "
        f"{_scores(arena, verdict.payoff)}."
    )
    return Reading("skill", counts is False, "", message, _reply(verdict))


def length(table: Summary) -> Reading:
    turns = table[metrics.TURNS]
    short = (turns.value or 0) < _SHORTEST_GAME
    facts = f"At equilibrium a game lasts {_told(turns)} turns."
    return Reading(
        "length", short, "Games are over before they begin." * short, facts, {"turns": turns}
    )


def unfinished(table: Summary, staller: Strategy, stalls: Estimate) -> Reading:
    rate = table[metrics.UNFINISHED_RATE]
    evidence: Evidence = {"unfinished_rate": rate}
    if not rate.value and not stalls.value:
        message = "No game went unfinished, at equilibrium or with any one strategy in every seat."
        return Reading("unfinished", False, "", message, evidence)
    message = f"At equilibrium {_told(rate, '%')} of games reach the limit on turns."
    if stalls.value:
        message += (
            f" With the slowest strategy that was met in every seat, {_told(stalls, '%')} do."
        )
        evidence |= {"strategy": staller.spelled, "worst_rate": stalls}
    flagged = max(rate.low or 0, stalls.low or 0) > _RARE_STALLS
    return Reading("unfinished", flagged, "", message, evidence)


def equilibrium(arena: Arena, verdict: Verdict, learns: bool) -> Reading:
    role = "of the families that were searched" if learns else "behind these findings"
    members = len(verdict.mixture.strategies)
    message = (
        f"The equilibrium {role} is approximate: a fresh search gains "
        f"{_gain(arena, verdict.gain)} against it."
    )
    if is_felt(arena, verdict.gain):
        message += " A larger budget would bring it closer."
    return Reading("equilibrium", False, "", message, {"members": members, **_reply(verdict)})


def learned_play(arena: Arena, alone: Exploitation, player: str) -> Reading:
    message = (
        f"The learned player behind these findings is {player}. The best attacker that was trained "
        f"gains {_gain(arena, alone.exploitability)} against it, and a longer attack may gain more."
    )
    return Reading("learned_play", False, "", message, {"gain": alone.exploitability})


def collusion(arena: Arena, pair: Exploitation, alone: Exploitation) -> Reading:
    """Any learner gains from a table's flaws, so a pair must gain more than two would apart."""
    assert pair.best_reply is not None
    apart = alone.exploitability * 2 if float(alone.exploitability) > 0 else Estimate(0, 0, 0, 0)
    extra, wins = difference(pair.exploitability, apart), pair.best_reply[metrics.WIN_RATE]
    pays = bool(is_felt(arena, extra))
    lesson = "Collusion pays." if pays else "Collusion was not shown to pay."
    lesson = _ROUGH if pair.is_short and not pays else lesson
    facts = (
        "Two learners who sit side by side and share their result, but not their hands, gain "
        f"{_gain(arena, pair.exploitability)} together against learned players, and one of them "
        f"wins {_told(wins, '%')} of games. One learner alone gains "
        f"{_gain(arena, alone.exploitability)}."
    )
    evidence: Evidence = {"gain": pair.exploitability, "win_rate": wins}
    return Reading("collusion", pays, lesson, facts, evidence | {"alone": alone.exploitability})


def _reply(verdict: Verdict) -> Evidence:
    return {"reply": _cited(verdict.reply.strategy), "gain": verdict.gain}


def _cited(strategy: Strategy) -> str:
    """A policy that the audit trained has no file, so its name is all that can be said."""
    return strategy.name if strategy.data else strategy.spelled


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
