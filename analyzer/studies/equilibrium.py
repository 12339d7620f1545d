"""Which mixture is hardest for its own families to beat?"""

from contextlib import suppress

from analyzer.errors import InputError
from analyzer.rules.options import Option
from analyzer.runner.runner import Runner
from analyzer.stats.estimates import Estimate
from analyzer.strategies.catalog import as_texts
from analyzer.studies.search.arena import Arena, Budget, StoppedError, read_budget
from analyzer.studies.search.population import (
    Population,
    Verdict,
    least_budget,
    member_rows,
    read_founders,
)
from analyzer.studies.search.selfplay import habits
from analyzer.studies.search.space import spaces_of
from analyzer.studies.setup import Json, Setup, Study

USUAL_BUDGET = 300_000_000
_CLOSED = Option("closed", False)


class Equilibrium(Study):
    command = "equilibrium"
    # A mixture that everyone plays must serve in every seat, so seating is no choice.
    shared = ("game", "rules", "seed", "objective")

    def __init__(
        self, setup: Setup, strategies: object = None, closed: object = False, budget: object = None
    ) -> None:
        self._founders = read_founders(setup, strategies)
        self._closed = bool(_CLOSED.read(closed))
        self.setup = setup.among(self._founders)
        self._spaces = [] if self._closed else spaces_of(self._founders, setup.rules)
        if not (self._closed or self._spaces):
            raise InputError(
                "There is nothing to search: no family named has a parameter that matters under "
                "these rules. Add one that has, such as threshold, or solve among these alone "
                "with --closed."
            )
        self.planned_games = read_budget(budget, USUAL_BUDGET, least_budget(self._founders))
        self._raw = as_texts(strategies)

    def arguments(self) -> Json:
        return {"strategies": self._raw, "closed": self._closed, "budget": self.planned_games}

    def run(self, runner: Runner) -> Json:
        budget = self.planned_games
        arena = Arena(self.setup, Budget(runner, budget, self.setup.seed))
        population = Population(arena, self._founders, self._spaces)
        verdict, summary = None, None
        with suppress(StoppedError):
            population.settle(0.87 * budget)
            summary, _ = habits(arena, population.mixture, 0.005 * budget)
            arena.say("Searching afresh for a reply")
            # A search that ended early needs no longer a check than one that did not.
            verdict = population.judge(min(arena.budget.left, 0.15 * budget))
        unknown, name = Estimate(None), self.setup.objective.name
        return {
            "mixture": member_rows(population.mixture),
            "best_reply": verdict.reply.row if verdict else None,
            **(verdict.gain if verdict else unknown).named("exploitability"),
            "payoff": (verdict.payoff if verdict else unknown).named(name),
            "families": [space.base.family.name for space in self._spaces],
            "summary": summary,
            "rounds": [_round(n, one) for n, one in enumerate(population.rounds, start=1)],
        }


def _round(number: int, verdict: Verdict) -> Json:
    return {
        "round": number,
        "games": verdict.games,
        "members": len(verdict.mixture.strategies),
        **verdict.gain.named("exploitability"),
    }
