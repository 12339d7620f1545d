"""Who beats whom?"""

from collections import Counter
from itertools import permutations

import numpy as np

from analyzer.engine.family import Strategy
from analyzer.engine.play import Stop, Totals, play_outcomes
from analyzer.engine.table import Mix
from analyzer.errors import InputError, quoted
from analyzer.runner.jobs import games_in
from analyzer.runner.runner import Runner
from analyzer.stats.cycles import find_cycles
from analyzer.stats.multiple_comparisons import block_totals, clearly_above, side_of
from analyzer.strategies.catalog import as_texts
from analyzer.studies.rows import Score, merit, named, span_of
from analyzer.studies.scoring import scores, within_limit
from analyzer.studies.setup import Json, Setup, Study

# Matchups grow as the square, so only this many of the best ranked play them.
MOST_MATCHED = 300
MOST_CYCLES = 100


class Ranked(Score):
    """A score, and each objective by block, for a paired test against other tables."""

    most_at_once = 4_096

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        outcomes = play_outcomes(self.table, first, games, stop)
        if stop:
            return {"games": np.array([games], object)}
        blocks = [
            block_totals(outcomes.of_player(0, metric), first // self.group, self.group)
            for metric in self.table.rules.objectives
        ]
        return self.kept(outcomes.totals()) | {"blocks": np.array(blocks)}


class Tournament(Study):
    command = "tournament"

    def __init__(self, setup: Setup, strategies: object = None) -> None:
        self._entrants = setup.catalog.read_all(strategies) or setup.catalog.read_all(
            setup.catalog.names
        )
        self._raw = as_texts(strategies) or setup.catalog.names
        if len(self._entrants) < 2:
            raise InputError(
                "A tournament needs at least two strategies. Name none to play all built-in ones."
            )
        [(name, times)] = Counter(s.name for s in self._entrants).most_common(1)
        if times > 1:
            raise InputError(
                f"{times} strategies are named {quoted(name)}. "
                "Give each a name of its own, as in first=honest second=honest."
            )
        self.setup = setup.among(self._entrants)
        self._all = Mix.of(*self._entrants)
        self._games = self.setup.field_table(self._all, self._all).whole(setup.games)
        matched = min(len(self._entrants), MOST_MATCHED)
        tables = len(self._entrants) + matched * (matched - 1)
        self.planned_games = within_limit(tables * self._games)

    def arguments(self) -> Json:
        return {"strategies": self._raw}

    def run(self, runner: Runner) -> Json:
        ranking = self._rank(runner)
        places = {row["name"]: place for place, row in enumerate(ranking[:MOST_MATCHED])}
        matched = [strategy for strategy in self._entrants if strategy.name in places]
        matchups = self._match(runner, matched)
        beats = np.zeros((len(places), len(places)), bool)
        for row in matchups:
            beats[places[row["name"]], places[row["field"]]] = row["beats"]
        cycles = [[ranking[p]["name"] for p in cycle] for cycle in find_cycles(beats, MOST_CYCLES)]
        return {"ranking": ranking, "matchups": matchups, "cycles": cycles}

    def _rank(self, runner: Runner) -> list[Json]:
        metric, count = self.setup.objective, len(self._entrants)
        jobs = [Ranked(self.setup.field_table(s, self._all), self._games) for s in self._entrants]
        totals = runner.run(jobs)
        rows = [
            named(strategy) | job.metrics(played)
            for strategy, job, played in zip(self._entrants, jobs, totals, strict=True)
        ]
        better = self._clearly_better(totals, jobs[0].group)
        order = sorted(range(count), key=lambda place: -merit(metric, rows[place][metric.name]))
        return [
            {
                "rank": rank,
                "rank_low": 1 + int(better[:, place].sum()),
                "rank_high": count - int(better[place].sum()),
                "tied_with_next": rank < count and not better[place, order[rank]],
                **rows[place],
            }
            for rank, place in enumerate(order, start=1)
        ]

    def _clearly_better(self, totals: list[Totals], group: int) -> np.ndarray:
        if any(games_in(played) < self._games for played in totals):
            return np.zeros((len(totals), len(totals)), bool)
        rules, metric = self.setup.rules, self.setup.objective
        blocks = np.array([played["blocks"][rules.objectives.index(metric)] for played in totals])
        above = clearly_above(blocks, self._games, group, span_of(rules, metric))
        return above.T if metric.less_is_better else above

    def _match(self, runner: Runner, matched: list[Strategy]) -> list[Json]:
        rules, metric = self.setup.rules, self.setup.objective
        fair, span = rules.fair_share(metric), span_of(rules, metric)
        mixes, who = [Mix.of(s) for s in matched], [named(s) for s in matched]
        pairs = list(permutations(range(len(matched)), 2))
        tables = (self.setup.field_table(mixes[one], mixes[other]) for one, other in pairs)
        rows, gains = {}, {}
        for pair, (job, totals) in zip(pairs, scores(runner, tables, self._games), strict=True):
            rows[pair] = who[pair[0]] | {"field": who[pair[1]]["name"]} | job.metrics(totals)
            gains[pair] = merit(metric, side_of(job.sums(totals, metric), fair, len(who), span))
        for (one, other), row in rows.items():
            row["beats"] = gains[one, other] > 0 > gains[other, one]
        return list(rows.values())
