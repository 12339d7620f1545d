"""Games in which a learner chooses among a policy's actions, and sees what a policy sees."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from analyzer.engine.picked import PickedGames
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.inputs.lineups import field_names, player_names
from analyzer.inputs.plugins import Plugins
from analyzer.inputs.python import plain_arguments
from analyzer.rules.metrics import UNFINISHED_RATE
from analyzer.runner.watcher import Watcher
from analyzer.strategies.caller import Caller, Seen, action_table
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.policy.features import features
from analyzer.studies.setup import Setup

Observation = dict[str, np.ndarray]


class Episodes:
    """With a field the learner is player 0, and with none it has every seat."""

    def __init__(self, count: int, arguments: Mapping[str, Any], has_field: bool) -> None:
        setup, table = _table(arguments, has_field)
        self.rules, self._objective, self._count = setup.rules, setup.objective, count
        has, self._sign = setup.game.has, setup.objective.merit(1.0)
        self.actions, self._features = len(action_table(has)), len(features(has))
        self._games = PickedGames(table, count, 32, Seen.FACTS)
        self._made = self._games.made
        self._everyone = np.arange(count)
        seen = self._games.seen
        self.paused, self.seats = seen[:, Seen.PAUSED], seen[:, Seen.SEAT]
        self.masks = seen[:, Seen.MASK :].view(np.int8)[:, : self.actions]
        self.observations = seen[:, Seen.OBSERVATION :].view(np.float32)[:, : self._features]

    def observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, 1, (self._features,), np.float32),
            action_mask=spaces.Box(0, 1, (self.actions,), np.int8),
        )

    def deal(self, which: np.ndarray, random: np.random.Generator) -> None:
        """New games in these places. They begin with the next `play`."""
        self._games.indices[which] = random.integers(2**62, size=len(which))
        self._games.given[which, 0] = self._made[which] = 0
        self.observations[which] = 0

    def choose(self, actions: np.ndarray | int) -> None:
        """A legal action for each game."""
        if self._made.max() + 2 > self._games.given.shape[1]:
            self._games.widen()
        given = self._games.given
        given[self._everyone, self._made] = actions + 1
        self._made += 1
        given[self._everyone, self._made] = 0

    def choose_in_one(self, action: int) -> None:
        """The same, faster, where there is one game."""
        made = int(self._made[0])
        if made + 2 > self._games.given.shape[1]:
            self._games.widen()
        self._games.given[0, made : made + 2], self._made[0] = (action + 1, 0), made + 1

    def play(self) -> None:
        """Up to each game's next decision, or else to its end."""
        self.paused[:] = 0
        self._outcomes = self._games.play(self._count)

    def rewards(self, ended: np.ndarray, seats: np.ndarray) -> np.ndarray:
        return np.asarray(self._outcomes.by_seat(self._objective)[ended, seats] * self._sign)

    def learner_seats(self, games: np.ndarray) -> np.ndarray:
        return np.asarray(self._outcomes.seating[games].argmin(axis=1))

    def are_unfinished(self, ended: np.ndarray) -> np.ndarray:
        return np.asarray(self._outcomes.of_table(UNFINISHED_RATE)[ended] != 0)


def _table(arguments: Mapping[str, Any], has_field: bool) -> tuple[Setup, Table]:
    given, plugins = plain_arguments(arguments), Plugins()
    plugins.add(given.pop("plugins", None))
    given, warn = plugins.named(given), Watcher().warn
    # Each episode draws its own index, so one seed is enough.
    setup = Setup.read(given | {"seed": 0}, catalog := plugins.catalog(), 1)
    learner = Mix.of(Catalog([Caller]).build(Caller.name))
    if not has_field:
        return setup, Table(setup.rules, (learner,) * setup.rules.players, 0, Seating.FIXED)
    field = field_names(given.get("field"), catalog, warn)
    mix = catalog.read_field(field, player_names(given.get("opponents"), catalog, warn))
    return setup, setup.field_table(learner, mix)
