"""The experiments of an audit that rest on learned play, under one set of rules."""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.learning.learner import as_strategy
from analyzer.schema.attacks import Method
from analyzer.schema.audit import GOOD_PLAY_METRICS, has_not_learned
from analyzer.schema.rows import Estimates, SeatRow
from analyzer.stats.estimates import Estimate
from analyzer.strategies.presets import PRESETS
from analyzer.strategies.turn_rules import forces_lies
from analyzer.studies.audit import findings
from analyzer.studies.audit.leader import best_leader
from analyzer.studies.search.attacks import Attacks
from analyzer.studies.search.evaluator import Evaluator
from analyzer.studies.search.population import BestReply
from analyzer.studies.search.selfplay import selfplay_summary
from analyzer.studies.search.training import (
    expert_weights,
    league_training,
    reply_training,
    run_trainings,
    weights_of,
)
from analyzer.studies.sources import is_trained_for

# One player and a pair get the same attacks, so that what each gains can be compared.
_METHODS: tuple[Method, ...] = ("from_nothing", "from_target")


class LearnedPlay:
    """Runs an audit's experiments with a learned policy standing for good play.

    Its findings count only once it has run to the end.
    """

    def __init__(
        self, evaluator: Evaluator, random: Strategy, worst_unfinished: tuple[Strategy, Estimate]
    ) -> None:
        """`worst_unfinished` is the strategy that leaves most games unfinished, and its rate."""
        self._evaluator, self._random, self._worst_unfinished = evaluator, random, worst_unfinished
        self.findings: list[findings.Finding] = []
        self.seats: list[SeatRow] = []
        self.summary: Estimates = {}
        self.rough = True

    def run(self, games: float, leaders: Sequence[Strategy], known: Sequence[Strategy]) -> None:
        """`leaders` were found in the search for a sure win, and `known` in that for a mixture."""
        evaluator, metric = self._evaluator, self._evaluator.setup.objective
        spent = evaluator.budget.spent
        policy = self._strong_player(0.35 * games)
        rest, field = games - (evaluator.budget.spent - spent), Mix.of(policy)
        table, self.seats = selfplay_summary(evaluator, field, min(0.04 * rest, 200_000))
        attacks = self._attack(field, 1, 0.35 * rest)
        alone = attacks.found
        payoff = alone.payoff[metric]

        leaders = [*leaders, policy, *attacks.strategies]
        leader = best_leader(evaluator, leaders, policy, 0.02 * rest)
        best_known = evaluator.successive_halving(known, field, 0.015 * rest)[:1]
        [simple] = evaluator.trials(best_known, field, 0.005 * rest)

        truthful = self._never_lying(policy, 0.15 * rest)
        [honest] = evaluator.trials([truthful], field, min(0.02 * rest, 100_000))
        cost = evaluator.gain(payoff, honest.estimate)
        skill = self._skill(policy, self._random, min(0.01 * rest, 50_000))
        novice = policy.changed(PRESETS["novice"][1], "novice")
        over_novice = self._skill(policy, novice, min(0.01 * rest, 50_000))

        self.findings = [
            *findings.leader_stopped(leader, len(leaders), policy),
            *findings.none_dominates(evaluator, simple, len(known), payoff),
            findings.seats(evaluator, self.seats),
            findings.bluffing(evaluator, table, honest.strategy, cost),
            findings.skill_over_novice(evaluator, skill, over_novice),
            findings.length(table),
            findings.unfinished(table, *self._worst_unfinished),
            findings.learned_play(evaluator, alone, policy.name),
        ]
        self.summary = {"first_seat": self.seats[0][metric], "honesty_cost": cost}
        self.summary |= {"skill": skill.gain, "skill_over_novice": over_novice.gain}
        self.summary |= {one.name: table[one] for one in GOOD_PLAY_METRICS}
        self.summary |= {"learned_exploitability": alone.exploitability}
        self.summary |= {"collusion": Estimate(None)}
        if evaluator.setup.rules.players > 2:
            pair = self._attack(field, 2, 0.35 * rest).found
            self.findings.insert(-1, findings.collusion(evaluator, pair, alone))
            self.summary["collusion"] = pair.exploitability
        self.rough = has_not_learned(alone.exploitability, cost, evaluator.tolerance, games)

    def _strong_player(self, games: float) -> Strategy:
        """The expert, trained further if these rules or this objective are new to it."""
        setup = self._evaluator.setup
        expert = expert_weights(setup)
        if is_trained_for(expert, setup.rules) and expert.about.objective == setup.objective.name:
            return as_strategy(expert)
        league = league_training(setup, expert, games)
        run_trainings(self._evaluator, [league], lambda: "Training a strong player for these rules")
        return league.policy("a policy trained on from expert")

    def _skill(self, policy: Strategy, weak: Strategy, games: float) -> BestReply:
        """How much better `policy` does at a table of `weak` players than one of them does."""
        evaluator, table = self._evaluator, Mix.of(weak)
        [skilled], [unskilled] = (evaluator.trials([one], table, games) for one in (policy, weak))
        gain = evaluator.gain(skilled.estimate, unskilled.estimate)
        return BestReply(table, [policy], skilled, unskilled.estimate, gain, 0)

    def _attack(self, table: Mix, team: int, games: float) -> Attacks:
        """Train attacks on `table` by a team of this many players."""
        evaluator = replace(self._evaluator, setup=replace(self._evaluator.setup, team=team))
        attacks = Attacks(evaluator, table, _METHODS)
        attacks.run(games)
        return attacks

    def _never_lying(self, policy: Strategy, games: float) -> Strategy:
        """Train a reply to `policy` that tells the truth whenever the rules let it."""
        setup = self._evaluator.setup
        start = weights_of(policy, setup)
        reply = reply_training(setup, Mix.of(policy), start, games, "honest", "truthful")
        run_trainings(self._evaluator, [reply], lambda: "Training an honest player")
        how = "to lie only when forced" if forces_lies(setup.rules) else "never to lie"
        return reply.policy(f"a policy trained {how}")
