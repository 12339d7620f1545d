"""The experiments of an audit, under one set of rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.rules import metrics
from analyzer.schema.audit import GOOD_PLAY_METRICS, FindingRow, Kind, has_not_converged
from analyzer.schema.rows import Estimates, MemberRow, Point, SeatRow
from analyzer.stats.estimates import Estimate
from analyzer.strategies.plugins.family import PluginFamily
from analyzer.strategies.turn_rules import forces_lies
from analyzer.studies.audit import findings
from analyzer.studies.audit.leader import LeaderContest, best_leader, contest_lead
from analyzer.studies.audit.learned import LearnedPlay
from analyzer.studies.rows import Score
from analyzer.studies.search.evaluator import Evaluator, Trial
from analyzer.studies.search.population import BestReply, Population, find_best_reply, member_rows
from analyzer.studies.search.selfplay import selfplay_summary, selfplay_table
from analyzer.studies.search.space import Space, spaces_of

# The parameter that, at 0, is expected to stop a family from lying. That it did is checked.
_LYING = "bluff_rate"


class RulesAudit:
    """Runs an audit's experiments under one set of rules.

    Results are kept as they come, so that a stop loses none of them.
    """

    def __init__(self, evaluator: Evaluator, initial: Sequence[Strategy], random: Strategy) -> None:
        self._evaluator, self._initial, self._random = evaluator, initial, random
        self._spaces = spaces_of(initial, evaluator.setup.rules)
        self._contest: LeaderContest | None = None
        self._rival: Trial | None = None
        self._findings: list[findings.Finding] = []
        # The strategy whose self-play most often goes unfinished, and how often.
        self._worst_unfinished = random, Estimate(None)
        self._known: Sequence[Strategy] = initial
        self._learned: LearnedPlay | None = None
        # Whether the equilibrium is too rough to draw conclusions from, as it is until tested.
        self._rough = True
        self.seats: list[SeatRow] = []
        self.mixture: list[MemberRow] = []
        # The figures that stand side by side when rules are varied.
        self.summary: Estimates = {}

    def run(self, games: float, learns: bool) -> None:
        """Run the experiments that search the families. `learns` says if `learn` will follow."""
        evaluator = self._evaluator
        evaluator.say("Searching for a sure win")
        contest = contest_lead(
            evaluator, self._spaces, [*self._initial, self._random], 0.09 * games
        )
        self._contest = contest
        self.summary["leader_win_rate"] = contest.defence.estimate

        population = Population(evaluator, self._initial, self._spaces)
        population.find_equilibrium(0.68 * games)
        mixture, known = population.mixture, population.known
        self.mixture, self._known = member_rows(mixture), known
        evaluator.say("Testing the equilibrium")
        response = population.fresh_best_reply(0.07 * games)
        table, self.seats = selfplay_summary(evaluator, mixture, 0.01 * games)
        self.summary["first_seat"] = self.seats[0][evaluator.setup.objective]
        self._findings.append(findings.seats(evaluator, self.seats))

        alone = find_best_reply(
            evaluator, self._spaces, Mix.of(mixture.strategies[0]), 0.03 * games, known
        )
        self._findings.append(findings.dominance(evaluator, alone))

        honest = self._never_lying(mixture, known, 0.06 * games)
        cost = evaluator.gain(honest.payoff, honest.reply.estimate) if honest else Estimate(None)
        self._findings.append(
            findings.bluffing(evaluator, table, honest.reply.strategy if honest else None, cost)
        )

        skill = find_best_reply(evaluator, self._spaces, Mix.of(self._random), 0.03 * games, known)
        self._findings += [findings.skill(evaluator, skill), findings.length(table)]
        self._worst_unfinished = self._most_unfinished(known, 0.01 * games)
        self._findings.append(findings.unfinished(table, *self._worst_unfinished))
        self._findings.append(findings.equilibrium(evaluator, response, learns))

        self.summary |= {"honesty_cost": cost, "skill": skill.gain}
        self.summary |= {metric.name: table[metric] for metric in GOOD_PLAY_METRICS}
        self.summary["exploitability"] = response.gain
        self._rough = has_not_converged(response.gain, cost, evaluator.tolerance, games)

    def learn(self, games: float) -> None:
        """Repeat the experiments on good play with a learned policy, whose findings then win."""
        learned = LearnedPlay(self._evaluator, self._random, self._worst_unfinished)
        learned.run(games, self._contest.leaders if self._contest else (), self._known)
        self._learned, self.seats = learned, learned.seats
        self.summary |= learned.summary

    def check_defence(self, games: float) -> None:
        """Test whether the defence that stopped one leader stops the other leaders too."""
        if (contest := self._contest) and not contest.won_all:
            defence = contest.defence.strategy
            self._rival = best_leader(self._evaluator, contest.leaders, defence, games)

    def finding_rows(self, point: Point) -> list[FindingRow]:
        """The findings so far, in the order of `Kind`. `point` names these rules."""
        first = [findings.leader(self._contest, self._rival)] if self._contest else []
        rows = {one.kind: one.row(point, self._rough) for one in (*first, *self._findings)}
        if learned := self._learned:
            found = {r.kind: r.among_learned().row(point, learned.rough) for r in learned.findings}
            if "leader_held" in found:
                rows.pop("forced_win", None)
            # A table of one strategy may be unbeatable, even if that strategy does badly elsewhere.
            if rows["dominance"].flagged:
                found.pop("dominance", None)
            rows |= found
        return sorted(rows.values(), key=lambda row: get_args(Kind).index(row.kind))

    def _never_lying(
        self, mixture: Mix, known: Sequence[Strategy], games: float
    ) -> BestReply | None:
        """The best reply to `mixture` that never lies by choice, if the families have one."""
        evaluator = self._evaluator
        lying = [s.base for s in self._spaces if _LYING in s.base.values]
        # A count of lies cannot tell forced ones from others, so a plugin cannot be checked.
        if is_forced := forces_lies(evaluator.setup.rules):
            lying = [base for base in lying if not issubclass(base.family, PluginFamily)]
        bases = [replace(s.changed({_LYING: 0.0}), given=frozenset([_LYING])) for s in lying]
        if not bases:
            return None
        spaces = [Space(base, evaluator.setup.rules) for base in bases]
        families = {base.family for base in bases}
        known_honest = [s.changed({_LYING: 0.0}) for s in known if s.family in families]
        response = find_best_reply(evaluator, spaces, mixture, 0.97 * games, known_honest)
        if is_forced:
            return response
        table, _ = selfplay_summary(evaluator, Mix.of(response.reply.strategy), 0.02 * games)
        return None if table[metrics.LIES].value else response

    def _most_unfinished(
        self, known: Sequence[Strategy], games: float
    ) -> tuple[Strategy, Estimate]:
        """The strategy whose self-play most often goes unfinished, and that rate on fresh games."""
        evaluator, metric = self._evaluator, metrics.UNFINISHED_RATE

        def rates(strategies: Sequence[Strategy], games: float) -> list[Estimate]:
            each = evaluator.games_each(games, len(strategies))
            jobs = [Score(selfplay_table(evaluator.setup, Mix.of(s)), each) for s in strategies]
            totals = evaluator.budget.play(jobs)
            return [job.estimate(one, metric) for job, one in zip(jobs, totals, strict=True)]

        # Games that never end are slow to play, so these are kept few.
        games = min(games, 100_000)
        screened = zip(known, rates(known, games / 2), strict=True)
        worst = max(screened, key=lambda pair: pair[1].value or 0)[0]
        return worst, rates([worst], games / 2)[0]
