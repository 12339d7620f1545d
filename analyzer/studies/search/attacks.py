"""How much can be taken from a table: the best of several attacks, each measured on fresh games."""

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
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.policy import Policy
from analyzer.strategies.families.policy.moves import Repertoire
from analyzer.strategies.families.policy.weights import Weights, expert_for
from analyzer.studies.progress import file_of, progress_rows
from analyzer.studies.search.arena import Arena
from analyzer.studies.search.coaching import coach, examine, reply_to, weights_of
from analyzer.studies.search.replies import best_replies
from analyzer.studies.search.selfplay import OwnPayoff, table_of
from analyzer.studies.search.space import spaces_of

# An attacker of another style first learns to beat one of these.
_SCHOOLS: dict[Method, str] = {"from_challenger": "liar", "from_bluffer": "trusting"}
_SCHOOLING = 0.1
_MOST_KIN = 64
# The share of the games that measure, and the most that are worth spending so.
_MEASURING, _MOST_MEASURING = 0.1, 1_000_000
LEAST_GAMES = 100_000
ALL_METHODS: tuple[Method, ...] = get_args(Method)
TRAINED = tuple(method for method in ALL_METHODS if method != "search")


@dataclass(frozen=True)
class _Attack:
    method: Method
    strategy: Strategy
    games: int


class Attacks:
    """What is found is kept as it comes, so that a stop loses none of it."""

    def __init__(self, arena: Arena, target: Mix, methods: Sequence[Method] = ALL_METHODS) -> None:
        setup, threshold = arena.setup, Catalog().read("threshold")
        members = zip(target.drawn, target.drawn_weights, strict=True)
        by_weight = (member for member, _ in sorted(members, key=lambda pair: -pair[1]))
        self._expert = expert_for(setup.game.items)
        self._own = next(filter(None, (weights_of(one, setup) for one in by_weight)), self._expert)
        # Where the target is no policy, or is the expert, those two would be one attack.
        twin = "from_expert" if self._own is self._expert else None
        self._methods = [
            m for m in methods if m != "from_target" or not twin or twin not in methods
        ]
        company = [threshold, Strategy(Policy.name, Policy, {}), *target.strategies]
        self._arena, self._target = replace(arena, setup=setup.among(company)), target
        # What a search finds must be something that can be named.
        named = setup.catalog.families.values()
        self._kin = [
            one for one in target.drawn if one.family in named and one.family is not Policy
        ]
        self._spaces = spaces_of([threshold, *self._kin], setup.rules)
        self._replies: dict[Method, Reply] = {}
        self._rows: list[AttackRow] = []
        self._payoff = self._gain = self._late_gain = Estimate(None)
        self._best: ScoreRow | None = None
        self._players: list[PlayerRow] = []

    def run(self, games: float) -> None:
        measuring = min(_MEASURING * games, _MOST_MEASURING)
        attacks = self._prepared((games - measuring) / len(self._methods))
        arena, metric = self._arena, self._arena.setup.objective
        arena.say("Measuring the attacks on fresh games")
        table = table_of(arena.setup, self._target)
        job = OwnPayoff(table, arena.each(0.04 * measuring), metric=metric)
        self._payoff = job.estimate(arena.budget.play([job])[0])
        trials = arena.trials([one.strategy for one in attacks], self._target, 0.45 * measuring)
        ranked = sorted(zip(attacks, trials, strict=True), key=lambda pair: -pair[1].merit)
        self._rows = [
            AttackRow(
                *(one.strategy.name, one.strategy.spelled, trial.estimates, trial.games),
                *(one.method, one.games, self._gained(trial.estimate)),
            )
            for one, trial in ranked
        ]
        # Luck helped to pick the best, so it is measured again.
        best = ranked[0][0]
        earlier = self._replies[best.method].earlier if best.method in self._replies else None
        self._best, self._players, self._late_gain = examine(
            arena, best.strategy, earlier, self._target, 0.5 * measuring
        )
        self._gain = self._gained(self._best[metric])

    @property
    def found(self) -> Exploitation:
        curves = {method: reply.lessons for method, reply in self._replies.items()}
        setup = self._arena.setup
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
                for method, lessons in curves.items()
                for row in progress_rows(setup, lessons, {"learner": method})
            ],
            policies=[row for row, _ in self._saved()],
        )

    @property
    def attached(self) -> dict[str, bytes]:
        return {row.file: content for row, content in self._saved()}

    def _saved(self) -> list[tuple[FileRow, bytes]]:
        """Each trained attack, the best first."""
        trained = (row for row in self._rows if row.method in self._replies)
        return [file_of(self._replies[row.method].policy(f"{row.method}.npz")) for row in trained]

    def _prepared(self, each: float) -> list[_Attack]:
        arena, target = self._arena, self._target
        attacks = []
        if "search" in self._methods:
            arena.say("Searching the parameters")
            spent, kin = arena.budget.spent, self._kin[:_MOST_KIN]
            best = best_replies(arena, self._spaces, target, 0.97 * each, kin)[0]
            attacks.append(
                _Attack("search", best.changed({}, "search"), arena.budget.spent - spent)
            )
        schooled = self._schooled(_SCHOOLING * each)
        starts: dict[Method, Weights | None] = {"from_nothing": None, "from_expert": self._expert}
        trained: list[Method] = [method for method in self._methods if method != "search"]
        for method in trained:
            start = (starts | schooled).get(method, self._own)
            moves: Repertoire = "wide" if method == "wide" else "usual"
            games = each * (1 - _SCHOOLING * (method in schooled))
            self._replies[method] = reply_to(arena.setup, target, start, games, method, moves)
        coach(arena, list(self._replies.values()), self._how_far)
        for method, reply in self._replies.items():
            policy = reply.policy(f"{method}.npz").changed({}, method.replace("_", " "))
            attacks.append(_Attack(method, policy, reply.games))
        return attacks

    def _schooled(self, games: float) -> dict[Method, Weights | None]:
        setup = self._arena.setup
        pupils = {
            method: reply_to(setup, Mix.of(Catalog().read(school)), None, games, school)
            for method, school in _SCHOOLS.items()
            if method in self._methods
        }
        coach(self._arena, list(pupils.values()), lambda: "Training attackers of other styles")
        return {method: weights_of(one.policy(), setup) for method, one in pupils.items()}

    def _how_far(self) -> str:
        last = [
            one.lessons[-1].scores["learner"].mean for one in self._replies.values() if one.lessons
        ]
        best = max(last, key=self._arena.setup.objective.merit, default=None)
        return "Training" if best is None else f"Training: best so far, {self._arena.shown(best)}"

    def _gained(self, estimate: Estimate) -> Estimate:
        """Over what the same seats would get by playing as the table does."""
        return self._arena.gain(estimate, self._payoff * self._arena.setup.team)
