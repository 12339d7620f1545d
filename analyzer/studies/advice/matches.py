"""Finds the simulated games in which a position arises."""

import hashlib
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Stop, Totals
from analyzer.engine.seating import Seating
from analyzer.engine.table import Table
from analyzer.runner.jobs import Job, games_in
from analyzer.runner.runner import Runner
from analyzer.stats.stopping import looks
from analyzer.strategies.probe.words import (
    COULD_PLAY,
    COUNT_ONLY,
    SCOUT,
    SET_UP_ONLY,
    WAS_LIE,
    Choice,
    Condition,
)
from analyzer.studies.advice.levels import Level, deals_hand, encoded, levels_of
from analyzer.studies.advice.position import Position

# The share of the games that only count matches, and the share that most positions look through.
_PILOT_SHARE, _USUAL_SHARE = 1 / 40, 1 / 6
# The matches that are first looked for at the usual precision, and that will just do.
USUAL_MATCHES, _FEWEST = 4_000, 3_000
# The same as shares of the games, at the default budget.
_COMMON, _RARE = 0.02, 0.0025
# A search has a bit in its totals for each of its seats, so it has at most so many games.
_MOST_IN_SEARCH, _BITS = 30_000, 32


@dataclass(frozen=True)
class Matches:
    """The games that match at one level, out of so many `games` that were looked through.

    A match's index is that of its game, times `seats_searched`, plus its seat if that is over 1.
    """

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


def seats_searched(table: Table) -> int:
    """How many seats of a game can stand for player 0's. Where all play alike, any seat can."""
    own, *others = (player.digest for player in table.players)
    are_alike = {own} == set(others) and len({data.sha256 for data in table.data.values()}) <= 1
    return table.rules.players if are_alike and table.seating is not Seating.FIXED else 1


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

    def picked(self, matches: np.ndarray, stop: Stop) -> PickedGames:
        """The games of some indices of matches, ready to be given their `Choice` and played."""
        words, seats = self.conditions[Condition.LEVELS] + 1, seats_searched(self.table)
        picked = PickedGames(self.table, len(matches), len(Choice), words, stop)
        picked.look_for(np.array(self.conditions))
        picked.indices[:], seat = np.divmod(matches, seats)
        picked.given[:, Choice.SEATS] = 1 << seat if seats > 1 else 0
        return picked

    def seen(self, matches: np.ndarray, trial: int, stop: Stop) -> np.ndarray:
        """Play some games as far as the position, and return their rows of `seen`."""
        picked = self.picked(matches, stop)
        picked.given[:, Choice.TRIAL] = trial
        picked.play(len(matches))
        return picked.seen


