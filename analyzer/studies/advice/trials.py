"""Plays the matching games on after each move, many times, and says what the moves are worth."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from analyzer.engine.play import Stop, Totals
from analyzer.engine.table import Table
from analyzer.rules.metrics import Metric
from analyzer.runner.runner import Runner
from analyzer.schema.advise import MoveRow
from analyzer.stats.estimates import Estimate, Sums
from analyzer.stats.multiple_comparisons import chance_each
from analyzer.stats.paired import difference_estimate
from analyzer.stats.stopping import is_within
from analyzer.strategies.probe.words import Choice
from analyzer.studies.advice.candidates import Candidate
from analyzer.studies.advice.matches import ProbeJob
from analyzer.studies.rows import estimate

# The trials of one match are alike in their hidden items, so intervals come from the totals of
# whole *blocks* of matches. There are this many or up to twice that, if the matches allow.
_BLOCKS = 128
# By now the matches themselves limit the precision.
_MOST_TRIALS = 16


@dataclass(frozen=True, eq=False, kw_only=True)
class Trial(ProbeJob):
    """Plays matches on after one move. Its game n is trial n // matches of match n % matches."""

    kind = "trial"

    among: np.ndarray
    block: int  # matches in each
    choice: tuple[int, ...]

    @property
    def variant(self) -> tuple[int | str, ...]:
        return *super().variant, self.block, *self.choice

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        trial, match = np.divmod(np.arange(first, first + games), len(self.among))
        picked = self.picked(self.among[match], stop)
        picked.given[:, Choice.TRIAL], picked.given[:, Choice.TRIAL + 1 :] = trial + 1, self.choice
        outcomes, objectives = picked.play(games), self.table.rules.objectives
        sums = np.zeros((len(objectives), len(self.among) // self.block), np.int64)
        seats = picked.given[:, Choice.SEATS, None]
        is_own = np.where(
            seats, seats == 1 << np.arange(self.table.rules.players), outcomes.seating == 0
        )
        for row, metric in zip(sums, () if stop else objectives, strict=False):
            np.add.at(row, match // self.block, outcomes.by_seat(metric)[is_own].astype(np.int64))
        return {"games": np.array([games], object), "sums": sums.astype(object)}


class Trials:
    """The trials of all the moves so far. Each move has had a power of two in every match."""

    def __init__(
        self,
        table: Table,
        conditions: tuple[int, ...],
        matches: np.ndarray,
        candidates: list[Candidate],
        objective: Metric,
    ) -> None:
        """`matches` has the indices of the games, in rows that are independent of each other."""
        self._table, self._conditions, self._candidates = table, conditions, candidates
        self._objective, rows = objective, max(1, len(matches) // _BLOCKS)
        self._blocks = matches[: len(matches) // rows * rows].reshape(-1, rows * matches.shape[1])
        self._trials = [0] * len(candidates)
        # [move, objective, block]
        shape = (len(candidates), len(table.rules.objectives), len(self._blocks))
        self._sums = np.zeros(shape, object)

    @property
    def games(self) -> int:
        return sum(self._trials) * self._blocks.size

    def play(self, runner: Runner, precision: float, most: int) -> None:
        """Try every move once, and then play on until the intervals are within the `precision`.

        It also stops at the `most` games, and when more trials of these matches would not help.
        """
        moves = list(range(len(self._candidates)))
        while moves:
            jobs = [self._job(move) for move in moves]
            totals = runner.run(jobs)
            if runner.stopped:
                return
            for move, more in zip(moves, totals, strict=True):
                self._sums[move] += more["sums"]
                self._trials[move] = 2 * self._trials[move] or 1
            leading, others = self._too_wide(precision)
            moves = self._affordable(leading, most) or self._affordable(others, most)

    def leading_margin(self) -> float:
        """The most by which the interval of a leading move's worth reaches from its value."""
        order = self._order()
        return _margin(self._worth(m, self._objective) for m in order if self._leads(m, order))

    def widest_margin(self) -> float:
        """The same for every move's worth, and for how far it is behind the best."""
        order = self._order()
        worths = [self._worth(move, self._objective) for move in order]
        return _margin([*worths, *(self._gap(order[0], move) for move in order)])

    def _leads(self, move: int, order: list[int]) -> bool:
        """Whether a move is one of the best two, or cannot be told from the best."""
        return move in order[:2] or not (self._gap(order[0], move).low or 0) > 0

    def rows(self) -> list[MoveRow]:
        """A row for each move, the best first. There are none until all have been tried."""
        order, rules = self._order() if self.games else [], self._table.rules
        return [
            MoveRow(
                move=(one := self._candidates[move]).words,
                kind=one.kind,
                items=one.true + one.false,
                stake=one.stake,
                estimates={metric.name: self._worth(move, metric) for metric in rules.objectives},
                behind=self._gap(order[0], move),
            )
            for move in order
        ]

    def _job(self, move: int) -> Trial:
        """The job that doubles a move's trials."""
        done = self._trials[move] * self._blocks.size
        return Trial(
            self._table,
            done or self._blocks.size,
            done,
            conditions=self._conditions,
            among=self._blocks.ravel(),
            block=self._blocks.shape[1],
            choice=tuple(map(int, self._candidates[move].choice)),
        )

    def _too_wide(self, precision: float) -> tuple[list[int], list[int]]:
        """The moves whose intervals call for more trials: the leading ones, and the others.

        Of two moves whose gap is too wide, the one with fewer trials needs more.
        """
        order, trials = self._order(), self._trials
        best, leading, others = order[0], list[int](), list[int]()
        for move in order:
            gap = self._gap(best, move)
            wide = leading if self._leads(move, order) else others
            if not is_within(self._worth(move, self._objective), precision):
                wide.append(move)
            if not is_within(gap, precision):
                fewest = min(trials[best], trials[move])
                wide += [one for one in (best, move) if trials[one] == fewest]
        return list(dict.fromkeys(leading)), list(dict.fromkeys(others))

    def _affordable(self, moves: list[int], most: int) -> list[int]:
        """Those of some moves, in order, whose trials can be doubled within the `most` games."""
        found, left = [], most - self.games
        for move in moves:
            games = self._trials[move] * self._blocks.size
            if games <= left and self._trials[move] < _MOST_TRIALS:
                found.append(move)
                left -= games
        return found

    def _order(self) -> list[int]:
        def merit(move: int) -> float:
            return self._objective.merit(float(self._worth(move, self._objective)))

        return sorted(range(len(self._candidates)), key=merit, reverse=True)

    def _worth(self, move: int, metric: Metric) -> Estimate:
        sums = self._in_sums(self._of(move, metric), self._trials[move])
        return estimate(self._table.rules, metric, sums)

    def _gap(self, better: int, worse: int) -> Estimate:
        """How far one move is behind another.

        The intervals of all the pairs hold simultaneously, so they allow for picking the best.
        """
        if better == worse:
            return Estimate(0.0, 0.0, 0.0, 0.0)
        metric, trials = self._objective, max(self._trials[better], self._trials[worse])
        ahead, behind = (self._of(m, metric) * (trials // self._trials[m]) for m in (better, worse))
        gaps = behind - ahead if metric.less_is_better else ahead - behind
        span, chance = self._table.rules.span(metric), chance_each(len(self._candidates))
        differing = int(np.count_nonzero(gaps))
        return difference_estimate(self._in_sums(gaps, trials), differing, span, chance)

    def _of(self, move: int, metric: Metric) -> np.ndarray:
        return np.asarray(self._sums[move, self._table.rules.objectives.index(metric)])

    def _in_sums(self, totals: np.ndarray, trials: int) -> Sums:
        """The `Sums` of each block's total over so many trials of its matches."""
        games, group = self._blocks.size * trials, self._blocks.shape[1] * trials
        return Sums(totals.sum(), (totals * totals).sum(), games, group)


def _margin(estimates: Iterable[Estimate]) -> float:
    return max(((one.ends[1] - one.ends[0]) / 2 for one in estimates if one.ends), default=0.0)
