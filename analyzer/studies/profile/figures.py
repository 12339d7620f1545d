"""The results and habits of accounts, or of groups, with their intervals."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from analyzer.engine.products import ratios_of
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.spec import Rules
from analyzer.schema.profile import CHALLENGE_SHARE, MEAN_STAKE, OWN_LIE_SHARE, cost_metric
from analyzer.schema.rows import Estimates
from analyzer.stats.estimates import Estimate
from analyzer.stats.shares import ratio_estimate, success_estimate
from analyzer.studies.profile.seats import Seats
from analyzer.studies.profile.survey import Survey

_Estimator = Callable[[Sequence[float], Sequence[Sequence[float]], int], Estimate]
# A figure is the total of a part over that of a whole. A seat counts where neither is NaN.
_Figure = tuple[Metric, np.ndarray, np.ndarray, _Estimator]


def figures_by(
    labels: np.ndarray, count: int, seats: Seats, survey: Survey, rules: Rules, objective: Metric
) -> list[Estimates]:
    """The figures of each of `count` sets of seats. `labels` is [row] -> its set, or -1.

    `rules` are those of the largest table.
    """
    # Seats of one game are not independent, so a set's seats in a game are one observation.
    keys, units = np.unique((labels + 1) * len(seats.sizes) + seats.game, return_inverse=True)
    owners = keys // len(seats.sizes)
    found: list[Estimates] = [{} for _ in range(count)]
    for metric, part, whole, estimator in _figures(seats, survey, rules, objective):
        is_known = ~np.isnan(part + whole)
        x, n, known = (np.bincount(units, np.where(is_known, v, 0)) for v in (part, whole, 1))
        terms = (x, n, x * x, x * n, n * n, known > 0)
        sums = np.array([np.bincount(owners, term, count + 1)[1:] for term in terms])
        for row, (x, n, xx, xn, nn, games) in zip(found, sums.T.tolist(), strict=True):
            row[metric.name] = estimator((x, n), ((xx, xn), (xn, nn)), int(games))
    return found


def _figures(seats: Seats, survey: Survey, rules: Rules, objective: Metric) -> Iterator[_Figure]:
    def of(metric: Metric) -> np.ndarray:
        is_known = seats.has_lies if metric in (metrics.LIES, metrics.LIES_CAUGHT) else True
        return np.where(is_known, seats.of_seats(metric), np.nan)

    ended = np.where(seats.is_stopped[seats.game], np.nan, 1.0)
    for metric in rules.player_metrics:
        yield metric, of(metric), ended, _estimator(metric, rules)
    for ratio, (part, whole) in ratios_of(rules.game).items():
        counted = of(whole) - of(part) if ratio == metrics.GOT_THROUGH else of(part)
        yield ratio, counted, of(whole), _estimator(ratio, rules)
    yield OWN_LIE_SHARE, of(metrics.LIES), of(metrics.PLAYS), success_estimate
    yield CHALLENGE_SHARE, of(metrics.CHALLENGES), survey.chances_to_call, success_estimate
    if rules.game.has.stakes:
        of_stakes = partial(ratio_estimate, rare=rules["min_stake"], low=0)
        yield MEAN_STAKE, survey.staked, of(metrics.PLAYS), of_stakes
    of_costs = partial(ratio_estimate, rare=rules.span(objective) / rules.players)
    yield cost_metric(objective), survey.costs, np.ones(len(seats)), of_costs


def _estimator(metric: Metric, rules: Rules) -> _Estimator:
    """How to estimate one of a game's own figures, allowing for the largest that it can have."""
    if metric.is_rate:
        return success_estimate
    if metric in (metrics.NET_CHIPS, metrics.SAFE_WON):
        span, low = rules.span(metric), -rules["buy_in"] if metric.signed else 0
        return partial(ratio_estimate, rare=span, low=low, high=span + low)
    if metric in (*rules.game.payments, metrics.COST_PER_LIE):
        return partial(ratio_estimate, rare=rules["min_stake"], low=0, high=rules["buy_in"])
    high = rules.players if metric == metrics.PLACE else math.inf
    return partial(ratio_estimate, rare=1, low=0, high=high)
