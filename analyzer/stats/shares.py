"""One count as a share of another, such as lies among plays, when both vary from game to game."""

import math
from collections.abc import Sequence

from analyzer.stats.estimates import CONFIDENCE, Estimate, t_quantile, unseen_share, wilson


def share_estimate(
    sums: Sequence[float], products: Sequence[Sequence[float]], games: int
) -> Estimate:
    """Estimate the ratio of a part to a whole, by the delta method with a game as the unit.

    `sums` has the totals of the part and the whole over the games, and `products[i][j]` has the
    total of their products in each game.
    """
    part, whole = sums
    if not whole or games < 2:
        return Estimate(part / whole if whole else None)
    error = _ratio_error(sums, products, games)
    margin = t_quantile((1 + CONFIDENCE) / 2, games - 1) * error or unseen_share(games)
    share = part / whole
    return Estimate(share, max(0.0, share - margin), min(1.0, share + margin), error)


def success_estimate(
    sums: Sequence[float], products: Sequence[Sequence[float]], games: int
) -> Estimate:
    """Estimate a rate of success in what may be a handful of tries, such as challenges.

    It takes the arguments of `share_estimate`. The interval is Wilson's, on as many independent
    tries as would give the same standard error.
    """
    found, whole = share_estimate(sums, products, games), sums[1]
    if found.value is None or found.error is None:
        return found
    # A few tries cannot show how they go together, so they never count as more than they are.
    size: float = min(whole, games)
    if found.error:
        size = min(whole, found.value * (1 - found.value) / found.error**2)
    return Estimate(found.value, *wilson(found.value, size, games - 1), found.error)


def cost_estimate(
    sums: Sequence[float], products: Sequence[Sequence[float]], games: int, most: float
) -> Estimate:
    """Estimate a mean amount for each try, from 0 to `most`, by the delta method.

    It takes the arguments of `share_estimate`, and allows for costs too rare to have turned up.
    """
    part, whole = sums
    if not whole or games < 2:
        return Estimate(part / whole if whole else None)
    error, cost = _ratio_error(sums, products, games), part / whole
    margin = max(
        t_quantile((1 + CONFIDENCE) / 2, games - 1) * error, most * unseen_share(int(whole))
    )
    return Estimate(cost, max(0.0, cost - margin), min(float(most), cost + margin), error)


def ratio_estimate(
    sums: Sequence[float],
    products: Sequence[Sequence[float]],
    games: int,
    rare: float,
    low: float = -math.inf,
    high: float = math.inf,
) -> Estimate:
    """Estimate a ratio from `low` to `high` in what may be a handful of games.

    It takes the arguments of `share_estimate`. The interval allows for games too rare to have
    turned up, in which the ratio is as much as `rare` higher or lower.
    """
    part, whole = sums
    if not whole or games < 2:
        return Estimate(part / whole if whole else None)
    error, ratio = _ratio_error(sums, products, games), part / whole
    margin = max(t_quantile((1 + CONFIDENCE) / 2, games - 1) * error, rare * unseen_share(games))
    return Estimate(ratio, max(low, ratio - margin), min(high, ratio + margin), error)


def _ratio_error(sums: Sequence[float], products: Sequence[Sequence[float]], games: int) -> float:
    """Return the standard error of the ratio part / whole, by the delta method."""
    part, whole = sums
    spread = whole**2 * products[0][0] - 2 * part * whole * products[0][1]
    spread += part**2 * products[1][1]
    return math.sqrt(max(spread, 0) * games / (games - 1)) / whole**2
