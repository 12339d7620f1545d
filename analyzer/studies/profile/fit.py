"""Sets the games that were held out beside those that the groups' strategies play."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from analyzer.engine.play import Totals
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import AllMetrics, Job
from analyzer.runner.runner import Runner
from analyzer.schema.profile import FitRow
from analyzer.stats.estimates import Sums
from analyzer.studies.profile.seats import Seats
from analyzer.studies.rows import estimate
from analyzer.studies.search.budget import StoppedError

# The strategies play about this many turns in each of the two seatings.
_TURNS = 2_000_000
_FIGURES = (metrics.TURNS, *metrics.MOVES, metrics.SAFE, metrics.UNFINISHED_RATE)


def fit_rows(
    runner: Runner,
    seats: Seats,
    held_out: np.ndarray,
    groups: np.ndarray,
    field: Mix,
    tables: Mapping[int, Rules],
    seed: int,
) -> list[FitRow]:
    """`groups` is [account] -> its place in the `field`, and `tables` is by their size."""
    games = np.flatnonzero(held_out)
    repeats = max(1, round(_TURNS / seats.of_games(metrics.TURNS)[games].sum()))
    places = zip(seats.firsts[games].tolist(), seats.sizes[games].tolist(), strict=True)
    lineups = [
        tuple(groups[seats.account[first : first + size]].tolist()) for first, size in places
    ]

    def jobs(tallies: Counter[tuple[Mix, ...]]) -> Iterator[Job]:
        first = 0
        for players, count in tallies.items():
            table = Table(tables[len(players)], players, seed, Seating.FIXED)
            yield AllMetrics(table, count * repeats, first)
            first += count * repeats

    alone = [Mix.of(strategy) for strategy in field.strategies]
    as_seated = Counter(tuple(alone[group] for group in lineup) for lineup in lineups)
    as_drawn = Counter((field,) * len(lineup) for lineup in lineups)
    runner.watcher.plan(2 * repeats * len(games))
    runner.watcher.status("Trying the strategies")
    played = [runner.run(list(jobs(one))) for one in (as_seated, as_drawn)]
    if runner.stopped:
        raise StoppedError

    rules, rows = tables[max(tables)], []
    for metric in (one for one in _FIGURES if one in rules.game.table_metrics):
        if metric.is_rate and "max_turns" not in rules.values:
            continue
        values = seats.of_games(metric)[games].astype(np.int64)
        real = Sums(int(values.sum()), int(values @ values), len(games))
        sums = (real, *(_of_tables(totals, metric, rules) for totals in played))
        rows.append(FitRow(metric.name, *(estimate(rules, metric, one) for one in sums)))
    return rows


def _of_tables(totals: Sequence[Totals], metric: Metric, rules: Rules) -> Sums:
    """The sums of a figure over tables of any size. A table's own row is the middle one."""
    column = rules.game.table_metrics.index(metric)
    total, squares = (
        sum(one[name][len(one[name]) // 2, column] for one in totals)
        for name in ("sums", "squares")
    )
    return Sums(total, squares, sum(one["games"][0] for one in totals))
