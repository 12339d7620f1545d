"""Reads the request, and inspects each set of rules in turn."""

import math
from contextlib import suppress

from analyzer.errors import InputError
from analyzer.games import read_changes
from analyzer.rules.words import find_name, written
from analyzer.runner.runner import Runner
from analyzer.strategies.catalog import as_texts
from analyzer.strategies.families.threshold import Threshold
from analyzer.studies.audit.inspection import Inspection
from analyzer.studies.equilibrium import USUAL_BUDGET
from analyzer.studies.grid import grid_points, read_grid, rules_at, vary_pairs
from analyzer.studies.search.arena import Arena, Budget, StoppedError, read_budget
from analyzer.studies.search.population import least_budget, read_founders
from analyzer.studies.search.space import spaces_of
from analyzer.studies.setup import Json, Setup, Study

MOST_VARIANTS = 32


class Audit(Study):
    command = "audit"
    shared = ("game", "rules", "seed", "objective")

    def __init__(
        self, setup: Setup, strategies: object = None, vary: object = None, budget: object = None
    ) -> None:
        self._founders = read_founders(setup, strategies)
        self._novice = setup.catalog.read("random")
        for name, _ in vary_pairs(vary):
            if not find_name(name, (option.name for option in setup.game.options)):
                read_changes(setup.game, {name: None})  # says which options there are
        self._axes = read_grid(vary, Threshold, setup.game)
        if (count := math.prod(len(axis.values) for axis in self._axes)) > MOST_VARIANTS:
            raise InputError(
                f"That is {count:,} sets of rules, and an audit takes at most {MOST_VARIANTS}. "
                "Vary less."
            )
        self._points = list(grid_points(self._axes))
        for point in self._points:
            if not spaces_of(self._founders, rules_at(setup, point)):
                raise InputError(
                    "There is nothing to search: no family named has a parameter that matters "
                    "under these rules. Add one that has, such as threshold."
                )
        # The rules need not hold without the varied options, so the result records the first's.
        self.setup = setup.among([*self._founders, self._novice]).under(self._points[0])
        least = least_budget(self._founders) * count
        self.planned_games = read_budget(budget, max(USUAL_BUDGET, least), least)
        self._raw = as_texts(strategies)

    def arguments(self) -> Json:
        vary = [axis.text for axis in self._axes]
        return {"strategies": self._raw, "vary": vary, "budget": self.planned_games}

    def run(self, runner: Runner) -> Json:
        budget = Budget(runner, self.planned_games, self.setup.seed)
        varied = [{"name": a.name, "kind": "rule", "values": list(a.values)} for a in self._axes]
        answer: Json = {"findings": [], "varied": varied, "points": [], "seats": [], "mixtures": []}
        for point in self._points:
            label = ", ".join(f"{name}={written(value)}" for name, value in point.items())
            arena = Arena(self.setup.under(point), budget, f"{label}: " if label else "")
            inspection = Inspection(arena, self._founders, self._novice)
            with suppress(StoppedError):
                inspection.run(self.planned_games / len(self._points))
            answer["findings"] += [point | finding for finding in inspection.findings]
            answer["seats"] += [point | row for row in inspection.seats]
            answer["mixtures"] += [point | row for row in inspection.mixture]
            if runner.stopped:
                break
            answer["points"].append(point | inspection.summary)
        answer["families"] = list(dict.fromkeys(s.family.name for s in self._founders))
        return answer