class Pilot(ProbeJob):
    """Counts the games in which one seat matches at each level."""

    kind = "levels"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        indices, seats = np.arange(first, first + games), seats_searched(self.table)
        seen = self.seen(indices * seats + indices % seats, COUNT_ONLY, stop)
        matched = np.count_nonzero(seen[:, :-1], axis=0)
        return {"games": np.array([games], object), "matched": matched.astype(object)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Search(ProbeJob):
    """Marks each seat that matches at a single level and can be set up, and each lie among them."""

    kind = "search"

    # The conditions less the cards that were seen, which are counted for only one seat of a game.
    for_any_seat: tuple[int, ...]

    @property
    def _seats(self) -> int:
        """How many marks it has for each of its games."""
        return seats_searched(self.table) if self.among is None else 1

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        places, claim = np.arange(first, first + games), None
        if self._seats > 1:
            places, claim = self._scouted(places, stop)
        match, own_claim = self.seen(self._indices_of(places), SET_UP_ONLY, stop).T
        claim = own_claim if claim is None else claim
        marks = np.zeros((2, -(-self.games * self._seats // _BITS)), np.int64)
        for row, marked in zip(marks, (match, match & WAS_LIE), strict=True):
            word, bit = np.divmod(places[marked != 0] - self.first * self._seats, _BITS)
            np.add.at(row, word, 1 << bit)
        counts = np.array([*map(np.count_nonzero, (match & COULD_PLAY, claim, claim & WAS_LIE))])
        totals = {"games": np.array([games]), "marks": marks, "counts": counts}
        return {name: values.astype(object) for name, values in totals.items()}

    def _scouted(self, games: np.ndarray, stop: Stop) -> tuple[np.ndarray, np.ndarray]:
        """Look at all seats of some games at once: the likely matches, and each game's claims."""
        picked = self.picked(games * self._seats, stop)
        picked.look_for(np.array(self.for_any_seat))
        picked.given[:, [Choice.SEATS, Choice.TRIAL]] = (1 << self._seats) - 1, SCOUT
        picked.play(len(games))
        seats, claims = picked.seen.T
        found = np.flatnonzero(seats[:, None] >> np.arange(self._seats) & 1)
        return games[0] * self._seats + found, claims

    def _indices_of(self, places: np.ndarray) -> np.ndarray:
        return places if self.among is None else self.among[places]

    def found(self, totals: Totals) -> tuple[np.ndarray, np.ndarray]:
        """The indices of the matches, and whether each had a lie."""
        bits = totals["marks"].astype(np.int64)[:, :, None] >> np.arange(_BITS) & 1
        matches, lies = bits.reshape(2, -1) != 0
        return self._indices_of(self.first * self._seats + np.flatnonzero(matches)), lies[matches]


class Finder:
    """Looks through at most so many `games` for a position, and can be asked for more matches."""

    def __init__(self, runner: Runner, table: Table, position: Position, games: int) -> None:
        self._runner, self._table, self._position = runner, table, position
        self._games, levels = table.whole(games), levels_of(position)
        level, first = _level(runner, table, position, self._games)
        self._found = replace(_none(position, level), games=first)
        self._ends = [first + end for end in looks(self._games - first, table.group)]
        is_nested = position.claim and deals_hand(position)
        self._stricter = levels[: levels.index(level)] if is_nested else []

    @property
    def has_games_left(self) -> bool:
        return bool(self._ends)

    def find(self, wanted: int) -> list[Matches]:
        """Look on until the `wanted` number of matches have been found in all.

        The matches come last. If a claim is faced and the hand may be dealt, they follow those of
        them that also match at each stricter level.
        """
        while self._ends and len(self._found.indices) < wanted and not self._runner.stopped:
            self._found = self._with_more(self._found, range(self._found.games, self._ends.pop(0)))
        indices = self._found.indices
        empty = (_none(self._position, level) for level in self._stricter)
        return [*(self._with_more(one, range(len(indices)), indices) for one in empty), self._found]

    def _with_more(self, found: Matches, games: range, among: np.ndarray | None = None) -> Matches:
        """Add the matches in some more games, which may stand for those `among` some indices."""
        table, parts = self._table, [(found.indices, found.is_lie)]
        step, ranges = table.whole(_MOST_IN_SEARCH), dict(found.level.ranges)
        ranges.pop("seen", None)
        unseen = encoded(self._position, [replace(found.level, ranges=ranges)])
        search = partial(Search, conditions=found.conditions, among=among, for_any_seat=unseen)
        jobs = [search(table, min(step, games.stop - at), at) for at in games[::step]]
        counts = np.array([found.playable, found.claims, found.false_claims], object)
        done = found.games
        for job, totals in zip(jobs, self._runner.run(jobs), strict=True):
            if totals:
                parts.append(job.found(totals))
                counts, done = counts + totals["counts"], done + games_in(totals)
        indices, is_lie = map(np.concatenate, zip(*parts, strict=True))
        return Matches(found.level, found.conditions, done, indices, is_lie, *counts)


def _none(position: Position, level: Level) -> Matches:
    indices, is_lie = np.zeros(0, np.int64), np.zeros(0, bool)
    return Matches(level, encoded(position, [level]), 0, indices, is_lie, 0, 0, 0)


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

    place = first_with(USUAL_MATCHES / (_USUAL_SHARE * games))
    if deals_hand(position):
        # A small budget is no reason to stray. Nor is time, once the sizes would have to differ.
        near = max(n for n, level in enumerate(levels) if level.has_sizes_of(levels[0]))
        place = min(place, first_with(_COMMON), first_with(min(_RARE, _FEWEST / games), near))
    return levels[place], games_in(totals)
