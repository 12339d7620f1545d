"""Plays a stretch of a table's games, and gives back totals, outcomes or one game's events."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import cast

import numpy as np

from analyzer.engine import counts, ordering, products, tally
from analyzer.engine.context import DTYPES, Arrays, KernelArg, encode_rules
from analyzer.engine.faults import FaultWord, StrategyError
from analyzer.engine.kernels import capacity_for, kernel_for, state_type
from analyzer.engine.log import Entry, entries_in, entry_size, read_events
from analyzer.engine.seating import encode_teams
from analyzer.engine.table import Table
from analyzer.lanes import I16
from analyzer.rules.metrics import Metric

# Arrays of integers that cannot overflow, by name. Totals of separate games merge by adding.
Totals = dict[str, np.ndarray]

_BATCH = 2048
_SELDOM_USED = Arrays._fields[Arrays._fields.index("decided") :]


class Stop:
    """A flag that another thread sets to end kernel calls early. Their results are then useless."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, DTYPES.stop)

    def set(self) -> None:
        self.flag[0] = 1

    def __bool__(self) -> bool:
        return bool(self.flag[0])


@dataclass(frozen=True)
class Outcomes:
    """The seating and the metrics of every game that one kernel call played, in order."""

    table: Table
    arrays: Arrays[np.ndarray]

    @property
    def seating(self) -> np.ndarray:
        """[game, seat] -> the player there."""
        return self._lineups[:, :, 0]

    @property
    def strategy_rows(self) -> np.ndarray:
        """[game, seat] -> the place in `table.strategies` of the strategy played there."""
        return self._lineups[:, :, 1]

    def by_seat(self, metric: Metric) -> np.ndarray:
        """[game, seat] -> the metric."""
        return self._rows[:, :-1, self.table.rules.game.player_metrics.index(metric)]

    def by_player(self, metric: Metric) -> np.ndarray:
        """[game, player] -> the metric."""
        games, players = self.seating.shape
        values = np.empty((games, players), np.int64)
        places = self.seating + np.arange(0, values.size, players)[:, None]
        values.put(places, self.by_seat(metric))
        return values

    def of_player(self, player: int, metric: Metric) -> np.ndarray:
        return np.asarray(self.by_seat(metric)[self.seating == player], np.int64)

    def of_table(self, metric: Metric) -> np.ndarray:
        return self._rows[:, -1, self.table.rules.game.table_metrics.index(metric)]

    def totals(self) -> Totals:
        game = self.table.rules.game
        small = capacity_for(self.table.rules).amount == I16
        sums, squares = tally.unpack(self.arrays.sums, tally.row_width(game))
        games = np.array([int(self.arrays.args[KernelArg.GAMES])], object)
        totals = {
            "games": games,
            "sums": sums,
            "squares": squares,
            **counts.unpack(state_type(self.table.rules).tallies, self.arrays.counts, small),
            **(self._team_totals() if self.table.teams else {}),
        }
        if self.table.products:
            totals |= products.unpack(self.arrays.products, game)
        return totals

    def _team_totals(self) -> Totals:
        """Each team's sums and squares, as [team, objective]. Squares are of whole groups."""
        table = self.table
        scores = np.stack([self.by_player(metric) for metric in table.rules.objectives], axis=2)
        joint = np.stack([scores[:, list(team)].sum(axis=1) for team in table.teams], axis=1)
        groups = joint.reshape(-1, table.group, *joint.shape[1:]).sum(axis=1).astype(object)
        return {"team_sums": groups.sum(axis=0), "team_squares": (groups * groups).sum(axis=0)}

    @property
    def _lineups(self) -> np.ndarray:
        return self.arrays.lineups.reshape(-1, self.table.rules.players, 2)

    @property
    def _rows(self) -> np.ndarray:
        rules = self.table.rules
        return self.arrays.outcomes.reshape(-1, rules.players + 1, tally.row_width(rules.game))


