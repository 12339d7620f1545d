"""Hardens a trained policy, in rounds of attack and defence. docs/methods.md gives the reasons.

The rounds are those of policy-space response oracles (Lanctot et al., 2017).
"""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Mix, Table
from analyzer.learning.hyperparameters import tuned
from analyzer.learning.learner import (
    Schedule,
    as_attacker,
    as_defender,
    as_strategy,
    derived_seed,
    unbound,
)
from analyzer.learning.matchmaking import (
    BATCH,
    TEAM_SPIRIT,
    Matchmaker,
    one_among,
    usual_matchmaking,
)
from analyzer.learning.reply import Reply
from analyzer.learning.rule_sets import RuleSets
from analyzer.learning.stage import Stage
from analyzer.learning.training import Plan, Training
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.weights import Weights

STAGES_A_ROUND, _STAGES_AN_ATTACK = 4, 3
# The shares of the games that train attackers and that measure the pool. The policy has the rest.
_ATTACKING, _MEASURING = 0.56, 0.05
# With larger steps, the policy turns the tables on each attacker, and lies open to the next.
_DEFENCE = Schedule(
    2.5e-4,
    first_entropy_bonus=0.004,
    last_entropy_bonus=0.003,
    last_rate_share=0.12,
    team_spirit=TEAM_SPIRIT,
    kl_penalty=0.07,
    gae_lambda=0.85,
    weight_decay=0.1,
)
_DICE_DEFENCE = replace(_DEFENCE, first_entropy_bonus=0.05, last_entropy_bonus=0.03, kl_penalty=0.2)
_FORCED_LIES_DEFENCE = replace(_DEFENCE, first_entropy_bonus=0.03, last_entropy_bonus=0.015)
# The round's attacker goes on learning while the policy defends itself.
_PRESSING = Schedule(1e-3, 0.004, 0.004, last_rate_share=1, first_win_bonus=0.3, last_win_bonus=0.3)
# After each stage, the reference moves this share of the way to the policy.
_REFERENCE_RATE = 0.05
_MOST_IN_POOL, _MOST_POOLED_GAMES = 24, 120
# In buy-ins or fair shares: an attacker that gains this much less than the best gets no games, and
# self-play has the weight of one that gains the second figure.
_PRIORITY_RANGE, _SELF_PLAY_GAIN = 0.2, 0.05


class Rounds(Training):
    """Trains a policy against a growing pool of attackers, most of all those that still beat it.

    In each round, the caller trains `next_attack` to its end and hands it to `admit`. Then, for
    each of `STAGES_A_ROUND` stages, it tells `weigh` what the `pool` gains, and plays the stage.
    """

    def __init__(
        self, start: Weights, plan: Plan, rounds: int, attackers: Sequence[Weights] = ()
    ) -> None:
        """Begin from the trained policy `start`, with any `attackers` in the pool."""
        has, stages = start.game.has, rounds * STAGES_A_ROUND
        usual = (
            _DEFENCE if has.stakes else _FORCED_LIES_DEFENCE if has.forced_lies else _DICE_DEFENCE
        )
        schedule, batch = tuned(usual, BATCH, plan.hyperparameters)
        learner = replace(as_defender(start, schedule, stages), reference=start.values)
        own_games = int((1 - _ATTACKING - _MEASURING) * plan.budget)
        super().__init__(learner, replace(plan, budget=own_games), batch)
        self.rounds, self.pool = rounds, [as_strategy(one) for one in attackers]
        # The games in which the whole pool is measured, each time.
        self.measuring_games = int(_MEASURING * plan.budget / stages)
        self._attack_games = int(_ATTACKING * plan.budget / rounds)
        self._matchmaker = Matchmaker(plan.seed, batch)
        self._gains = [0.0] * len(self.pool)

    @property
    def round(self) -> int:
        """How many rounds are finished."""
        return self.learner.stage // STAGES_A_ROUND

    @property
    def listed_rules(self) -> Sequence[Rules]:
        """The sets of rules under which the attackers are trained and measured."""
        return self._rule_sets.listed

    def next_attack(self) -> Reply:
        """Return the training of a reply to the policy as it stands.

        Every second one goes on from the best in the pool, so that some attacks grow long.
        """
        policy, seed = self.policy(), derived_seed(self._seed, "attack", self.round)
        start = self.pool[self._gains.index(max(self._gains))] if self.round % 2 else policy

        def seat(attacker: Strategy, rules: Rules) -> Table:
            return one_among(rules, Mix.of(attacker), Mix.of(policy), seed)

        alike = {"optimizer": self.learner.schedule.optimizer}
        plan = Plan(RuleSets(self.listed_rules), self.objective, seed, self._attack_games, alike)
        return Reply(unbound(start, "wide"), True, seat, plan, _STAGES_AN_ATTACK)

    def admit(self, attack: Reply) -> None:
        """Add a finished attack to the pool, in place of the weakest if that is full."""
        while len(self.pool) >= _MOST_IN_POOL:
            weakest = self._gains.index(min(self._gains))
            del self.pool[weakest], self._gains[weakest]
        self.pool.append(attack.policy())
        pressing = replace(_PRESSING, optimizer=self.learner.schedule.optimizer)
        self._attacker = as_attacker(self.pool[-1], pressing, STAGES_A_ROUND, "wide")
        self._earlier_games += attack.games

    def pool_tables(self, rules: Rules) -> list[Table]:
        """Return a table for each of the `pool`, at which it is player 0 among the policy."""
        policy, seed = Mix.of(self.policy()), derived_seed(self._seed, "pool")
        return [one_among(rules, Mix.of(one), policy, seed) for one in self.pool]

    def weigh(self, gains: Sequence[float]) -> None:
        """Take what each of the `pool` now gains from the policy, in buy-ins or fair shares."""
        self._gains = list(gains)

    def next_stage(self, threads: int) -> Stage:
        *weights, self_play = priorities([*self._gains, _SELF_PLAY_GAIN])
        pooled = int(_MOST_POOLED_GAMES * sum(weights) / (sum(weights) + self_play))
        drawn = {place: weight for place, weight in enumerate(weights) if weight}
        pool = Mix(tuple(self.pool[place] for place in drawn), tuple(drawn.values()))
        games = usual_matchmaking(self.listed_rules[0].game.has)._replace(with_pooled=pooled)

        def tables(rules: Rules) -> list[tuple[Table, int]]:
            attackers, frozen = [self._attacker], pool if pooled else None
            return self._matchmaker.tables(rules, games, self.learner, attackers, frozen)

        return self._stage(tables, [self.learner, self._attacker], threads)

    def finish(self, stage: Stage, totals: Totals) -> None:
        learner, self._attacker = stage.learners_after(totals)
        assert learner.reference is not None
        reference = learner.reference + (learner.adam.weights - learner.reference) * _REFERENCE_RATE
        self.learner = replace(learner, reference=reference)
        scores = {"learner": stage.score(totals, 0), "attacker": stage.score(totals, 1)}
        self._record(scores, totals)


def priorities(gains: Sequence[float]) -> list[float]:
    """Return a weight for each gain: 1 for the largest, falling to 0 at `_PRIORITY_RANGE` below it.

    It is a cube and no exponential, which systems round differently.
    """
    nearness = (max(0.0, 1 - (max(gains) - gain) / _PRIORITY_RANGE) for gain in gains)
    return [near * near * near for near in nearness]
