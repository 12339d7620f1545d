"""The experiments of an audit, under one set of rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.rules import metrics
from analyzer.schema.audit import OF_TABLE, FindingRow, Kind, has_not_converged
from analyzer.schema.rows import Estimates, MemberRow, Point, SeatRow
from analyzer.stats.estimates import Estimate
from analyzer.studies.audit import readings
from analyzer.studies.audit.leader import Duel, best_rival, duel
from analyzer.studies.audit.learned import LearnedPlay
from analyzer.studies.rows import Score
from analyzer.studies.search.arena import Arena, Trial
from analyzer.studies.search.population import Population, Verdict, challenge, member_rows
from analyzer.studies.search.selfplay import habits, table_of
from analyzer.studies.search.space import Space, spaces_of

# The parameter that, at 0, is expected to stop a family from lying. That it did is checked.
_LYING = "bluff_rate"


class Inspection:
    """What is found is added as it comes, so that a stop keeps it."""

    def __init__(self, arena: Arena, founders: Sequence[Strategy], novice: Strategy) -> None:
        self._arena, self._founders, self._novice = arena, founders, novice
        self._spaces = spaces_of(founders, arena.setup.rules)
        self._duel: Duel | None = None
        self._rival: Trial | None = None
        self._readings: list[readings.Reading] = []
        self._stalls = novice, Estimate(None)
        self._learned: LearnedPlay | None = None
        # Until it has been tested, an equilibrium counts as rough.
        self._rough = True
        self.seats: list[SeatRow] = []
        self.mixture: list[MemberRow] = []
        # The figures that stand side by side when rules are varied.
        self.summary: Estimates = {}

    def run(self, games: float, learns: bool) -> None:
        arena = self._arena
        arena.say("Searching for a sure win")
        fought = duel(arena, self._spaces, [*self._founders, self._novice], 0.09 * games)
        self._duel = fought
        self.summary["leader_win_rate"] = fought.defence.estimate

        population = Population(arena, self._founders, self._spaces)
        population.settle(0.68 * games)
        mixture, known = population.mixture, population.known
        self.mixture = member_rows(mixture)
        arena.say("Testing the equilibrium")
        verdict = population.judge(0.07 * games)
        table, self.seats = habits(arena, mixture, 0.01 * games)
        self.summary["first_seat"] = self.seats[0][arena.setup.objective]
        self._readings.append(readings.seats(arena, self.seats))

        alone = challenge(arena, self._spaces, Mix.of(mixture.strategies[0]), 0.03 * games, known)
        self._readings.append(readings.dominance(arena, alone))

        honest = self._never_lying(mixture, known, 0.06 * games)
        cost = arena.gain(honest.payoff, honest.reply.estimate) if honest else Estimate(None)
        self._readings.append(
            readings.bluffing(arena, table, honest.reply.strategy if honest else None, cost)
        )

        skill = challenge(arena, self._spaces, Mix.of(self._novice), 0.03 * games, known)
        self._readings += [readings.skill(arena, skill), readings.length(table)]
        self._stalls = self._stalling(known, 0.01 * games)
        self._readings.append(readings.unfinished(table, *self._stalls))
        self._readings.append(readings.equilibrium(arena, verdict, learns))

        self.summary |= {"honesty_cost": cost, "skill": skill.gain}
        self.summary |= {metric.name: table[metric] for metric in OF_TABLE}
        self.summary["exploitability"] = verdict.gain
        self._rough = has_not_converged(verdict.gain, cost, arena.tolerance, games)

    def learn(self, games: float) -> None:
        """From now on, what it says of good play is about a learned policy."""
        learned = LearnedPlay(self._arena, self._novice, self._stalls)
        learned.run(games)
        self._learned, self.seats = learned, learned.seats
        self.summary |= learned.summary

    def check_defence(self, games: float) -> None:
        """Whether the defence that held one leader down holds the others too."""
        if self._duel and not self._duel.won_all:
            self._rival = best_rival(self._arena, self._duel, games)

    def findings(self, point: Point) -> list[FindingRow]:
        first = [readings.leader(self._duel, self._rival)] if self._duel else []
        rows = {one.kind: one.row(point, self._rough) for one in (*first, *self._readings)}
        if learned := self._learned:
            rows |= {r.kind: r.among_learned().row(point, learned.rough) for r in learned.readings}
        return sorted(rows.values(), key=lambda row: get_args(Kind).index(row.kind))

    def _never_lying(self, mixture: Mix, known: Sequence[Strategy], games: float) -> Verdict | None:
        """The best reply that never lies, if the families have such members."""
        arena = self._arena
        lying = (s.base for s in self._spaces if _LYING in s.base.values)
        bases = [replace(s.changed({_LYING: 0.0}), given=frozenset([_LYING])) for s in lying]
        if not bases:
            return None
        spaces = [Space(base, arena.setup.rules) for base in bases]
        families = {base.family for base in bases}
        reformed = [s.changed({_LYING: 0.0}) for s in known if s.family in families]
        verdict = challenge(arena, spaces, mixture, 0.97 * games, reformed)
        table, _ = habits(arena, Mix.of(verdict.reply.strategy), 0.02 * games)
        return None if table[metrics.LIES].value else verdict

    def _stalling(self, known: Sequence[Strategy], games: float) -> tuple[Strategy, Estimate]:
        """The strategy whose games among its own kind most often go unfinished."""
        arena, metric = self._arena, metrics.UNFINISHED_RATE

        def rates(strategies: Sequence[Strategy], games: float) -> list[Estimate]:
            each = arena.each(games, len(strategies))
            jobs = [Score(table_of(arena.setup, Mix.of(s)), each) for s in strategies]
            totals = arena.budget.play(jobs)
            return [job.estimate(one, metric) for job, one in zip(jobs, totals, strict=True)]

        # Games that never end are slow to play, so these are kept few.
        games = min(games, 100_000)
        screened = zip(known, rates(known, games / 2), strict=True)
        worst = max(screened, key=lambda pair: pair[1].value or 0)[0]
        return worst, rates([worst], games / 2)[0]
