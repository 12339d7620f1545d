"""The experiments of an audit that rest on learned play, under one set of rules."""

from dataclasses import replace

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.learning.learner import as_strategy
from analyzer.schema.attacks import Exploitation, Method
from analyzer.schema.audit import OF_TABLE, has_not_learned
from analyzer.schema.rows import Estimates, SeatRow
from analyzer.stats.estimates import Estimate
from analyzer.strategies.families.policy.weights import expert_for
from analyzer.studies.audit import readings
from analyzer.studies.search.arena import Arena
from analyzer.studies.search.attacks import Attacks
from analyzer.studies.search.coaching import coach, league_for, reply_to, weights_of
from analyzer.studies.search.population import Verdict
from analyzer.studies.search.selfplay import habits
from analyzer.studies.sources import is_trained_for

# One player and a pair get the same attacks, so that what each gains can be compared.
_METHODS: tuple[Method, ...] = ("from_nothing", "from_target")


class LearnedPlay:
    """Its findings count only once it has run to the end."""

    def __init__(self, arena: Arena, novice: Strategy, stalls: tuple[Strategy, Estimate]) -> None:
        """`stalls` is the strategy whose own games most often go unfinished, and how often."""
        self._arena, self._novice, self._stalls = arena, novice, stalls
        self.readings: list[readings.Reading] = []
        self.seats: list[SeatRow] = []
        self.summary: Estimates = {}
        self.rough = True

    def run(self, games: float) -> None:
        arena, metric = self._arena, self._arena.setup.objective
        spent = arena.budget.spent
        policy = self._strong_player(0.35 * games)
        rest, table_of_it = games - (arena.budget.spent - spent), Mix.of(policy)
        table, self.seats = habits(arena, table_of_it, min(0.04 * rest, 200_000))
        alone = self._attacked(table_of_it, 1, 0.36 * rest)
        payoff = alone.payoff[metric]

        truthful = self._never_lying(policy, 0.17 * rest)
        [honest] = arena.trials([truthful], table_of_it, min(0.02 * rest, 100_000))
        cost = arena.gain(payoff, honest.estimate)
        [able] = arena.trials([policy], Mix.of(self._novice), min(0.01 * rest, 50_000))
        [naive] = arena.trials([self._novice], Mix.of(self._novice), min(0.01 * rest, 50_000))
        gain = arena.gain(able.estimate, naive.estimate)
        skill = Verdict(Mix.of(self._novice), [policy], able, naive.estimate, gain, 0)

        self.readings = [
            readings.seats(arena, self.seats),
            readings.bluffing(arena, table, honest.strategy, cost),
            readings.skill(arena, skill, "a learned player"),
            readings.length(table),
            readings.unfinished(table, *self._stalls),
            readings.learned_play(arena, alone, policy.name),
        ]
        self.summary = {"first_seat": self.seats[0][metric], "honesty_cost": cost, "skill": gain}
        self.summary |= {one.name: table[one] for one in OF_TABLE}
        self.summary |= {"learned_exploitability": alone.exploitability}
        self.summary |= {"collusion": Estimate(None)}
        if arena.setup.rules.players > 2:
            pair = self._attacked(table_of_it, 2, 0.36 * rest)
            self.readings.insert(-1, readings.collusion(arena, pair, alone))
            self.summary["collusion"] = pair.exploitability
        self.rough = has_not_learned(alone.exploitability, cost, arena.tolerance, games)

    def _strong_player(self, games: float) -> Strategy:
        """The expert, trained on if these rules or this objective are new to it."""
        setup = self._arena.setup
        expert = expert_for(setup.game.items)
        if is_trained_for(expert, setup.rules) and expert.about.objective == setup.objective.name:
            return as_strategy(expert)
        league = league_for(setup, expert, games)
        coach(self._arena, [league], lambda: "Training a strong player for these rules")
        return league.policy("a policy trained on from expert")

    def _attacked(self, table: Mix, team: int, games: float) -> Exploitation:
        arena = replace(self._arena, setup=replace(self._arena.setup, team=team))
        attacks = Attacks(arena, table, _METHODS)
        attacks.run(games)
        return attacks.found

    def _never_lying(self, policy: Strategy, games: float) -> Strategy:
        setup = self._arena.setup
        start = weights_of(policy, setup)
        reply = reply_to(setup, Mix.of(policy), start, games, "honest", "truthful")
        coach(self._arena, [reply], lambda: "Training a player who never lies")
        return reply.policy("a policy trained never to lie")
