"""League training, for play that is hard to exploit. docs/methods.md gives the reasons."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec.structs import replace as amended

from analyzer.engine.family import Strategy, defaults_of
from analyzer.engine.play import Totals
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.learning.hyperparameters import tuned
from analyzer.learning.learner import Learner, Schedule, as_strategy, derived_seed
from analyzer.learning.stage import Stage
from analyzer.learning.training import Plan, Training
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.moves import Repertoire
from analyzer.strategies.families.policy.weights import Weights
from analyzer.strategies.families.threshold import Threshold


class _Schedules(NamedTuple):
    """The policy's schedule if it starts from random weights, and if it has been trained."""

    from_scratch: Schedule
    fine_tuning: Schedule


BATCH = 384
STAGES = 40
_CHIP_SCHEDULES = _Schedules(
    Schedule(
        1e-3, first_entropy_bonus=0.02, last_entropy_bonus=0.004, kl_penalty=0.05, weight_decay=0.2
    ),
    Schedule(
        6e-4, first_entropy_bonus=0.008, last_entropy_bonus=0.004, kl_penalty=0.05, weight_decay=0.2
    ),
)
# Games of dice are short, and a win is worth several buy-ins' reward. With the bonuses above, a
# policy soon stops mixing its moves, and is easily read.
_DICE_SCHEDULES = _Schedules(
    Schedule(
        1e-3, first_entropy_bonus=0.2, last_entropy_bonus=0.05, kl_penalty=0.1, weight_decay=0.2
    ),
    Schedule(
        6e-4, first_entropy_bonus=0.1, last_entropy_bonus=0.05, kl_penalty=0.1, weight_decay=0.2
    ),
)
# With the bonuses for chips, a policy for Cheat challenges too seldom, and is easily exploited.
_FORCED_LIES_SCHEDULES = _Schedules(
    Schedule(
        2e-3, first_entropy_bonus=0.07, last_entropy_bonus=0.03, kl_penalty=0.05, weight_decay=0.2
    ),
    Schedule(
        1.2e-3, first_entropy_bonus=0.06, last_entropy_bonus=0.03, kl_penalty=0.05, weight_decay=0.2
    ),
)
# A longer run than this has less decay in each step, so that it has as much in all.
_FULL_DECAY_GAMES = 5_000_000
# Attackers take larger steps than the policy, so that it always faces a reply to how it plays now.
_LASTING_ATTACKER = Schedule(
    1.5e-3, 0.01, 0.006, last_rate_share=0.5, first_win_bonus=1.2, last_win_bonus=0.8
)
_FRESH_ATTACKER = Schedule(
    2.5e-3, 0.02, 0.003, last_rate_share=0.3, first_win_bonus=1.0, last_win_bonus=0.1
)
# A policy that starts from scratch has no attackers for this long.
_WARM_UP_STAGES = 2
_FRESH_ATTACKER_STAGES = 4
_THRESHOLDS_A_STAGE = 64


class _Matchmaking(NamedTuple):
    """How many games of a usual update each kind of table gets. The rest are self-play."""

    # The policy has one seat, among random `threshold` players, or among ones who seldom lie.
    among_thresholds: int
    among_honest: int
    # The policy has all seats but one, which goes to a random `threshold` player, to an attacker
    # (this many games for each), or to a member of the pool.
    with_threshold: int
    with_attacker: int
    with_pooled: int
    team_spirit: float


_WITH_STAKES = _Matchmaking(16, 0, 8, 80, 48, team_spirit=0.5)
# Without stakes, a league settles into challenging most plays, which is ruinous at an honest table.
_WITHOUT_STAKES = _Matchmaking(16, 128, 8, 72, 32, team_spirit=0.5)
# Where the rules force lies, few tables can be honest, so more of the games go to the attackers.
_WITH_FORCED_LIES = _Matchmaking(16, 32, 8, 80, 40, team_spirit=0.5)


