"""What is the best reply to these opponents?"""

from contextlib import suppress

from analyzer.engine.family import Strategy
from analyzer.errors import InputError
from analyzer.rules.options import Option
from analyzer.runner.runner import Runner
from analyzer.stats.estimates import Estimate
from analyzer.strategies.catalog import as_texts
from analyzer.studies.rows import field_rows
from analyzer.studies.search.arena import (
    Arena,
    Budget,
    StoppedError,
    read_budget,
    tolerance,
    unplayed,
)
from analyzer.studies.search.profiles import MATTERS, is_felt, profiles, tidied, worst_costs
from analyzer.studies.search.replies import best_replies
from analyzer.studies.search.space import Space
from analyzer.studies.setup import Json, Setup, Study

_MOST_KIN = 64
_USUAL_BUDGET = 50_000_000
_LEAST_BUDGET, _LEAST_A_PARAMETER = 100_000, 5_000


class Optimize(Study):
    command = "optimize"
    shared = ("game", "rules", "seed", "seating", "objective")

    def __init__(
        self, setup: Setup, strategies: object = None, field: object = None, budget: object = None
    ) -> None:
        start, *others = setup.catalog.read_all(strategies) or [setup.catalog.read("threshold")]
        if others:
            raise InputError(
                f"optimize takes one strategy, not {1 + len(others)}. "
                "Name its opponents with --field."
            )
        self._field = setup.catalog.read_field(field)
        self.setup = setup.among([start, *self._field.strategies])
        self._space = Space(start, setup.rules)
        if not self._space.axes:
            raise InputError(_why_nothing_to_search(start))
        least = max(_LEAST_BUDGET, _LEAST_A_PARAMETER * len(self._space.axes))
        self.planned_games = read_budget(budget, _USUAL_BUDGET, least)
        self._raw = {"strategies": as_texts(strategies), "field": as_texts(field)}

    def arguments(self) -> Json:
        return {**self._raw, "budget": self.planned_games}

    def run(self, runner: Runner) -> Json:
        answer: Json = {
            "field": field_rows(self._field),
            "start": unplayed(self.setup, self._space.base),
            "margin": MATTERS * tolerance(self.setup),
            "profiles": [],
            "progress": [],
        }
        self._adopt(answer, self._space.base)
        with suppress(StoppedError):
            self._search(
                Arena(self.setup, Budget(runner, self.planned_games, self.setup.seed)), answer
            )
        return answer

    def _search(self, arena: Arena, answer: Json) -> None:
        """Fills in the answer as it goes, so that a stop keeps what is known."""
        space, field, budget = self._space, self._field, self.planned_games

        def tell(strategy: Strategy, value: float) -> None:
            self._adopt(answer, strategy)
            answer["progress"].append({"games": arena.budget.spent, "value": value})
            arena.say(f"Best so far: about {arena.shown(value)}")

        arena.say("Scouting")
        # Against a strong field, the best reply is often one of its own members, a little changed.
        kin = [space.nearest(one) for one in field.strategies if one.family is space.base.family]
        found = best_replies(arena, [space], field, 0.68 * budget, kin[:_MOST_KIN], tell)[0]
        tidy = tidied(arena, space, found, field, 0.12 * budget)
        # Small slips of the tidying could add up.
        raw, neat = arena.trials([found, tidy], field, 0.02 * budget)
        slipped = (arena.gain(raw.estimate, neat.estimate).low or 0) > 0
        best = self._adopt(answer, found if slipped else tidy)

        arena.say("Checking the best on fresh games")
        measured = arena.trials([best, space.base], field, 0.04 * budget)
        answer["best"], answer["start"] = (trial.row for trial in measured)
        curves = profiles(arena, space, best, field, 0.07 * budget)
        answer["profiles"] = [
            {"parameter": axis.option.name, "value": trial.strategy.values[axis.option.name]}
            | trial.metrics
            for axis, trials in curves.items()
            for trial in trials
        ]
        rows = {row["parameter"]: row for row in answer["parameters"]}
        costs = worst_costs(arena, best, curves, field, arena.budget.left)
        for axis, (worst, cost) in costs.items():
            name = axis.option.name
            verdict = {"worst": worst.values[name], "matters": is_felt(arena, cost)}
            rows[name] |= verdict | cost.named("cost")

    def _adopt(self, answer: Json, strategy: Strategy) -> Strategy:
        best = strategy.changed({}, name="best reply")
        answer["best"] = answer["start"] | dict.fromkeys(answer["start"], None)
        answer["best"] |= {"name": best.name, "strategy": best.spelled, "games": 0}
        answer["parameters"] = [self._parameter(option, best) for option in best.family.options()]
        return best

    def _parameter(self, option: Option, best: Strategy) -> Json:
        cut = next((a.option for a in self._space.axes if a.option.name == option.name), None)
        return {
            "parameter": option.name,
            "value": best.values[option.name],
            "role": "searched" if cut else "fixed" if option.name in best.given else "unused",
            "low": cut.low if cut else None,
            "high": cut.high if cut else None,
            "worst": None,
            "matters": None,
            **Estimate(None).named("cost"),
        }


def _why_nothing_to_search(strategy: Strategy) -> str:
    family = strategy.family
    if not family.options():
        return (
            f"{family.name} has no parameters, so there is nothing to search. Name a family "
            f"that has some, such as threshold; to play against it, use --field {family.name}."
        )
    advice = "Leave out those to search." if strategy.given else "Name another family."
    return (
        f"There is nothing to search: every parameter of {family.name} is written out, which "
        f"fixes it, or makes no difference under these rules. {advice}"
    )
