"""What is the best reply to these opponents?"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from analyzer.callers import flag
from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.errors import InputError
from analyzer.rules.options import Option, as_float
from analyzer.runner.runner import Runner
from analyzer.schema.optimize import OptimizeAnswer, ParameterRow, ProfileRow, ProgressRow
from analyzer.schema.rows import ScoreRow
from analyzer.stats.estimates import Estimate
from analyzer.strategies.catalog import as_texts
from analyzer.studies.request import Request
from analyzer.studies.rows import field_rows
from analyzer.studies.search.arena import (
    Arena,
    Budget,
    StoppedError,
    read_budget,
    unplayed,
)
from analyzer.studies.search.profiles import MATTERS, is_felt, profiles, tidied, worst_costs
from analyzer.studies.search.replies import best_replies
from analyzer.studies.search.space import Space
from analyzer.studies.setup import Setup

_BEST = "best reply"
_MOST_KIN = 64
_USUAL_BUDGET = 50_000_000
_LEAST_BUDGET, _LEAST_A_PARAMETER = 100_000, 5_000


@dataclass(frozen=True, kw_only=True)
class OptimizeRequest(Request[OptimizeAnswer]):
    command = "optimize"
    shared = ("game", "rules", "seed", "seating", "objective")

    space: Space
    field: Mix

    @classmethod
    def read(
        cls,
        setup: Setup,
        strategies: object = None,
        field: object = None,
        opponents: object = None,
        budget: object = None,
    ) -> Self:
        start = setup.catalog.read_one(cls.command, strategies)
        mix, space = setup.catalog.read_field(field, opponents), Space(start, setup.rules)
        setup.field_table(start, mix)  # there must be an opponent for each seat
        if not space.axes:
            raise InputError(_why_nothing_to_search(start))
        least = max(_LEAST_BUDGET, _LEAST_A_PARAMETER * len(space.axes))
        games = read_budget(budget, _USUAL_BUDGET, least)
        return cls(
            setup=setup.among([start, *mix.strategies]),
            arguments={
                "strategies": as_texts(strategies),
                "field": as_texts(field),
                "opponents": as_texts(opponents),
                "budget": games,
            },
            planned_games=games,
            space=space,
            field=mix,
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.space.base, *self.field.strategies

    def play(self, runner: Runner) -> OptimizeAnswer:
        setup = self.setup
        arena = Arena(setup, Budget(runner, self.planned_games, setup.seed))
        search = _Search(arena, self.space, self.field)
        with suppress(StoppedError):
            search.run(self.planned_games)
        best, start = search.measured or [
            unplayed(setup, s) for s in (search.best, self.space.base)
        ]
        return OptimizeAnswer(
            header=self.header(runner),
            field=field_rows(self.field),
            start=start,
            margin=MATTERS * arena.tolerance,
            profiles=search.profiles,
            progress=search.progress,
            best=best,
            parameters=[search.parameter(option) for option in search.best.family.options()],
        )


class _Search:
    """What is found is kept as it comes, so that a stop loses none of it."""

    def __init__(self, arena: Arena, space: Space, field: Mix) -> None:
        self._arena, self._space, self._field = arena, space, field
        self.best = space.base.changed({}, _BEST)
        # The best and the start, on fresh games.
        self.measured: list[ScoreRow] = []
        self.progress: list[ProgressRow] = []
        self.profiles: list[ProfileRow] = []
        self._worst: dict[str, tuple[Strategy, Estimate]] = {}

    def run(self, games: int) -> None:
        arena, space, field = self._arena, self._space, self._field
        arena.say("Scouting")
        # Against a strong field, the best reply is often one of its own members, a little changed.
        kin = [space.nearest(one) for one in field.strategies if one.family is space.base.family]
        found = best_replies(arena, [space], field, 0.68 * games, kin[:_MOST_KIN], self._tell)[0]
        tidy = tidied(arena, space, found, field, 0.12 * games)
        # Small slips of the tidying could add up.
        rough, neat = arena.trials([found, tidy], field, 0.02 * games)
        slipped = (arena.gain(rough.estimate, neat.estimate).low or 0) > 0
        best = self.best = (found if slipped else tidy).changed({}, _BEST)

        arena.say("Checking the best on fresh games")
        self.measured = [t.row for t in arena.trials([best, space.base], field, 0.04 * games)]
        curves = profiles(arena, space, best, field, 0.07 * games)
        for axis, trials in curves.items():
            for trial in trials:
                name, value = axis.option.name, trial.strategy.values[axis.option.name]
                value = int(as_float(value)) if isinstance(value, str) else value
                self.profiles.append(ProfileRow(name, value, trial.estimates, trial.games))
        costs = worst_costs(arena, best, curves, field, arena.budget.left)
        self._worst = {axis.option.name: worst for axis, worst in costs.items()}

    def parameter(self, option: Option) -> ParameterRow:
        name = option.name
        cut = next((axis.option for axis in self._space.axes if axis.option.name == name), None)
        worst, cost = self._worst.get(name, (None, Estimate(None)))
        return ParameterRow(
            parameter=name,
            value=self.best.values[name],
            role="searched" if cut else "fixed" if name in self.best.given else "unused",
            low=cut.low if cut else None,
            high=cut.high if cut else None,
            worst=worst.values[name] if worst else None,
            matters=is_felt(self._arena, cost),
            cost=cost,
        )

    def _tell(self, strategy: Strategy, value: float) -> None:
        self.best = strategy.changed({}, _BEST)
        self.progress.append(ProgressRow(self._arena.budget.spent, value))
        self._arena.say(f"Best so far: about {self._arena.shown(value)}")


def _why_nothing_to_search(strategy: Strategy) -> str:
    family = strategy.family
    if not family.options():
        return (
            f"{family.name} has no parameters, so there is nothing to search. Name a family "
            f"that has some, such as threshold; to play against it, "
            f"use {flag('field', family.name)}."
        )
    advice = "Leave out those to search." if strategy.given else "Name another family."
    return (
        f"There is nothing to search: every parameter of {family.name} is written out, which "
        f"fixes it, or makes no difference under these rules. {advice}"
    )
