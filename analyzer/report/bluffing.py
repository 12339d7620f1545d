"""The economics of a bluff, as ratios of a player's means."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.report.words import UNKNOWN
from analyzer.rules.metrics import CAUGHT, CHALLENGES, LIES, LIES_CAUGHT, PAID_CAUGHT, Metric
from analyzer.schema.rows import Measured


@dataclass(frozen=True)
class Ratio:
    label: str
    unit: str
    # None for a player who never lied, or never challenged.
    values: Sequence[float | None]
    is_share: bool = True

    @property
    def texts(self) -> list[str]:
        form = ".1%" if self.is_share else ",.1f"
        return [UNKNOWN if value is None else format(value, form) for value in self.values]


def bluff_ratios(players: Sequence[Measured]) -> list[Ratio]:
    def ratios(part: Metric, whole: Metric) -> list[float | None]:
        return [float(r[part]) / float(r[whole]) if r[whole].value else None for r in players]

    through = [None if share is None else 1 - share for share in ratios(LIES_CAUGHT, LIES)]
    found = [Ratio("Got through", "% of its lies", through)]
    if PAID_CAUGHT in players[0]:
        found.append(Ratio("Cost of a lie", "chips per lie", ratios(PAID_CAUGHT, LIES), False))
    return [*found, Ratio("Called right", "% of its challenges", ratios(CAUGHT, CHALLENGES))]