class Recorder:
    """Plays a few games at a time, and keeps the decisions of the strategies that learn.

    Its arrays are made once, and each call writes over the last one's.
    """

    def __init__(self, table: Table, most: int, decisions: np.ndarray, stop: Stop) -> None:
        self.table, self._stop = table, stop
        self._kernel = kernel_for(table.rules, table.families)
        decided = np.zeros(most * table.rules.players, DTYPES.decided)
        arrays = arrays_for(table, 0, most, most, stop)
        self.arrays = arrays._replace(decided=decided, decisions=decisions)
        for row, data in table.data.items():
            arrays.data[2 * row + 1] = data.learns

    def play(self, first: int, games: int) -> Outcomes:
        arrays = self.arrays
        arrays.args[KernelArg.FIRST], arrays.args[KernelArg.GAMES] = first, games
        arrays.decided.fill(0)
        self._kernel(tuple(arrays))
        outcomes = Outcomes(self.table, arrays)
        if arrays.fault[FaultWord.GAME_AFTER] and not self._stop:
            raise cast(StrategyError, fault_in(outcomes))
        return outcomes


def prepare(table: Table, on_compile: Callable[[], None]) -> None:
    """Compile or load all that the table needs, so that playing starts at once."""
    for family in table.families:
        family.link()
    kernel_for(table.rules, table.families, on_compile, table.guide)


def play_totals(table: Table, first: int, games: int, stop: Stop | None = None) -> Totals:
    """The totals of whole groups, in memory that does not grow with `games`."""
    batch = min(games, table.whole(_BATCH))
    if not table.teams:
        return _play(table, first, games, batch, stop).totals()
    # A team's totals are taken from each game's outcome.
    totals: Totals = {}
    for start in range(first, first + games, batch):
        if not (stop and totals):
            some = play_outcomes(table, start, min(batch, first + games - start), stop)
            totals = merged(totals, some.totals())
    return totals


def merged(totals: Totals, more: Totals) -> Totals:
    """The sum of two stretches' totals. The first may be empty."""
    return {name: _sum(totals.get(name), values) for name, values in more.items()}


def _sum(first: np.ndarray | None, second: np.ndarray) -> np.ndarray:
    """A histogram may stop at its last count, so the shorter of two is taken to go on in zeros."""
    if first is None or first.shape == second.shape:
        return second if first is None else first + second
    short, long = sorted((first, second), key=len)
    return np.concatenate([long[: len(short)] + short, long[len(short) :]])


def play_outcomes(table: Table, first: int, games: int, stop: Stop | None = None) -> Outcomes:
    """Play games, and keep the outcome of each."""
    return _play(table, first, games, games, stop)


def play_logged(table: Table, index: int) -> tuple[Outcomes, list[Entry]]:
    """One game, with all its events. It is played twice: first to learn how many there are."""
    events = int(_call(table, index, 1, 1, log=0).arrays.log[0])
    outcomes = _call(table, index, 1, 1, log=events)
    pack = capacity_for(table.rules).pack
    return outcomes, read_events(outcomes.arrays.log, pack, table.rules.players)


def log_of(table: Table, first: int, games: int, stop: Stop) -> np.ndarray:
    """The log of some games, as [event, word]. They are played twice: first to learn its length."""
    events = int(_call(table, first, games, games, stop, log=0).arrays.log[0])
    log = _call(table, first, games, games, stop, log=events).arrays.log
    return entries_in(log, capacity_for(table.rules).pack)


def fault_in(
    outcomes: Outcomes, play_again: Callable[[list[int]], Outcomes] | None = None
) -> StrategyError | None:
    """The error for the first game, if any, in which a plugin broke a rule or raised an exception.

    That game is played again alone, with each plugin replaced by a slow twin that can tell what
    went wrong. `play_again` does so, given the twins' addresses, where the index is not enough.
    """
    table, index = outcomes.table, int(outcomes.arrays.fault[FaultWord.GAME_AFTER]) - 1
    if index < 0:
        return None
    diagnoses = {family: family.diagnosis() for family in table.families}
    links = [diagnosis.address if diagnosis else 0 for diagnosis in diagnoses.values()]
    again = play_again(links) if play_again else _call(table, index, 1, 1, links=links)
    seated = [table.strategies[row] for row in again.strategy_rows[0]]
    breach, turn, seat = outcomes.arrays.fault[
        [FaultWord.BREACH, FaultWord.TURN, FaultWord.SEAT]
    ].tolist()
    culprit = seated[seat]
    diagnosis, game = diagnoses[culprit.family], table.rules.game
    assert diagnosis is not None
    what_it_did = diagnosis.verdict(breach, turn, seat, game)
    replay = {
        "strategies": [strategy.in_short for strategy in seated],
        "game": game.name,
        "rules": table.rules.changes,
        "seating": "fixed",
        "seed": table.seed,
        "index": index,
    }
    if table.teams:
        seats = again.seating[0].tolist()
        replay["strategies"] = [f"seat{n}={strategy.in_short}" for n, strategy in enumerate(seated)]
        replay["team"] = [",".join(f"seat{seats.index(p)}" for p in team) for team in table.teams]
    return StrategyError(f"In game {index}, {culprit.name} {what_it_did}.", replay)


