"""Estimates exploitability: the gain of the best of several attacks, measured on fresh games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.learning.reply import Reply
from analyzer.schema.answer import FileRow
from analyzer.schema.attacks import AttackRow, Exploitation, Method
from analyzer.schema.rows import PlayerRow, ScoreRow, Summary
from analyzer.stats.estimates import Estimate
from analyzer.strategies.families import built_in
from analyzer.strategies.families.policy import Policy
from analyzer.strategies.families.policy.moves import Repertoire
from analyzer.strategies.families.policy.weights import Weights
from analyzer.studies.progress import file_of, progress_rows
from analyzer.studies.search.evaluator import Evaluator
from analyzer.studies.search.replies import best_replies
from analyzer.studies.search.selfplay import SelfPlayPayoff, selfplay_table
from analyzer.studies.search.space import spaces_of
from analyzer.studies.search.training import (
    expert_weights,
    measure_reply,
    reply_training,
    run_trainings,
    weights_of,
)

# To start from another style, these attackers are first trained to beat a preset.
_PRETRAINED_AGAINST: dict[Method, str] = {"from_challenger": "liar", "from_bluffer": "trusting"}
_PRETRAINING_SHARE = 0.2
# The share of the games for the search of parameters, and the fewest with which it finds anything.
_SEARCHING, _LEAST_SEARCHING = 0.08, 12_000
# The rest go to training by successive halving (Karnin et al., 2013). First every method has a part
# of this share. Each later round has so many of the best attackers, and its own share.
_TRYING_ALL, _LATER_ROUNDS = 0.18, ((2, 0.17), (1, 0.65))
# The most members of the target that the parameter search starts from.
_MOST_STARTS = 64
# The share of the games that measure the attacks, and the most that are worth spending on that.
_MEASURING, _MOST_MEASURING = 0.1, 1_000_000
LEAST_GAMES = 100_000
ALL_METHODS: tuple[Method, ...] = get_args(Method)
TRAINED_METHODS = tuple(method for method in ALL_METHODS if method != "search")


@dataclass(frozen=True)
class _Attack:
    """The strategy that one method found, and the games that finding it took."""

    method: Method
    strategy: Strategy
    games: int


class Attacks:
    """Attacks a table at which everyone plays `target`, by parameter search and by training.

    Results are kept as they come, so that a stop loses none of them.
    """

    def __init__(
        self, evaluator: Evaluator, target: Mix, methods: Sequence[Method] = ALL_METHODS
    ) -> None:
        setup, threshold = evaluator.setup, evaluator.setup.catalog.read_built_in("threshold")
        members = zip(target.drawn, target.drawn_weights, strict=True)
        by_weight = (member for member, _ in sorted(members, key=lambda pair: -pair[1]))
        self._expert = expert_weights(setup)
        self._target_weights = next(
            filter(None, (weights_of(one, setup) for one in by_weight)), self._expert
        )
        # If the target is not a policy, or is the expert, from_target would repeat from_expert.
        repeats = self._target_weights is self._expert and "from_expert" in methods
        self._methods = [m for m in methods if not (repeats and m == "from_target")]
        playing = [threshold, Strategy(Policy.name, Policy, {}), *target.strategies]
        self._evaluator, self._target = replace(evaluator, setup=setup.among(playing)), target
        # Only the catalog's families are searched, so that users can name what is found.
        named = [*built_in().values(), *setup.catalog.own]
        self._searchable = [
            one for one in target.drawn if one.family in named and one.family is not Policy
        ]
        self._spaces = spaces_of([threshold, *self._searchable], setup.rules)
        self._replies: dict[Method, Reply] = {}
        self._rows: list[AttackRow] = []
        self._payoff = self._gain = self._late_gain = Estimate(None)
        self._best: ScoreRow | None = None
        self._players: list[PlayerRow] = []
        # What each method found.
        self.strategies: list[Strategy] = []

    def run(self, games: float) -> None:
        """Find each attack, rank them, and measure the best, all within `games`."""
        measuring = min(_MEASURING * games, _MOST_MEASURING)
        attacks = self._find_attacks(games - measuring)
        self.strategies = [one.strategy for one in attacks]
        evaluator, metric = self._evaluator, self._evaluator.setup.objective
        evaluator.say("Measuring the attacks on fresh games")
        table = selfplay_table(evaluator.setup, self._target)
        job = SelfPlayPayoff(table, evaluator.games_each(0.04 * measuring), metric=metric)
        self._payoff = job.estimate(evaluator.budget.play([job])[0])
        trials = evaluator.trials(self.strategies, self._target, 0.45 * measuring)
        ranked = sorted(zip(attacks, trials, strict=True), key=lambda pair: -pair[1].merit)
        self._rows = [
            AttackRow(
                *(one.strategy.name, one.strategy.spelled, trial.estimates, trial.games),
                *(one.method, one.games, self._gain_of(trial.estimate)),
            )
            for one, trial in ranked
        ]
        # Luck helped to pick the best, so it is measured again.
        best = ranked[0][0]
        earlier = self._replies[best.method].earlier if best.method in self._replies else None
        self._best, self._players, self._late_gain = measure_reply(
            evaluator, best.strategy, earlier, self._target, 0.5 * measuring
        )
        self._gain = self._gain_of(self._best[metric])

    @property
    def found(self) -> Exploitation:
        """The results so far."""
        curves = {method: reply.history for method, reply in self._replies.items()}
        setup = self._evaluator.setup
        return Exploitation(
            team=setup.team,
            exploitability=self._gain,
            payoff=Summary({setup.objective.name: self._payoff}),
            best_reply=self._best,
            late_gain=self._late_gain,
            attacks=self._rows,
            players=self._players,
            progress=[
                row
                for method, history in curves.items()
                for row in progress_rows(setup, history, {"learner": method})
            ],
            policies=[row for row, _ in self._policy_files()],
        )

    @property
    def attached(self) -> dict[str, bytes]:
        """The contents of each trained attack's policy file, by its name."""
        return {row.file: content for row, content in self._policy_files()}

    def _policy_files(self) -> list[tuple[FileRow, bytes]]:
        """The policy file of each trained attack, the best first."""
        trained = (row for row in self._rows if row.method in self._replies)
        return [file_of(self._replies[row.method].policy(f"{row.method}.npz")) for row in trained]

    def _find_attacks(self, games: float) -> list[_Attack]:
        """Search for or train one attack by each method, with so many `games` in all."""
        evaluator, target = self._evaluator, self._target
        attacks, began = [], evaluator.budget.spent
        if "search" in self._methods:
            evaluator.say("Searching the parameters")
            searching = max(_SEARCHING * games, _LEAST_SEARCHING)
            members = self._searchable[:_MOST_STARTS]
            best = best_replies(evaluator, self._spaces, target, searching, members)[0]
            attacks.append(
                _Attack("search", best.changed({}, "search"), evaluator.budget.spent - began)
            )
        trained: list[Method] = [method for method in self._methods if method != "search"]
        games -= evaluator.budget.spent - began
        each = _TRYING_ALL * games / len(trained)
        pretrained = self._pretrain(_PRETRAINING_SHARE * each)
        starts: dict[Method, Weights | None] = {"from_nothing": None, "from_expert": self._expert}
        for method in trained:
            start = (starts | pretrained).get(method, self._target_weights)
            moves: Repertoire = "wide" if method == "wide" else "usual"
            own = each * (1 - _PRETRAINING_SHARE) if method in pretrained else each
            self._replies[method] = reply_training(
                evaluator.setup, target, start, own, method, moves
            )
        left, merit = list(self._replies.values()), evaluator.setup.objective.merit
        run_trainings(evaluator, left, self._status)
        for count, share in _LATER_ROUNDS:
            left = sorted(left, key=lambda reply: -merit(reply.late_score))[:count]
            for reply in left:
                reply.prolong(int(share * games / len(left)))
            run_trainings(evaluator, left, self._status)
        for method, reply in self._replies.items():
            policy = reply.policy(f"{method}.npz").changed({}, method.replace("_", " "))
            attacks.append(_Attack(method, policy, reply.games))
        return attacks

    def _pretrain(self, games: float) -> dict[Method, Weights | None]:
        """Train the starting weights of the methods in `_PRETRAINED_AGAINST`."""
        setup = self._evaluator.setup
        trainings = {
            method: reply_training(
                setup, Mix.of(setup.catalog.read_built_in(preset)), None, games, preset
            )
            for method, preset in _PRETRAINED_AGAINST.items()
            if method in self._methods
        }
        run_trainings(
            self._evaluator, list(trainings.values()), lambda: "Training attackers of other styles"
        )
        return {method: weights_of(one.policy(), setup) for method, one in trainings.items()}

    def _status(self) -> str:
        last = [
            one.history[-1].scores["learner"].mean for one in self._replies.values() if one.history
        ]
        best = max(last, key=self._evaluator.setup.objective.merit, default=None)
        return (
            "Training" if best is None else f"Training: best so far, {self._evaluator.shown(best)}"
        )

    def _gain_of(self, estimate: Estimate) -> Estimate:
        """An attacker's gain over what the same seats would get by playing the target."""
        return self._evaluator.gain(estimate, self._payoff * self._evaluator.setup.team)
