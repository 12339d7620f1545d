"""Training for play that is hard to exploit. docs/methods.md gives the reasons."""

import random
from dataclasses import replace
from typing import NamedTuple

from msgspec.structs import replace as amended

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
from analyzer.strategies.families.policy.moves import Repertoire
from analyzer.strategies.families.policy.weights import Weights
from analyzer.strategies.families.threshold import Threshold

BATCH = 384
STAGES = 40
_FROM_NOTHING = Schedule(rate=1e-3, first_bonus=0.02, last_bonus=0.004)
_GOING_ON = Schedule(rate=6e-4, first_bonus=0.008, last_bonus=0.004)
# Attackers take larger steps than the policy, so that it always faces a reply to how it plays now.
_RIVAL = Schedule(1.5e-3, 0.01, 0.004, last_rate=0.5, first_prize=0.8, last_prize=0.3)
_NEWCOMER = Schedule(2.5e-3, 0.02, 0.003, last_rate=0.3, first_prize=1.0, last_prize=0.1)
# In stages: before a policy that starts from nothing has attackers, and the life of a newcomer.
_OPENING, _SPELL = 2, 4
_STRANGERS = 64


class _Plan(NamedTuple):
    """The games of one update. In those that are left, the policy has every seat."""

    # It sits among random `threshold` players, or among ones who seldom lie.
    visiting: int
    among_honest: int
    # Its table has one such player, each of the attackers, or one from the pool.
    visited: int
    attacked: int
    pooled: int
    solidarity: float


# Without stakes, a league settles into challenging most plays, which is ruinous at an honest table.
_WITH_STAKES, _WITHOUT_STAKES = _Plan(24, 0, 16, 96, 56, 0.8), _Plan(24, 144, 16, 64, 40, 1.0)


class League(Training):
    def __init__(
        self, start: Weights, trained: bool, rules: Rules, objective: Metric, seed: int, budget: int
    ) -> None:
        self._plan = _WITH_STAKES if rules.game.has.stakes else _WITHOUT_STAKES
        schedule = replace(
            _GOING_ON if trained else _FROM_NOTHING, solidarity=self._plan.solidarity
        )
        learner = Learner.starting(start.about, start.values, schedule, STAGES)
        super().__init__(learner, objective, budget, BATCH)
        self._rules, self._seed = rules, seed
        self._opening = 0 if trained else _OPENING
        self._attackers: list[Learner] = []
        self._pool: list[Strategy] = []
        self._draws = random.Random(derived_seed(seed, "league"))

    def next_stage(self, threads: int) -> Stage:
        own = Mix.of(self.learner.seated)
        if self.learner.stage >= self._opening:
            self._renew_attackers()
        games = self._plan
        strangers = Mix.of(*(self._any_threshold() for _ in range(_STRANGERS)))
        shares = [(self._table(own, strangers), games.visiting)]
        shares += [(self._table(Mix.of(a.seated), own), games.attacked) for a in self._attackers]
        shares += [(self._table(strangers, own), games.visited)]
        if self._pool:
            shares += [(self._table(Mix.of(*self._pool), own), games.pooled)]
        if games.among_honest:
            honest = Mix.of(*(self._fairly_honest() for _ in range(_STRANGERS)))
            shares += [(self._table(own, honest), games.among_honest)]
        shares += [(self._table(own, own), BATCH - sum(count for _, count in shares))]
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
        """The rival stays to the end, and a newcomer for a spell. Both then add to the pool."""
        if not self._attackers:
            rival = _attacker(self.policy(), _RIVAL, STAGES - self.learner.stage, "wide")
            self._attackers = [rival, _attacker(self.policy(), _NEWCOMER, _SPELL, "usual")]
        rival, newcomer = self._attackers
        if newcomer.stage == _SPELL:
            self._pool += [rival.frozen(), newcomer.frozen()]
            # Every third newcomer takes up an earlier attacker's style.
            revives = len(self._pool) % 6 == 0
            start = self._pool[self._below(len(self._pool))] if revives else self.policy()
            moves: Repertoire = "wide" if self._below(2) else "usual"
            self._attackers[1] = _attacker(start, _NEWCOMER, _SPELL, moves)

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
        return _threshold(values)

    def _fairly_honest(self) -> Strategy:
        """Most are just the preset `honest`, which leaves the least to gain."""
        lying, doubt = 0.3 * self._any_rate(), 0.15 + 0.85 * self._any_rate()
        if self._below(4):
            return _threshold({"bluff_rate": 0.0})
        return _threshold({"bluff_rate": lying * self._below(2), "challenge_threshold": doubt})

    def _any_rate(self) -> float:
        """Often 0 or 1, as the players that people write are."""
        return min(max(1.5 * self._draws.random() - 0.25, 0.0), 1.0)

    def _below(self, count: int) -> int:
        # Python promises the same draws in every version only for `random`.
        return int(self._draws.random() * count)


def _threshold(values: dict[str, OptionValue]) -> Strategy:
    return Strategy(Threshold.name, Threshold, {**defaults_of(Threshold), **values})


def _attacker(start: Strategy, schedule: Schedule, stages: int, moves: Repertoire) -> Learner:
    assert isinstance(start.data, Weights)
    about = amended(start.data.about, moves=moves)
    return Learner.starting(about, start.data.values, schedule, stages)