class League(Training):
    """Trains a policy by self-play, with outsiders at most of its tables.

    The outsiders are two attackers that keep learning against it, a pool of frozen earlier
    attackers, and random `threshold` players. The attackers are like the exploiters of AlphaStar's
    league (Vinyals et al., 2019).
    """

    def __init__(
        self, start: Weights, trained: bool, plan: Plan, attackers: Sequence[Weights] = ()
    ) -> None:
        """Begin from `start`, which is fine-tuned if it is `trained` already.

        Any given `attackers` are in the pool from the start, and the lasting attacker goes on from
        the first of them.
        """
        self._matchmaking, schedules = _WITHOUT_STAKES, _DICE_SCHEDULES
        if start.game.has.stakes:
            self._matchmaking, schedules = _WITH_STAKES, _CHIP_SCHEDULES
        elif start.game.has.forced_lies:
            self._matchmaking, schedules = _WITH_FORCED_LIES, _FORCED_LIES_SCHEDULES
        schedule = schedules.fine_tuning if trained else schedules.from_scratch
        schedule = replace(
            schedule,
            team_spirit=self._matchmaking.team_spirit,
            weight_decay=schedule.weight_decay * min(1.0, _FULL_DECAY_GAMES / max(plan.budget, 1)),
        )
        schedule, batch = tuned(schedule, BATCH, plan.hyperparameters)
        # A policy that has to learn this lets some such lies go, and attackers live on those.
        about = amended(start.about, challenges_proven=start.game.has.deck)
        super().__init__(Learner.starting(about, start.values, schedule, STAGES), plan, batch)
        self._warm_up_stages = 0 if trained else _WARM_UP_STAGES
        self._attackers: list[Learner] = []
        self._given = [as_strategy(one) for one in attackers]
        self._pool: list[Strategy] = []
        self._random = random.Random(derived_seed(plan.seed, "league"))

    def next_stage(self, threads: int) -> Stage:
        if self.learner.stage >= self._warm_up_stages:
            self._renew_attackers()
        return self._stage(self._table_games, [self.learner, *self._attackers], threads)

    def _table_games(self, rules: Rules) -> list[tuple[Table, int]]:
        """Return the tables of one update under these rules, each with its number of games."""
        own, games = Mix.of(self.learner.live), self._matchmaking
        thresholds = Mix.of(*(self._random_threshold(rules) for _ in range(_THRESHOLDS_A_STAGE)))
        # Who is player 0, who has every other seat, and for how many games.
        matches = [(own, thresholds, games.among_thresholds)]
        matches += [(Mix.of(one.live), own, games.with_attacker) for one in self._attackers]
        matches += [(thresholds, own, games.with_threshold)]
        if self._given or self._pool:
            matches += [(Mix.of(*self._given, *self._pool), own, games.with_pooled)]
        if games.among_honest:
            honest = Mix.of(*(self._random_honest() for _ in range(_THRESHOLDS_A_STAGE)))
            matches += [(own, honest, games.among_honest)]
        matches = [(one, others, count * self._batch // BATCH) for one, others, count in matches]
        matches += [(own, own, self._batch - sum(count for *_, count in matches))]
        seed = derived_seed(self._seed, "games")
        return [
            (Table(rules, (one, *[others] * (rules.players - 1)), seed, Seating.ROTATED), count)
            for one, others, count in matches
        ]

    def finish(self, stage: Stage, totals: Totals) -> None:
        self.learner, *self._attackers = stage.learners_after(totals)
        scores = {"learner": stage.score(totals, 0)}
        attacks = [stage.score(totals, 1 + place) for place in range(len(self._attackers))]
        if attacks:
            scores["attacker"] = max(attacks, key=lambda sums: self.objective.merit(sums.mean))
        self._record(scores, totals)

    def _renew_attackers(self) -> None:
        """Start the two attackers, or replace the fresh one if its stages are over.

        The lasting attacker stays to the end. At each replacement, frozen copies of both join the
        pool.
        """
        if not self._attackers:
            first = self._given[0] if self._given else self.policy()
            self._attackers = [
                _attacker(first, _LASTING_ATTACKER, STAGES - self.learner.stage, "wide"),
                _attacker(self.policy(), _FRESH_ATTACKER, _FRESH_ATTACKER_STAGES, "usual"),
            ]
        lasting, fresh = self._attackers
        if fresh.stage == _FRESH_ATTACKER_STAGES:
            self._pool += [lasting.frozen(), fresh.frozen()]
            # Every third replacement starts from an earlier attacker, and so takes up its style.
            from_pool = len(self._pool) % 6 == 0
            start = self._pool[self._random_below(len(self._pool))] if from_pool else self.policy()
            moves: Repertoire = "wide" if self._random_below(2) else "usual"
            self._attackers[1] = _attacker(start, _FRESH_ATTACKER, _FRESH_ATTACKER_STAGES, moves)

    def _random_threshold(self, rules: Rules) -> Strategy:
        """Draw a `threshold` player with random parameters."""
        values: dict[str, OptionValue] = {
            "bluff_rate": self._random_rate(),
            "bluff_size": 1 + self._random_below(2) * self._random_below(4),
            "disguise": self._random_below(4) == 0,
            "hold_back": self._random_below(2) * self._random_rate(),
            "challenge_threshold": 1 - 0.9 * self._random_rate(),
            "endgame_threshold": self._random_rate(),
            "challenge_rate": self._random_below(2) * self._random.random() / 2,
            "force_rate": self._random_rate(),
            "caution": self._random_rate(),
        }
        if rules.game.has.stakes:
            least, buy_in = rules["min_stake"], rules["buy_in"]
            most = min(rules["max_stake"] or buy_in, buy_in)
            for name in ("stake", "bluff_stake"):
                values[name] = least + round((most - least) * self._random_rate())
        return _threshold(values)

    def _random_honest(self) -> Strategy:
        """Draw a player who seldom lies. Most are just `honest`, which leaves the least to gain."""
        lying, doubt = 0.3 * self._random_rate(), 0.15 + 0.85 * self._random_rate()
        if self._random_below(4):
            return _threshold({"bluff_rate": 0.0})
        return _threshold(
            {"bluff_rate": lying * self._random_below(2), "challenge_threshold": doubt}
        )

    def _random_rate(self) -> float:
        """Draw a rate from 0 to 1. It is often exactly 0 or 1, as in players that people write."""
        return min(max(1.5 * self._random.random() - 0.25, 0.0), 1.0)

    def _random_below(self, count: int) -> int:
        # Python promises the same draws in every version only for `random`.
        return int(self._random.random() * count)


def _threshold(values: dict[str, OptionValue]) -> Strategy:
    return Strategy(Threshold.name, Threshold, {**defaults_of(Threshold), **values})


def _attacker(start: Strategy, schedule: Schedule, stages: int, moves: Repertoire) -> Learner:
    """Return a learner that begins with the weights of `start`, and may choose among `moves`."""
    assert isinstance(start.data, Weights)
    about = amended(start.data.about, moves=moves, challenges_proven=False)
    return Learner.starting(about, start.data.values, schedule, stages)
