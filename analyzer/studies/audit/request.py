"""Reads the request of `audit`, and audits each set of rules in turn."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from analyzer.engine.family import Strategy
from analyzer.errors import InputError
from analyzer.inputs.grid import Axis, Values, grid_points, read_grid, vary_texts
from analyzer.runner.runner import Runner
from analyzer.schema.audit import AuditAnswer, AuditMemberRow, AuditSeatRow, RulesRow
from analyzer.schema.grid import count_points
from analyzer.strategies.catalog import as_texts
from analyzer.studies.audit.experiments import RulesAudit
from analyzer.studies.request import Request
from analyzer.studies.search.budget import Budget, StoppedError, read_budget
from analyzer.studies.search.evaluator import Evaluator
from analyzer.studies.search.learn import USUAL_BUDGET, games_to_learn, read_learn, skipped_notes
from analyzer.studies.search.population import least_budget, read_initial
from analyzer.studies.search.space import spaces_of
from analyzer.studies.setup import Setup
from analyzer.text.words import written

MOST_VARIANTS = 32
# The default of `learn`, for each set of rules.
_USUAL_LEARN = 6_000_000


@dataclass(frozen=True, kw_only=True)
class AuditRequest(Request[AuditAnswer]):
    command = "audit"
    shared = ("game", "rules", "seed", "partners", "objective")

    initial: tuple[Strategy, ...]
    # The player against whom skill is measured.
    random: Strategy
    axes: tuple[Axis, ...]
    budget: int
    learn: int

    @classmethod
    def read(
        cls,
        setup: Setup,
        strategies: object = None,
        vary: object = None,
        budget: object = None,
        learn: object = None,
    ) -> Self:
        initial, random = read_initial(setup, strategies), setup.catalog.read_built_in("random")
        axes = read_grid(vary, None, setup.game)
        if (count := count_points([axis.row for axis in axes])) > MOST_VARIANTS:
            raise InputError(
                f"That is {count:,} sets of rules, and an audit takes at most {MOST_VARIANTS}. "
                "Vary less."
            )
        points = list(grid_points(axes))
        if not all(spaces_of(initial, setup.rules_at(point)) for point in points):
            raise InputError(
                "There is nothing to search: no family named has a parameter that matters "
                "under these rules. Add one that has, such as threshold."
            )
        for point in points:
            setup.under(point).check_partners(((0, 1),))
        least = least_budget(initial) * count
        games = read_budget(budget, max(USUAL_BUDGET, least), least)
        asked = read_learn(learn, games, _USUAL_LEARN * count)
        return cls(
            # The rules may be invalid without the varied options, so the result has the first set.
            setup=setup.among([*initial, random]).under(points[0]),
            arguments={
                "strategies": as_texts(strategies),
                "vary": vary_texts(axes),
                "budget": games,
                "learn": asked,
            },
            planned_games=games + games_to_learn(asked, count),
            budget=games,
            learn=asked,
            initial=tuple(initial),
            random=random,
            axes=tuple(axes),
        )

    def strategies(self) -> Iterable[Strategy]:
        return ()  # its searches only start from them

    def players_named(self) -> Iterable[Strategy]:
        return ()

    def notes(self) -> list[str]:
        return super().notes() + skipped_notes(self.learn, len(list(grid_points(self.axes))))

    def play(self, runner: Runner) -> AuditAnswer:
        budget = Budget(runner, self.budget, self.setup.seed)
        points = list(grid_points(self.axes))
        learn = games_to_learn(self.learn, len(points))
        begun: list[tuple[Values, RulesAudit]] = []
        finished: list[tuple[Values, RulesAudit]] = []
        with suppress(StoppedError):
            for point in points:
                label = ", ".join(f"{name}={written(value)}" for name, value in point.items())
                evaluator = Evaluator(
                    self.setup.under(point), budget, f"{label}: " if label else ""
                )
                begun.append((point, audit := RulesAudit(evaluator, self.initial, self.random)))
                audit.run(self.budget / len(points), learns=learn > 0)
                finished.append((point, audit))
            spare = min(budget.left, 0.015 * self.budget) / len(points)
            for _, audit in begun:
                audit.check_defence(spare)
            budget.add(learn)
            for _, audit in begun if learn else ():
                audit.learn(learn / len(points))
        return AuditAnswer(
            header=self.header(runner),
            findings=[row for at, one in begun for row in one.finding_rows(at)],
            varied=[axis.row for axis in self.axes],
            points=[RulesRow(at, one.summary) for at, one in finished],
            seats=[AuditSeatRow(at, r.seat, r.estimates) for at, one in begun for r in one.seats],
            mixtures=[AuditMemberRow(at, row) for at, one in begun for row in one.mixture],
            families=list(dict.fromkeys(s.family.name for s in self.initial)),
        )
