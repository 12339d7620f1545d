"""League training, for play that is hard to exploit. docs/methods.md gives the reasons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals
from analyzer.engine.table import Mix, Table
from analyzer.learning.hyperparameters import tuned
from analyzer.learning.learner import Learner, Schedule, as_attacker, as_defender, as_strategy
from analyzer.learning.matchmaking import BATCH, TEAM_SPIRIT, Matchmaker, usual_matchmaking
from analyzer.learning.stage import Stage
from analyzer.learning.training import Plan, Training
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.moves import Repertoire
from analyzer.strategies.families.policy.weights import Weights


class _Schedules(NamedTuple):
    """The policy's schedule if it starts from random weights, and if it has been trained."""

    from_scratch: Schedule
    fine_tuning: Schedule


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
        schedules = _DICE_SCHEDULES
        if start.game.has.stakes:
            schedules = _CHIP_SCHEDULES
        elif start.game.has.forced_lies:
            schedules = _FORCED_LIES_SCHEDULES
        schedule = schedules.fine_tuning if trained else schedules.from_scratch
        schedule = replace(
            schedule,
            team_spirit=TEAM_SPIRIT,
            weight_decay=schedule.weight_decay * min(1.0, _FULL_DECAY_GAMES / max(plan.budget, 1)),
        )
        schedule, batch = tuned(schedule, BATCH, plan.hyperparameters)
        super().__init__(as_defender(start, schedule, STAGES), plan, batch)
        self._warm_up_stages = 0 if trained else _WARM_UP_STAGES
        self._attackers: list[Learner] = []
        self._given = [as_strategy(one) for one in attackers]
        self._pool: list[Strategy] = []
        self._matchmaker = Matchmaker(plan.seed, batch)

    def next_stage(self, threads: int) -> Stage:
        if self.learner.stage >= self._warm_up_stages:
            self._renew_attackers()
        return self._stage(self._table_games, [self.learner, *self._attackers], threads)

    def _table_games(self, rules: Rules) -> list[tuple[Table, int]]:
        """Return the tables of one update under these rules, each with its number of games."""
        games, frozen = usual_matchmaking(rules.game.has), [*self._given, *self._pool]
        pool = Mix.of(*frozen) if frozen else None
        return self._matchmaker.tables(rules, games, self.learner, self._attackers, pool)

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
                as_attacker(first, _LASTING_ATTACKER, STAGES - self.learner.stage, "wide"),
                as_attacker(self.policy(), _FRESH_ATTACKER, _FRESH_ATTACKER_STAGES, "usual"),
            ]
        (lasting, fresh), below = self._attackers, self._matchmaker.below
        if fresh.stage == _FRESH_ATTACKER_STAGES:
            self._pool += [lasting.frozen(), fresh.frozen()]
            # Every third replacement starts from an earlier attacker, and so takes up its style.
            from_pool = len(self._pool) % 6 == 0
            start = self._pool[below(len(self._pool))] if from_pool else self.policy()
            moves: Repertoire = "wide" if below(2) else "usual"
            self._attackers[1] = as_attacker(start, _FRESH_ATTACKER, _FRESH_ATTACKER_STAGES, moves)
