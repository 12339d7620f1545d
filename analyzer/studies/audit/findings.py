"""Turns an audit's measurements into findings. One is `flagged` if a designer should act on it."""

import math
from dataclasses import dataclass, replace

from analyzer.engine.family import Strategy
from analyzer.engine.seating import PartnerSeats
from analyzer.rules import metrics
from analyzer.rules.metrics import LIE_SHARE
from analyzer.schema.attacks import Exploitation
from analyzer.schema.audit import AT_EQUILIBRIUM, Evidence, FindingRow, Kind
from analyzer.schema.rows import Point, SeatRow, Summary
from analyzer.stats.estimates import Estimate, difference
from analyzer.strategies.turn_rules import forces_lies
from analyzer.studies.audit.leader import LeaderContest
from analyzer.studies.search.evaluator import Evaluator, Trial
from analyzer.studies.search.population import BestReply
from analyzer.studies.search.sensitivity import matters

# Below these shares, lies and unfinished games are too rare to shape a game.
_RARE_LIES, _RARE_UNFINISHED = 0.01, 0.001
# A first leader who clearly wins more often than this is flagged.
_NEARLY_SURE = 0.9
# In turns. A shorter mean game is flagged.
_SHORTEST_GAME = 4
# The lead's worth is unsettled if another leader wins this much more against the same defence.
_OTHER_LEADERS = 0.05
_ROUGH = "Too rough to tell."
_NO_SURE_WIN = "No sure win was found for the first leader."
_NONE_DOMINATES = "No single strategy was found to dominate"


@dataclass(frozen=True)
class Finding:
    """What was measured, and the conclusion that follows if the search behind it has converged."""

    kind: Kind
    flagged: bool
    conclusion: str
    facts: str
    evidence: Evidence

    def among_learned(self) -> "Finding":
        """This finding, reworded for a table of learned players in place of an equilibrium."""
        return replace(self, facts=_said_of(self.facts, "among learned players"))

    def row(self, point: Point, rough: bool) -> FindingRow:
        """This finding as a result shows it. A `rough` equilibrium supports no conclusion."""
        if rough and self.kind in AT_EQUILIBRIUM:
            facts = _said_of(self.facts, "at the mixture that was reached")
            message = f"{_ROUGH} {facts[0].upper()}{facts[1:]}"
            return FindingRow(point, self.kind, False, message, self.evidence, rough=True)
        message = f"{self.conclusion} {self.facts}".strip()
        return FindingRow(
            point, self.kind, self.flagged, message, self.evidence, self.conclusion == _ROUGH
        )


def leader(contest: LeaderContest, rival: Trial | None) -> Finding:
    """Whether the first leader can force a win.

    `rival` is the trial of the known strategy that does best against the contest's defence.
    """
    rate = contest.defence.estimate
    evidence: Evidence = {
        **_named(contest.leader),
        "defence": contest.defence.strategy.spelled,
        "games": contest.games,
        "win_rate": rate,
    }
    if contest.won_all:
        message = (
            "The first leader appears to have a forced win: one strategy won all "
            f"{contest.games:,} fresh games from seat 0, and a search for a defence found none."
        )
        return Finding("forced_win", True, "", message, evidence)
    conclusion = _NO_SURE_WIN
    flagged = (rate.low or 0) > _NEARLY_SURE
    facts = (
        f"The strategy that the search chose for seat 0 wins {_formatted(rate, '%')} of games "
        "when all the others know it, and play only to stop it."
    )
    if rival:
        evidence |= {"rival": rival.strategy.spelled, "rival_win_rate": rival.estimate}
    if rival and not flagged and (difference(rival.estimate, rate).low or 0) > _OTHER_LEADERS:
        conclusion = _ROUGH
        facts = (
            f"No sure win was found, and the worth of the lead was not settled. {facts} But "
            f"another strategy wins {_formatted(rival.estimate, '%')} against that same defence."
        )
    return Finding("leader_held", flagged, conclusion, facts, evidence)


