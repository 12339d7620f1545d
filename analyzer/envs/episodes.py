"""Games in which a learner chooses among a policy's actions, and sees what a policy sees."""

import operator
import pickle
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from analyzer.engine.picked import PickedGames
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.errors import InputError, quoted
from analyzer.inputs.lineups import field_names, player_names
from analyzer.inputs.plugins import Plugins
from analyzer.inputs.python import plain_arguments
from analyzer.rules.metrics import UNFINISHED_RATE, Metric
from analyzer.runner.watcher import Watcher
from analyzer.strategies.caller import Caller, Seen, action_table
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.policy.features import features
from analyzer.studies.setup import Setup
from analyzer.studies.stepping.stepper import Stepper

Observation = dict[str, np.ndarray]


class Episodes:
    """A batch of games, each paused at the learner's next decision or else ended.

    Against a field the learner is player 0, and without one it has every seat. `paused`, `seats`,
    `masks` and `observations` have a row for each game, which `play` writes over. A game in which
    the learner took an action that was masked out is `forfeited`: it has ended, though the engine
    still shows it as paused at that decision.
    """

    def __init__(self, table: Table, objective: Metric, count: int, room: int = 32) -> None:
        self.rules, self._objective, self._count = table.rules, objective, count
        has, self._sign = table.rules.game.has, objective.merit(1.0)
        self.actions, self._feature_count = len(action_table(has)), len(features(table.rules.game))
        self.worst_reward = min(0.0, self._sign) if objective.is_rate else -self.rules["buy_in"]
        self.forfeited = np.zeros(count, bool)
        self._games = PickedGames(table, count, room, Seen.FACTS)
        self._made = self._games.made
        self._all_games = np.arange(count)
        seen = self._games.seen
        self.paused, self.seats = seen[:, Seen.PAUSED], seen[:, Seen.SEAT]
        self.masks = seen[:, Seen.MASK :].view(np.int8)[:, : self.actions]
        self.observations = seen[:, Seen.OBSERVATION :].view(np.float32)[:, : self._feature_count]

    @classmethod
    def read(cls, count: int, arguments: Mapping[str, Any], has_field: bool) -> Self:
        """Check an environment's arguments, and make room for `count` games."""
        setup, table = _table(arguments, has_field)
        return cls(table, setup.objective, count)

    def __reduce__(self) -> tuple[Any, ...]:
        # The kernel's arrays overlap and hold addresses, so a copy makes its own and fills them.
        # The table goes as a plain pickle, since cloudpickle would take a plugin's family apart.
        games = self._games
        arguments = (pickle.dumps(games.table), self._objective, *games.given.shape)
        return _unpickled, arguments, self._state()

    def __setstate__(self, state: tuple[np.ndarray, ...]) -> None:
        for own, saved in zip(self._state(), state, strict=True):
            own[:] = saved

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # A table never changes, so copies share it.
        copied = type(self)(self._games.table, self._objective, *self._games.given.shape)
        copied.__setstate__(self._state())
        return copied

    def _state(self) -> tuple[np.ndarray, ...]:
        games = self._games
        return games.indices, games.made, games.given, games.seen, self.forfeited

    def observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, 1, (self._feature_count,), np.float32),
            action_mask=spaces.Box(0, 1, (self.actions,), np.int8),
        )

    def read_action(self, raw: Any) -> int:
        """Check that one game's action is in the action space, whether or not it is legal now."""
        try:
            action = operator.index(raw)
        except TypeError:
            action = -1
        if not 0 <= action < self.actions:
            raise InputError(
                f"An action is one whole number from 0 to {self.actions - 1}, "
                f"not {quoted(repr(raw))}."
            )
        return action

    def deal(self, which: np.ndarray, indices: np.ndarray) -> None:
        """Put the games with these indices in the rows `which`. They begin with the next `play`."""
        self._games.indices[which] = indices
        self._games.rewind(which)
        self._games.given[which, 0] = self._made[which] = 0
        self.observations[which], self.forfeited[which] = 0, False

    def choose(self, actions: np.ndarray) -> None:
        """Record an action for each game, for the next `play`. One that is masked out forfeits."""
        if self._made.max() + 2 > self._games.given.shape[1]:
            self._games.widen()
        given, legal = self._games.given, self.masks[self._all_games, actions] != 0
        given[self._all_games, self._made] = actions + 1
        self._made += legal
        given[self._all_games, self._made] = 0
        self.forfeited |= ~legal

    def choose_in_one(self, action: int) -> None:
        """Record a legal action in a batch of one game, faster than `choose` does."""
        made = int(self._made[0])
        if made + 2 > self._games.given.shape[1]:
            self._games.widen()
        self._games.given[0, made : made + 2], self._made[0] = (action + 1, 0), made + 1

    def play(self) -> None:
        """Play each game up to the learner's next decision, or else to its end."""
        self.paused[:] = 0
        self._outcomes = self._games.play(self._count)

    def are_over(self) -> np.ndarray:
        return np.asarray((self.paused == 0) | self.forfeited)

    def stepper(self, row: int) -> Stepper:
        """Play one game again up to where it stands, with its events."""
        games = self._games
        actions = (games.given[row, : self._made[row]] - 1).tolist()
        return Stepper(games.table, int(games.indices[row]), actions)

    def rewards(self, ended: np.ndarray, seats: np.ndarray) -> np.ndarray:
        """Return the objective of these seats in these games, signed so that more is better."""
        return np.asarray(self._outcomes.by_seat(self._objective)[ended, seats] * self._sign)

    def learner_seats(self, games: np.ndarray) -> np.ndarray:
        return np.asarray(self._outcomes.seating[games].argmin(axis=1))

    def are_unfinished(self, ended: np.ndarray) -> np.ndarray:
        """Return whether each of these games was cut off at the limit on turns."""
        return np.asarray(self._outcomes.of_table(UNFINISHED_RATE)[ended] != 0)


def _unpickled(table: bytes, objective: Metric, count: int, room: int) -> Episodes:
    return Episodes(pickle.loads(table), objective, count, room)


def _table(arguments: Mapping[str, Any], has_field: bool) -> tuple[Setup, Table]:
    """Check an environment's arguments, and seat the learner and any field."""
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
