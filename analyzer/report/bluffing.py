"""The economics of a bluff, as ratios of a player's means."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.report.words import UNKNOWN, Json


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


def bluff_ratios(players: Sequence[Json]) -> list[Ratio]:
    def ratios(part: str, whole: str) -> list[float | None]:
        return [row[part] / row[whole] if row[whole] else None for row in players]

    through = [None if share is None else 1 - share for share in ratios("lies_caught", "lies")]
    found = [Ratio("Got through", "% of its lies", through)]
    if "paid_caught" in players[0]:
        found.append(Ratio("Cost of a lie", "chips per lie", ratios("paid_caught", "lies"), False))
    return [*found, Ratio("Called right", "% of its challenges", ratios("caught", "challenges"))]