def leader_stopped(best: Trial, tried: int, policy: Strategy) -> list[Finding]:
    """The finding that there is no sure win, if a table of `policy` stopped every leader tried."""
    if (best.estimate.high or 0) >= _NEARLY_SURE:
        return []
    facts = (
        f"Against learned players, the best of {tried:,} strategies that were tried in seat 0, "
        f"trained attackers among them, wins {_formatted(best.estimate, '%')} of games."
    )
    evidence: Evidence = {"strategy": _cited(best.strategy), "defence": policy.name}
    evidence |= {"games": best.games, "win_rate": best.estimate}
    return [Finding("leader_held", False, _NO_SURE_WIN, facts, evidence)]


def seats(evaluator: Evaluator, rows: list[SeatRow]) -> Finding:
    """Whether the best seat has a clear and sizeable edge over the worst."""
    metric = evaluator.setup.objective
    ranked = sorted(rows, key=lambda row: -evaluator.sign * float(row[metric]))
    best, worst = (row[metric] for row in (ranked[0], ranked[-1]))
    # Twice the usual margin, as the two were picked from all the seats and share their games.
    gap = evaluator.gain(best, worst)
    clear = (gap.value or 0) > 2 * ((gap.value or 0) - (gap.low or 0))
    flagged = clear and bool(matters(evaluator, gap))
    conclusion = "Seats are unequal:" if flagged else "No seat has a clear edge that would be felt:"
    facts = (
        f"at equilibrium, seat {ranked[0].seat} {_scores(evaluator, best)}, "
        f"and seat {ranked[-1].seat} {_scores(evaluator, worst)}."
    )
    evidence: Evidence = {"best_seat": ranked[0].seat, "worst_seat": ranked[-1].seat}
    return Finding(
        "seat_advantage", flagged, conclusion, facts, evidence | {"best": best, "worst": worst}
    )


def dominance(evaluator: Evaluator, alone: BestReply) -> Finding:
    """Whether one strategy is enough. `alone` is the reply to the mixture's heaviest member."""
    beaten = matters(evaluator, alone.gain)
    if beaten is None:
        opening = "These games cannot say whether one strategy is enough"
    elif beaten:
        opening = _NONE_DOMINATES
    else:
        opening = "One strategy is enough"
    message = (
        "when everyone plays the mixture's most used strategy, "
        f"the best reply found gains {_gain(evaluator, alone.gain)}."
    )
    evidence: Evidence = _named(alone.mixture.strategies[0]) | _reply_evidence(alone)
    return Finding("dominance", beaten is False, f"{opening}:", message, evidence)


def none_dominates(
    evaluator: Evaluator, best: Trial, tried: int, payoff: Estimate
) -> list[Finding]:
    """The finding that no strategy dominates, if the `best` of those `tried` falls clearly short.

    A dominant one would do as well among learned players as they do, which is `payoff`.
    """
    loss = evaluator.gain(payoff, best.estimate)
    if not matters(evaluator, loss):
        return []
    facts = (
        f"among learned players, the best of the {tried:,} strategies that the search met "
        f"gives up {_gain(evaluator, loss)}."
    )
    evidence: Evidence = _named(best.strategy) | {"loss": loss}
    return [Finding("dominance", False, f"{_NONE_DOMINATES}:", facts, evidence)]


def bluffing(
    evaluator: Evaluator, table: Summary, honest: Strategy | None, cost: Estimate
) -> Finding:
    """Whether bluffing pays.

    `honest` is the best reply that never lies by choice, and `cost` is its loss.
    """
    share, is_forced = table[LIE_SHARE], forces_lies(evaluator.setup.rules)
    rare = (share.value or 0) < _RARE_LIES
    facts = f"At equilibrium {_formatted(share, '%')} of plays are lies"
    facts += ", forced ones included." if is_forced else "."
    pays = matters(evaluator, cost)
    if honest is None:
        conclusion = ""
        facts += (
            " None of these families is known to lie only when forced, so lying was not priced."
            if is_forced
            else " These families have no bluff_rate that stops them, so lying was not priced."
        )
    else:
        conclusion = "Bluffing pays." if pays else "Bluffing was not shown to pay."
        conclusion = "Bluffing does not pay." if rare and not pays else conclusion
        change = (
            f"gains {_gain(evaluator, -cost)}"
            if float(cost) < 0
            else f"gives up {_gain(evaluator, cost)}"
        )
        who = "lies only when forced" if is_forced else "never lies"
        facts += f" The best player found who {who} {change}."
    evidence: Evidence = {"lie_share": share, "honesty_cost": cost}
    evidence |= {"honest_reply": _cited(honest) if honest else None}
    return Finding("bluffing", rare and not pays, conclusion, facts, evidence)


