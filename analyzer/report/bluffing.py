"""The economics of a bluff: ratios of a player's figures."""

from collections.abc import Sequence

from analyzer.rules.metrics import GOT_THROUGH, RATIOS, Metric
from analyzer.schema.rows import Measured
from analyzer.stats.estimates import Estimate


def bluff_ratios(players: Sequence[Measured]) -> dict[Metric, list[Estimate]]:
    """A player who never lied, or never challenged, has no value."""
    had = [ratio for ratio, (part, _) in RATIOS.items() if part in players[0]]
    return {ratio: [_ratio(row, ratio) for row in players] for ratio in had}


def _ratio(row: Measured, ratio: Metric) -> Estimate:
    if ratio in row:
        return row[ratio]
    # A result of the first release has only the means.
    part, whole = (row[metric] for metric in RATIOS[ratio])
    found = Estimate(float(part) / float(whole) if whole.value else None)
    return found.complement if ratio == GOT_THROUGH else found
