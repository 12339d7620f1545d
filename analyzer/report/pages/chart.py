"""The page of `chart`: a strategy as a card of percentages, and what playing by it is worth."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from analyzer.report.card import strength_caveat
from analyzer.report.page import StudyPage, Tables
from analyzer.report.pile_card import card_for
from analyzer.report.sheets import Column, Sheet, with_intervals
from analyzer.report.words import field_name, plain
from analyzer.schema.chart import CHART_FILE, ChartAnswer, StrengthRow
from analyzer.schema.codec import to_rows
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings


class ChartPage(StudyPage[ChartAnswer]):
    template = "chart.html"

    @property
    def question(self) -> str:  # type: ignore[override]
        return card_for(self.result).title

    def finding(self) -> str:
        result, pairs = self.result, self.result.pairs
        alone = [row.strategy for row in result.field] == [result.source.strategy]
        against = "itself" if alone else field_name(result.field)
        if not (self.header.request.get("field") or self.header.request.get("opponents")):
            against = "a mix of simple opponents"
        opening = f"This is how {plain(result.source.name)} plays against {against}."
        if not pairs or self.header.partial:
            return f"{opening} The run was stopped before the chart's strength was measured."
        if not result.is_measured_as_shown:
            return f"{opening} To learn what playing by this card is worth, run it again."
        behind = [plain(chart.against) for chart, _ in pairs if not self._is_ahead(chart)]
        own = sum(self._is_ahead(source) for _, source in pairs)
        aim = "breaking even" if result.objective.signed else "an equal share"
        but = f", but not against {listing(behind)}" if 0 < len(behind) < len(pairs) else ""
        return (
            f"{opening} Playing by the chart is clearly better than {aim} at "
            f"{len(pairs) - len(behind)} of the {len(pairs)} tables below{but}. "
            f"The strategy itself manages that at {own}."
        )

    def _is_ahead(self, row: StrengthRow) -> bool:
        """Whether the row's whole interval is better than the fair share."""
        metric = self.result.objective
        fair_share = metric.merit(self.result.rules.fair_share(metric))
        return all(metric.merit(end) > fair_share for end in (row[metric].low, row[metric].high))

    def sheets(self) -> list[Sheet]:
        card = card_for(self.result)
        opening = Sheet(card.title, [], "\n".join(card.introduction))
        return [opening, *card.steps, *self._strength()]

    def _strength(self) -> list[Sheet]:
        """A table of the chart's and its source's scores against each opponent, if known."""
        metric, pairs = self.result.objective, self.result.pairs
        columns = [Column("Against a table of", [plain(chart.against) for chart, _ in pairs])]
        for side, name in enumerate(("The chart", plain(self.result.source.name))):
            values, spans = with_intervals(metric, [pair[side][metric] for pair in pairs])
            columns += [Column(name, values.texts, values.values), spans]
        title = f"What it is worth: {metric.label.lower()}"
        return [Sheet(title, columns, strength_caveat(self.result))] if pairs else []

    def notes(self) -> list[str]:
        sure = "The chart always challenges a certain lie, whether or not the strategy did. "
        return [
            (sure if self.result.rules.game.has.deck else "")
            + "A chart cannot adapt, so it suits best the opponents that it was drawn up against.",
            f"The saved {CHART_FILE} can be edited, and named like any strategy.",
        ]

    def template_values(self) -> dict[str, Any]:
        return {"card": card_for(self.result), "strength": self._strength()}

    def tables(self) -> Tables:
        result = self.result
        return {
            CHART_FILE.removesuffix(".csv"): to_rows(list(result.cells.values())),
            "strength": to_rows(result.strength),
            "field": to_rows(result.field),
        }

    def draw(self) -> Drawings:
        from analyzer.report.plots.chart import plots

        return plots(self.result)