def skill(evaluator: Evaluator, response: BestReply) -> Finding:
    """Whether skill counts, from what the best reply to random players gains."""
    opening, flagged = _whether_skill_counts(evaluator, response)
    message = f"{opening}: against random players the best reply found {_edge(evaluator, response)}"
    return Finding("skill", flagged, "", message, _reply_evidence(response))


def skill_over_novice(evaluator: Evaluator, random: BestReply, novice: BestReply) -> Finding:
    """Whether skill counts, from what a learned player gains against novices.

    Nearly any rules let it beat `random` players soundly, so that figure decides nothing.
    """
    opening, flagged = _whether_skill_counts(evaluator, novice)
    message = (
        f"{opening}: against players with the habits of novice, a learned player "
        f"{_edge(evaluator, novice)} Against random players it {_edge(evaluator, random)}"
    )
    evidence = _reply_evidence(random) | {"gain_over_novice": novice.gain}
    return Finding("skill", flagged, "", message, evidence)


def _whether_skill_counts(evaluator: Evaluator, response: BestReply) -> tuple[str, bool]:
    """The verdict on a good player's gain, and whether to flag it."""
    counts = matters(evaluator, response.gain)
    verdicts = {None: "Skill may count", True: "Skill counts", False: "Skill hardly counts"}
    return verdicts[counts], counts is False


def _edge(evaluator: Evaluator, response: BestReply) -> str:
    """The end of a sentence, with a good player's score and that of its opponents."""
    theirs = _scores(evaluator, response.payoff)
    return f"{_scores(evaluator, response.reply.estimate)}, where one of them {theirs}."


def length(table: Summary) -> Finding:
    """Whether games are too short."""
    turns = table[metrics.TURNS]
    short = (turns.value or 0) < _SHORTEST_GAME
    facts = f"At equilibrium a game lasts {_formatted(turns)} turns."
    conclusion = "Games are over before they begin." if short else ""
    return Finding("length", short, conclusion, facts, {"turns": turns})


def unfinished(table: Summary, slowest: Strategy, worst_rate: Estimate) -> Finding:
    """Whether games reach the turn limit, in good play or in the `slowest` strategy's self-play."""
    rate = table[metrics.UNFINISHED_RATE]
    evidence: Evidence = {"unfinished_rate": rate}
    if not rate.value and not worst_rate.value:
        message = "No game went unfinished, at equilibrium or with any one strategy in every seat."
        return Finding("unfinished", False, "", message, evidence)
    message = f"At equilibrium {_formatted(rate, '%')} of games reach the limit on turns."
    if worst_rate.value:
        worst = _formatted(worst_rate, "%")
        message += f" With the slowest strategy that was met in every seat, {worst} do."
        evidence |= _named(slowest) | {"worst_rate": worst_rate}
    flagged = max(rate.low or 0, worst_rate.low or 0) > _RARE_UNFINISHED
    return Finding("unfinished", flagged, "", message, evidence)


def equilibrium(evaluator: Evaluator, response: BestReply, learns: bool) -> Finding:
    """How exploitable the equilibrium behind the other findings still is."""
    role = "of the families that were searched" if learns else "behind these findings"
    members = len(response.mixture.strategies)
    message = (
        f"The equilibrium {role} is approximate: a fresh search gains "
        f"{_gain(evaluator, response.gain)} against it."
    )
    if matters(evaluator, response.gain):
        message += " A larger budget would bring it closer."
    return Finding(
        "equilibrium", False, "", message, {"members": members, **_reply_evidence(response)}
    )


