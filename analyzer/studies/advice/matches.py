"""Finds the simulated games in which a position arises."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np

from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Stop, Totals
from analyzer.engine.table import Table
from analyzer.runner.jobs import Job, games_in
from analyzer.runner.runner import Runner
from analyzer.stats.stopping import looks
from analyzer.strategies.probe.words import (
    COULD_PLAY,
    COUNT_ONLY,
    SET_UP_ONLY,
    WAS_LIE,
    Choice,
    Condition,
)
from analyzer.studies.advice.levels import Level, deals_hand, encoded, levels_of
from analyzer.studies.advice.position import Position

# The share of the games that only count matches, and the share that most positions look through.
_PILOT_SHARE, _USUAL_SHARE = 1 / 40, 1 / 6
# The matches that are wanted at the usual precision, that are enough, and that will just do.
USUAL_MATCHES, _ENOUGH, _FEWEST = 8_000, 4_000, 3_000
# The last two as shares of the games, at the default budget.
_COMMON, _RARE = 0.02, 0.0025
# A search has a bit in its totals for each of its games, so it has at most so many.
_MOST_IN_SEARCH, _BITS = 60_000, 32


@dataclass(frozen=True)
class Matches:
    """The games that match at one level, out of so many `games` that were looked through."""

    level: Level
    conditions: tuple[int, ...]
    games: int
    indices: np.ndarray
    # For each, whether the claim was a lie. Then in how many a play was possible.
    is_lie: np.ndarray
    playable: int
    # Of all the games, those with a claim of as many items, and those with a false one.
    claims: int
    false_claims: int


@dataclass(frozen=True, eq=False, kw_only=True)
class ProbeJob(Job):
    """A job for a table whose guide is the `Probe`."""

    most_at_once = 2_048

    conditions: tuple[int, ...]
    # The indices that its games stand for, if they are not their own.
    among: np.ndarray | None = None

    @property
    def variant(self) -> tuple[int | str, ...]:
        among = b"" if self.among is None else self.among.tobytes()
        return *self.conditions, hashlib.sha256(among).hexdigest()

    def indices_of(self, games: np.ndarray) -> np.ndarray:
        return games if self.among is None else self.among[games]

    def picked(self, games: np.ndarray, stop: Stop) -> PickedGames:
        """Some games, ready to be given their `Choice` and played."""
        words = self.conditions[Condition.LEVELS] + 1
        picked = PickedGames(self.table, len(games), len(Choice), words, stop)
        picked.look_for(np.array(self.conditions))
        picked.indices[:] = self.indices_of(games)
        return picked

    def seen(self, first: int, games: int, trial: int, stop: Stop) -> np.ndarray:
        """Play a range of games as far as the position, and return their rows of `seen`."""
        picked = self.picked(np.arange(first, first + games), stop)
        picked.given[:, Choice.TRIAL] = trial
        picked.play(games)
        return picked.seen


class Pilot(ProbeJob):
    """Counts the games that match at each level."""

    kind = "levels"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        matched = np.count_nonzero(self.seen(first, games, COUNT_ONLY, stop)[:, :-1], axis=0)
        return {"games": np.array([games], object), "matched": matched.astype(object)}


class Search(ProbeJob):
    """Marks each game that matches at a single level and can be set up, and each lie among them."""

    kind = "search"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        match, claim = self.seen(first, games, SET_UP_ONLY, stop).T
        marks = np.zeros((2, -(-self.games // _BITS)), np.int64)
        for row, marked in zip(marks, (match, match & WAS_LIE), strict=True):
            word, bit = np.divmod(first - self.first + np.flatnonzero(marked), _BITS)
            np.add.at(row, word, 1 << bit)
        counts = np.count_nonzero([match & COULD_PLAY, claim, claim & WAS_LIE], axis=1)
        totals = {"games": np.array([games]), "marks": marks, "counts": counts}
        return {name: values.astype(object) for name, values in totals.items()}

    def found(self, totals: Totals) -> tuple[np.ndarray, np.ndarray]:
        """The indices of the matches, and whether each had a lie."""
        bits = totals["marks"].astype(np.int64)[:, :, None] >> np.arange(_BITS) & 1
        matches, lies = bits.reshape(2, -1) != 0
        return self.indices_of(self.first + np.flatnonzero(matches)), lies[matches]


def find_matches(
    runner: Runner, table: Table, position: Position, games: int, wanted: int
) -> list[Matches]:
    """Look through at most so many `games`, until the `wanted` number of them match.

    The matches come last. If a claim is faced and the hand may be dealt, they follow those of them
    that also match at each stricter level.
    """
    games, levels = table.whole(games), levels_of(position)
    level, first = _level(runner, table, position, games)
    found = replace(_none(position, level), games=first)
    for end in looks(games - first, table.group):
        count = len(found.indices)
        has_enough = (
            found.games >= _USUAL_SHARE * games and count * USUAL_MATCHES >= wanted * _ENOUGH
        )
        if runner.stopped or has_enough or count >= wanted:
            break
        found = _with_more(runner, table, found, range(found.games, first + end))
    stricter = levels[: levels.index(level)] if position.claim and deals_hand(position) else []
    games_found = range(len(found.indices))
    return [
        *(
            _with_more(runner, table, _none(position, one), games_found, found.indices)
            for one in stricter
        ),
        found,
    ]


def _none(position: Position, level: Level) -> Matches:
    indices, is_lie = np.zeros(0, np.int64), np.zeros(0, bool)
    return Matches(level, encoded(position, [level]), 0, indices, is_lie, 0, 0, 0)


def _with_more(
    runner: Runner, table: Table, found: Matches, games: range, among: np.ndarray | None = None
) -> Matches:
    """Add the matches in some more games, which stand for those `among` some indices if given."""
    step, parts = table.whole(_MOST_IN_SEARCH), [(found.indices, found.is_lie)]
    jobs = [
        Search(table, min(step, games.stop - at), at, conditions=found.conditions, among=among)
        for at in games[::step]
    ]
    counts, done = np.array([found.playable, found.claims, found.false_claims], object), found.games
    for job, totals in zip(jobs, runner.run(jobs), strict=True):
        if totals:
            parts.append(job.found(totals))
            counts, done = counts + totals["counts"], done + games_in(totals)
    indices, is_lie = map(np.concatenate, zip(*parts, strict=True))
    return Matches(found.level, found.conditions, done, indices, is_lie, *counts)


def _level(runner: Runner, table: Table, position: Position, games: int) -> tuple[Level, int]:
    """Run a pilot to find the strictest level at which enough games should match.

    Returns the level, and the games that the pilot used.
    """
    levels = levels_of(position)
    if len(levels) == 1 or games < 10 * table.group:
        return levels[0], 0
    pilot = table.whole(int(_PILOT_SHARE * games) + 1)
    [totals] = runner.run([Pilot(table, pilot, conditions=encoded(position, levels))])
    counts = totals["matched"].tolist() if totals else [0] * len(levels)
    shares = [count / pilot for count in counts]

    def first_with(share: float, start: int = 0) -> int:
        # If none has enough, nothing is loosened that would hardly add to the matches.
        enough = min(share, 0.8 * shares[-1])
        return next(
            (n for n in range(start, len(levels)) if 0 < shares[n] >= enough), len(levels) - 1
        )

    place = first_with(_ENOUGH / (_USUAL_SHARE * games))
    if deals_hand(position):
        # A small budget is no reason to stray. Nor is time, once the sizes would have to differ.
        near = max(n for n, level in enumerate(levels) if level.has_sizes_of(levels[0]))
        place = min(place, first_with(_COMMON), first_with(min(_RARE, _FEWEST / games), near))
    return levels[place], games_in(totals)
