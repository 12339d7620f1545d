"""A player's score, and what the table as a whole did."""

from collections.abc import Sequence

import numpy as np

from analyzer.engine.play import Outcomes, Stop, Totals, play_outcomes
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.runner.jobs import games_in
from analyzer.schema.rows import Estimates
from analyzer.stats.estimates import Sums
from analyzer.stats.shares import share_estimate
from analyzer.studies.rows import Score, estimate
from analyzer.studies.table_targets import target_totals

# Each is one of metrics.MOVES as a share of another, by their places there.
_SHARES = {metrics.LIE_SHARE: (1, 0), metrics.CHALLENGED_SHARE: (2, 0)}


def move_totals(outcomes: Outcomes) -> Totals:
    """The table's moves, and the products that the interval of a ratio of two of them needs."""
    counts = np.array([outcomes.of_table(metric) for metric in metrics.MOVES], np.int64)
    by_group = np.einsum("mgk->mg", counts.reshape(len(counts), -1, outcomes.table.group))
    moves = {"moves": by_group.sum(axis=1), "products": np.einsum("ag,bg->ab", by_group, by_group)}
    return {name: values.astype(object) for name, values in moves.items()}


def move_shares(totals: Totals, groups: int) -> Estimates:
    """The shares of plays that were lies and that were challenged, from `move_totals`."""
    found = {}
    for metric, pair in _SHARES.items():
        sums = [totals["moves"][one] if groups else 0 for one in pair]
        products = [[totals["products"][a, b] if groups else 0 for b in pair] for a in pair]
        found[metric.name] = share_estimate(sums, products, groups)
    return found


class Survey(Score):
    """A sweep's job: the score, and also the bust rate, the safe, the rake, moves and lengths."""

    kind = "survey"
    most_at_once = 32_768

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        outcomes = play_outcomes(self.table, first, games, stop)
        totals, places = outcomes.totals(), self._more()
        rows, columns = [row for row, _ in places.values()], [at for _, at in places.values()]
        more = {f"more_{name}": totals[name][rows, columns] for name in ("sums", "squares")}
        return self.kept(totals) | more | move_totals(outcomes) | target_totals(outcomes)

    def estimates(self, totals: Totals) -> Estimates:
        found, games = super().estimates(totals), games_in(totals)
        found.pop(metrics.RAKE.name, None)  # so that it has one place, with a rake or without
        for place, metric in enumerate(self._more()):
            both = [totals[f"more_{name}"][place] if games else 0 for name in ("sums", "squares")]
            sums = Sums(both[0], both[1], games, self.group)
            found[metric.name] = estimate(self.table.rules, metric, sums)
        return found | move_shares(totals, games // self.group)

    def _more(self) -> dict[Metric, tuple[int, int]]:
        """The metrics that it adds to the score, each with its row and column in the totals."""
        rules = self.table.rules
        rows: list[tuple[int, Sequence[Metric], Sequence[Metric]]] = [
            (rules.players, rules.game.table_metrics, (metrics.SAFE, metrics.RAKE)),
            (rules.players + 1, rules.game.player_metrics, (metrics.BUST_RATE,)),
        ]
        return {m: (row, had.index(m)) for row, had, wanted in rows for m in wanted if m in had}