def learned_play(evaluator: Evaluator, alone: Exploitation, player: str) -> Finding:
    """How exploitable the learned player behind the other findings is."""
    message = (
        f"The learned player behind these findings is {player}. The best attacker that was trained "
        f"gains {_gain(evaluator, alone.exploitability)} against it, "
        "and a longer attack may gain more."
    )
    return Finding("learned_play", False, "", message, {"gain": alone.exploitability})


def collusion(evaluator: Evaluator, pair: Exploitation, alone: Exploitation) -> Finding:
    """Whether collusion pays.

    Any learner gains from a table's flaws, so a pair must gain more than two would apart.
    """
    assert pair.best_reply is not None
    apart = alone.exploitability * 2 if float(alone.exploitability) > 0 else Estimate(0, 0, 0, 0)
    extra, wins = difference(pair.exploitability, apart), pair.best_reply[metrics.WIN_RATE]
    pays = bool(matters(evaluator, extra))
    conclusion = "Collusion pays." if pays else "Collusion was not shown to pay."
    conclusion = _ROUGH if pair.is_short and not pays else conclusion
    partners = evaluator.setup.partners
    seated = "side by side" if partners is PartnerSeats.TOGETHER else partners.value
    facts = (
        f"Two learners who sit {seated} and share their result, but not their hands, gain "
        f"{_gain(evaluator, pair.exploitability)} together against learned players, and one of "
        f"them wins {_formatted(wins, '%')} of games. One learner alone gains "
        f"{_gain(evaluator, alone.exploitability)}."
    )
    evidence: Evidence = {"gain": pair.exploitability, "win_rate": wins}
    return Finding("collusion", pays, conclusion, facts, evidence | {"alone": alone.exploitability})


def _named(strategy: Strategy) -> Evidence:
    """The strategy that a finding is about: in full, and by what differs from its defaults."""
    return {"strategy": strategy.spelled, "name": strategy.in_short}


def _reply_evidence(response: BestReply) -> Evidence:
    return {"reply": _cited(response.reply.strategy), "gain": response.gain}


def _cited(strategy: Strategy) -> str:
    """A strategy as evidence names it. A policy that the audit trained has no file, only a name."""
    return strategy.name if strategy.data else strategy.spelled


def _scores(evaluator: Evaluator, estimate: Estimate) -> str:
    """A value of the objective as a phrase, such as `wins 25% (24% to 26%) of games`."""
    metric = evaluator.setup.objective
    if not metric.is_rate:
        return f"nets {_formatted(estimate, sign='+')} chips a game"
    return f"{'loses' if metric.less_is_better else 'wins'} {_formatted(estimate, '%')} of games"


def _gain(evaluator: Evaluator, gain: Estimate) -> str:
    """A difference in the objective as a phrase, with its unit."""
    metric = evaluator.setup.objective
    if metric.is_rate:
        return f"{_formatted(gain, scale=100)} points of {metric.label.lower()}"
    return f"{_formatted(gain)} chips a game"


def _formatted(estimate: Estimate, unit: str = "", sign: str = "", scale: int = 1) -> str:
    """A value and its interval as text, in as many decimals as the interval warrants."""
    scale = 100 if unit == "%" else scale
    value, low, high = (scale * (x or 0) for x in (estimate.value, estimate.low, estimate.high))
    decimals = min(3, max(0, 1 - math.floor(math.log10(high - low)))) if high > low else 1
    texts = [f"{x:{sign}z,.{decimals}f}{unit}" for x in (value, low, high)]
    return "{} ({} to {})".format(*texts) if high > low else texts[0]


def _said_of(facts: str, where: str) -> str:
    """Sentences about play at equilibrium, reworded to be about play somewhere else."""
    return facts.replace("at equilibrium", where).replace("At equilibrium", where.capitalize())
