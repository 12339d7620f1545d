"""One count as a share of another, such as lies among plays, when both vary from game to game."""

import math
from collections.abc import Sequence

from analyzer.stats.estimates import CONFIDENCE, Estimate, t_quantile, unseen_share


def share_estimate(sums: Sequence[int], products: Sequence[Sequence[int]], games: int) -> Estimate:
    """`sums` are of the part and the whole, and `products` of each with each, over the games.

    The interval is the delta method's, with a game as the unit.
    """
    part, whole = sums
    if not whole or games < 2:
        return Estimate(part / whole if whole else None)
    spread = whole**2 * products[0][0] - 2 * part * whole * products[0][1]
    spread += part**2 * products[1][1]
    error = math.sqrt(spread * games / (games - 1)) / whole**2
    margin = t_quantile((1 + CONFIDENCE) / 2, games - 1) * error or unseen_share(games)
    share = part / whole
    return Estimate(share, max(0.0, share - margin), min(1.0, share + margin), error)
