"""Training for play that is hard to exploit. docs/learning.md gives the reasons."""

import random
from dataclasses import dataclass

from msgspec.structs import replace

from analyzer.engine.family import Strategy, defaults_of
from analyzer.engine.play import Totals
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.learning.learner import Learner, Schedule, derived_seed
from analyzer.learning.stage import Stage
from analyzer.learning.training import Lesson, Training
from analyzer.rules.metrics import Metric
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.weights import Weights
from analyzer.strategies.families.threshold import Threshold

BATCH = 384
STAGES = 40


@dataclass(frozen=True)
class Plan:
    hero: Schedule = Schedule(rate=2e-3, first_bonus=0.02, last_bonus=0.003)
    attacker: Schedule = Schedule(rate=1.2e-3, first_bonus=0.006, last_bonus=0.002, last_rate=0.5)
    rival: Schedule = Schedule(rate=1.2e-3, first_bonus=0.006, last_bonus=0.002, last_rate=0.5)
    # The first stages, in which a policy that starts from nothing has no attackers yet.
    opening: int = 3
    # The stages that an attacker trains for, before it joins the pool.
    spell: int = 4
    # Games of an update: at a table of its own, with each attacker, with one from the pool, with
    # a random `threshold` player, and alone among such players.
    own: int = 64
    attacked: int = 96
    pooled: int = 64
    visited: int = 32
    visiting: int = 32


class League(Training):
    def __init__(
        self,
        start: Weights,
        trained: bool,
        rules: Rules,
        objective: Metric,
        seed: int,
        budget: int,
        plan: Plan = Plan(),
    ) -> None:
        learner = Learner.starting(start.about, start.values, plan.hero, STAGES)
        super().__init__(learner, objective, budget, BATCH)
        self._rules, self._seed, self._plan = rules, seed, plan
        self._opening = 0 if trained else plan.opening
        self._attackers: list[Learner] = []
        self._pool: list[Strategy] = []
        self._draws = random.Random(derived_seed(seed, "league"))

    def next_stage(self, threads: int) -> Stage:
        plan, hero = self._plan, Mix.of(self.learner.seated)
        if self.learner.stage >= self._opening:
            self._renew_attackers()
        strangers = Mix.of(*(self._any_threshold() for _ in range(64)))
        shares = [(self._table(hero, strangers), plan.visiting)]
        shares += [(self._table(Mix.of(a.seated), hero), plan.attacked) for a in self._attackers]
        shares += [(self._table(strangers, hero), plan.visited)]
        if self._pool:
            shares += [(self._table(Mix.of(*self._pool), hero), plan.pooled)]
        shares += [(self._table(hero, hero), BATCH - sum(games for _, games in shares))]
        return self._stage(shares, [self.learner, *self._attackers], shares[0][0], threads)

    def finish(self, stage: Stage, totals: Totals) -> None:
        self.learner, *self._attackers = stage.trained(totals)
        scores = {"learner": stage.sums(totals, 0)}
        attacks = [stage.sums(totals, 1 + place) for place in range(len(self._attackers))]
        if attacks:
            scores["attacker"] = max(attacks, key=lambda sums: self.objective.merit(sums.mean))
        self.lessons.append(Lesson(self.games, scores))

    def _table(self, one: Mix, others: Mix) -> Table:
        players = (one, *[others] * (self._rules.players - 1))
        return Table(self._rules, players, derived_seed(self._seed, "games"), Seating.ROTATED)

    def _renew_attackers(self) -> None:
        """The rival stays to the end. The other starts anew after each spell."""
        plan, stage = self._plan, self.learner.stage
        if not self._attackers:
            rival = self._attacker(self.policy(), plan.rival, STAGES - stage)
            self._attackers = [rival, self._attacker(self.policy(), plan.attacker, plan.spell)]
        rival, newcomer = self._attackers
        if newcomer.stage == newcomer.stages:
            self._pool += [rival.frozen(), newcomer.frozen()]
            from_pool = len(self._pool) % 6 == 4
            start = self._pool[self._below(len(self._pool))] if from_pool else self.policy()
            self._attackers[1] = self._attacker(start, plan.attacker, plan.spell, self._below(2))

    def _attacker(self, start: Strategy, schedule: Schedule, stages: int, wide: int = 1) -> Learner:
        assert isinstance(start.data, Weights)
        about = replace(start.data.about, moves="wide" if wide else "usual")
        return Learner.starting(about, start.data.values, schedule, stages)

    def _any_threshold(self) -> Strategy:
        values: dict[str, OptionValue] = {
            "bluff_rate": self._any_rate(),
            "bluff_size": 1 + self._below(2) * self._below(4),
            "disguise": self._below(4) == 0,
            "hold_back": self._below(2) * self._any_rate(),
            "challenge_threshold": 1 - 0.9 * self._any_rate(),
            "endgame_threshold": self._any_rate(),
            "challenge_rate": self._below(2) * self._draws.random() / 2,
            "force_rate": self._any_rate(),
            "caution": self._any_rate(),
        }
        if self._rules.game.has.stakes:
            least, buy_in = self._rules["min_stake"], self._rules["buy_in"]
            most = min(self._rules["max_stake"] or buy_in, buy_in)
            for name in ("stake", "bluff_stake"):
                values[name] = least + round((most - least) * self._any_rate())
        return Strategy(Threshold.name, Threshold, {**defaults_of(Threshold), **values})

    def _any_rate(self) -> float:
        """Often 0 or 1, as the players that people write are."""
        return min(max(1.5 * self._draws.random() - 0.25, 0.0), 1.0)

    def _below(self, count: int) -> int:
        # Python promises the same draws in every version only for `random`.
        return int(self._draws.random() * count)
