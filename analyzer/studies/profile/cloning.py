"""Learns policies that play as some of a record's seats do."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from analyzer.engine.kernels import state_type
from analyzer.learning.imitation import imitate
from analyzer.learning.learner import derived_seed
from analyzer.network.steps import Step
from analyzer.records.packing import PackedGames
from analyzer.rules.metrics import TURNS
from analyzer.runner.runner import Runner
from analyzer.strategies.families.policy.weights import About, Weights
from analyzer.studies.profile.decisions import Decisions, over_games
from analyzer.studies.profile.seats import Seats
from analyzer.studies.search.budget import StoppedError

# The most decisions that one policy learns from, and that are held at once, at 400 bytes each.
_MOST_FOR_ONE, _MOST_AT_ONCE = 300_000, 1_200_000


@dataclass(frozen=True)
class Model:
    """Whom a policy imitates, from `start`. `is_own` is [row] -> whether that seat is theirs."""

    file: str
    is_own: np.ndarray
    start: Weights


@dataclass(frozen=True)
class Clone:
    weights: Weights
    decisions: int


class Cloner:
    """Learns clones from a sample of the seats of one record."""

    def __init__(
        self, runner: Runner, seats: Seats, pieces: Sequence[PackedGames], about: About, seed: int
    ) -> None:
        self._runner, self._seats, self._pieces = runner, seats, pieces
        self._about, self._seed = about, seed
        # Seats are sampled by whole games, as each game has to be followed for all of them.
        tickets = np.random.default_rng(derived_seed(seed, "sample")).random(len(seats.sizes))
        self._order = np.argsort(tickets[seats.game], kind="stable")
        rules, turns = pieces[0].rules, seats.of_games(TURNS)
        asks_everyone = state_type(rules).traits(rules.game).asks_everyone
        self._about_decisions = (turns if asks_everyone else turns / seats.sizes)[seats.game]

    def clones(self, models: Sequence[Model]) -> list[Clone]:
        """A clone of each model. Raises StoppedError if the runner is told to stop."""
        runner, seats = self._runner, self._seats
        most = min(_MOST_FOR_ONE, _MOST_AT_ONCE // max(len(models), 1))
        samples = [self._sample(model.is_own, most) for model in models]

        def steps_of(decisions: Decisions) -> list[np.ndarray]:
            has_choice = decisions.is_known & (decisions.legal & decisions.legal - 1 != 0)
            has_choice |= decisions.is_known & (decisions.positions[Step.VARIED_MOVES] != 0)
            steps = decisions.positions.steps[:, : Step.OWN]
            return [steps[has_choice & sample[decisions.rows]] for sample in samples]

        wanted = seats.by_game(np.any(samples, axis=0)) > 0
        runner.watcher.plan(int(wanted.sum()))
        runner.watcher.status("Learning how they play")
        found = list(over_games(runner, seats, self._pieces, steps_of, wanted))

        def clone(place: int) -> Clone:
            model, steps = models[place], [piece[place] for piece in found]
            seed = derived_seed(self._seed, model.file)
            weights = imitate(model.start, self._about, steps, seed, runner.should_stop)
            return Clone(replace(weights, source=model.file), sum(map(len, steps)))

        with ThreadPoolExecutor(runner.threads) as pool:
            clones = list(pool.map(clone, range(len(models))))
        if runner.stopped:
            raise StoppedError
        return clones

    def _sample(self, is_own: np.ndarray, most: int) -> np.ndarray:
        """[row] -> whether it is among the first own seats, with about the `most` decisions."""
        rows = self._order[is_own[self._order]]
        decisions = self._about_decisions[rows]
        sample = np.zeros(len(is_own), bool)
        sample[rows[decisions.cumsum() - decisions < most]] = True
        return sample