def _play(table: Table, first: int, games: int, batch: int, stop: Stop | None) -> Outcomes:
    outcomes = _call(table, first, games, batch, stop)
    if not stop and (fault := fault_in(outcomes)):
        raise fault
    return outcomes


def _call(
    table: Table,
    first: int,
    games: int,
    batch: int,
    stop: Stop | None = None,
    log: int = -1,
    links: list[int] | None = None,
) -> Outcomes:
    arrays = arrays_for(table, first, games, batch, stop, log, links)
    kernel_for(table.rules, table.families)(tuple(arrays))
    return Outcomes(table, arrays)


def arrays_for(
    table: Table,
    first: int,
    games: int,
    batch: int,
    stop: Stop | None = None,
    log: int = -1,
    links: list[int] | None = None,
) -> Arrays[np.ndarray]:
    """The arguments of one kernel call, which keeps the outcomes of `batch` games at a time.

    `log` is the room for events, or -1 for no log. `links` replaces the addresses of plugins.
    """
    rules, players = table.rules, table.rules.players
    state, width = state_type(rules), tally.row_width(rules.game)
    mixes, odds, strategies = table.encoded
    args = {
        KernelArg.SEED: table.seed,
        KernelArg.FIRST: first,
        KernelArg.GAMES: games,
        KernelArg.BATCH: max(batch, 1),
        KernelArg.GROUP: table.group,
        KernelArg.SHUFFLED: table.seating.shuffled(players),
        KernelArg.ROW: strategies.shape[1],
        KernelArg.ROWS: len(strategies),
        KernelArg.DETAIL: table.detail,
        KernelArg.LOG: log,
        KernelArg.MIXED: any(len(player.drawn) > 1 for player in table.players),
        KernelArg.TEAMS: table.partners.code if table.teams else 0,
        KernelArg.GIVEN: 0,
        KernelArg.SEEN: 0,
        KernelArg.PRODUCTS: table.products,
        KernelArg.SNAPSHOT: 0,
        KernelArg.LINKS_READ: reduce(or_, (family.link_reads() for family in table.families)),
    }
    data = np.zeros((len(strategies), 2), DTYPES.data)
    for row, found in table.data.items():
        data[row, 0] = found.address
    return Arrays(
        args=np.array([args[word] for word in KernelArg], DTYPES.args),
        rules=encode_rules(rules),
        suspicions=state.suspicions(rules),
        seatings=table.orders.ravel(),
        mixes=mixes.ravel(),
        odds=odds,
        strategies=strategies.ravel(),
        links=np.array(links or [family.link() for family in table.families], DTYPES.links),
        data=data.ravel(),
        teams=encode_teams(players, table.teams),
        stop=(Stop() if stop is None else stop).flag,
        lineups=np.zeros(batch * players * 2, DTYPES.lineups),
        order=np.zeros(batch + ordering.PADDING, DTYPES.order),
        outcomes=aligned(batch * (players + 1) * width, DTYPES.outcomes),
        sums=aligned((2 * players + 1) * tally.SUM_PARTS * width, DTYPES.sums),
        products=np.zeros(players * products.ROW * table.products, DTYPES.products),
        counts=np.zeros(counts.room(state.tallies, table.detail), DTYPES.counts),
        log=np.zeros(1 + max(log, 0) * entry_size(capacity_for(rules).pack), DTYPES.log),
        fault=np.zeros(len(FaultWord), DTYPES.fault),
        **{name: np.zeros(0, getattr(DTYPES, name)) for name in _SELDOM_USED},
    )


def aligned(size: int, dtype: np.dtype) -> np.ndarray:
    """Zeros that start on a cache line, so that no row straddles two."""
    raw = np.zeros(size + 64, dtype)
    skip = -raw.ctypes.data % 64 // dtype.itemsize
    return raw[skip : skip + size]
