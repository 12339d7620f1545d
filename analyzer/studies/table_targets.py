"""Two figures that a designer sets targets for: the first seat's advantage, and a long game.

A run that an earlier release began has them only from the games played since, so their totals
include their own number of games.
"""

from functools import cache

import numpy as np

from analyzer.engine.counts import TURN_BINS, first_turn
from analyzer.engine.play import Outcomes, Totals
from analyzer.engine.seating import Seating
from analyzer.engine.table import Table
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.stats.estimates import Estimate, Sums, mean_estimate
from analyzer.stats.quantiles import quantile_estimate


def target_totals(outcomes: Outcomes) -> Totals:
    """The totals that `first_seat_advantage` and `long_game` read."""
    table, turns = outcomes.table, outcomes.of_table(metrics.TURNS)
    # The last bin has no end, so its games count as beyond them all, like the unfinished ones.
    ended = (outcomes.of_table(metrics.UNFINISHED_RATE) == 0) & (turns < first_turn(TURN_BINS - 1))
    leads = []
    for objective in table.rules.objectives:
        by_seat = outcomes.by_seat(objective).reshape(-1, table.group * table.rules.players)
        weights = np.tile([table.rules.players - 1, *[-1] * (table.rules.players - 1)], table.group)
        leads.append(by_seat @ weights)
    return {
        "target_games": np.array([len(turns)], object),
        "lengths": np.bincount(_bins_by_turns()[turns[ended]]),
        "first_seat": np.array(
            [[int(lead.sum()), _sum_of_squares(lead)] for lead in leads], object
        ),
    }


def first_seat_advantage(table: Table, totals: Totals, objective: Metric) -> Estimate:
    """How much better the first seat does than the mean of all seats.

    It is unknown if the seats are fixed and the players differ, as skill would pass for the seat's.
    """
    rules, games = table.rules, _games(totals)
    if not games or (table.seating is Seating.FIXED and not _all_alike(table)):
        return Estimate(None)
    total, squares = totals["first_seat"][rules.objectives.index(objective)]
    sums = Sums(total, squares, games * rules.players, table.group * rules.players)
    found = mean_estimate(sums, span=rules.span(objective) * rules.players)
    return -found if objective.less_is_better else found


def long_game(totals: Totals) -> Estimate:
    """The turns within which nine games in ten end. It is unknown if more are left unfinished."""
    games = _games(totals)
    return quantile_estimate(totals["lengths"], games, 90, first_turn) if games else Estimate(None)


def _games(totals: Totals) -> int:
    return int(totals.get("target_games", [0])[0])


def _all_alike(table: Table) -> bool:
    # A digest leaves out a policy's weights.
    return len({(mix.digest, *(one.data for one in mix.drawn)) for mix in table.players}) == 1


def _sum_of_squares(numbers: np.ndarray) -> int:
    """Exactly, though it may not fit 64 bits."""
    high, low = np.divmod(numbers, 1 << 16)
    return (int(high @ high) << 32) + (int(high @ low) << 17) + int(low @ low)


@cache
def _bins_by_turns() -> np.ndarray:
    return np.repeat(np.arange(TURN_BINS - 1), np.diff([*map(first_turn, range(TURN_BINS))]))
