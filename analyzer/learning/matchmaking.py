"""Who plays whom in the games of a league. docs/methods.md gives the reasons."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from analyzer.engine.family import Strategy, defaults_of
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.learning.learner import Learner, derived_seed
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules, Traits
from analyzer.strategies.families.threshold import Threshold

BATCH = 384
# Against an outsider, this share of a seat's reward is the mean of all the policy's seats.
TEAM_SPIRIT = 0.5
_THRESHOLDS_A_STAGE = 64


class Matchmaking(NamedTuple):
    """How many of `BATCH` games each kind of table gets. The rest are self-play."""

    # The policy has one seat, among random `threshold` players, or among ones who seldom lie.
    among_thresholds: int
    among_honest: int
    # The policy has all seats but one, which goes to a random `threshold` player, to an attacker
    # (this many games for each), or to a member of the pool.
    with_threshold: int
    with_attacker: int
    with_pooled: int


def usual_matchmaking(has: Traits) -> Matchmaking:
    """The tables of a league with two attackers, for a game with these traits."""
    if has.stakes:
        return Matchmaking(16, 0, 8, 80, 48)
    # Without stakes, a league settles into challenging most plays, which is ruinous at an honest
    # table. Where the rules force lies, few tables can be honest.
    return Matchmaking(16, 32, 8, 80, 40) if has.forced_lies else Matchmaking(16, 128, 8, 72, 32)


class Matchmaker:
    """Seats a policy with its outsiders, for updates of `batch` games."""

    def __init__(self, seed: int, batch: int) -> None:
        self._seed, self._batch = derived_seed(seed, "games"), batch
        self._random = random.Random(derived_seed(seed, "league"))

    def tables(
        self,
        rules: Rules,
        games: Matchmaking,
        policy: Learner,
        attackers: Sequence[Learner],
        pool: Mix | None,
    ) -> list[tuple[Table, int]]:
        """Return the tables of one update, each with its number of games.

        The first has the policy among `threshold` players, and the attackers' tables come next.
        """
        own = Mix.of(policy.live)
        thresholds = Mix.of(*(self._random_threshold(rules) for _ in range(_THRESHOLDS_A_STAGE)))
        # Who is player 0, who has every other seat, and for how many games.
        matches = [(own, thresholds, games.among_thresholds)]
        matches += [(Mix.of(one.live), own, games.with_attacker) for one in attackers]
        matches += [(thresholds, own, games.with_threshold)]
        if pool:
            matches += [(pool, own, games.with_pooled)]
        if games.among_honest:
            honest = Mix.of(*(self._random_honest() for _ in range(_THRESHOLDS_A_STAGE)))
            matches += [(own, honest, games.among_honest)]
        matches = [(one, others, count * self._batch // BATCH) for one, others, count in matches]
        matches += [(own, own, self._batch - sum(count for *_, count in matches))]
        return [(one_among(rules, one, others, self._seed), n) for one, others, n in matches]

    def below(self, count: int) -> int:
        """Draw a whole number from 0 to `count` - 1."""
        # Python promises the same draws in every version only for `random`.
        return int(self._random.random() * count)

    def _random_threshold(self, rules: Rules) -> Strategy:
        """Draw a `threshold` player with random parameters."""
        values: dict[str, OptionValue] = {
            "bluff_rate": self._random_rate(),
            "bluff_size": 1 + self.below(2) * self.below(4),
            "disguise": self.below(4) == 0,
            "hold_back": self.below(2) * self._random_rate(),
            "challenge_threshold": 1 - 0.9 * self._random_rate(),
            "endgame_threshold": self._random_rate(),
            "challenge_rate": self.below(2) * self._random.random() / 2,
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
        if self.below(4):
            return _threshold({"bluff_rate": 0.0})
        return _threshold({"bluff_rate": lying * self.below(2), "challenge_threshold": doubt})

    def _random_rate(self) -> float:
        """Draw a rate from 0 to 1. It is often exactly 0 or 1, as in players that people write."""
        return min(max(1.5 * self._random.random() - 0.25, 0.0), 1.0)


def one_among(rules: Rules, one: Mix, others: Mix, seed: int) -> Table:
    """A table at which `one` is player 0 and takes each seat in turn, and the rest are `others`."""
    return Table(rules, (one, *[others] * (rules.players - 1)), seed, Seating.ROTATED)


def _threshold(values: dict[str, OptionValue]) -> Strategy:
    return Strategy(Threshold.name, Threshold, {**defaults_of(Threshold), **values})
