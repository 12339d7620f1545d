"""Simulates the record of a game server, in which the strategy behind each account is known.

The sample record, the benchmark and the tests of `profile` are made with it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
import pyarrow as pa

from analyzer.engine.family import Family, Parameter, Strategy, defaults_of
from analyzer.engine.moves import Call
from analyzer.engine.play import Stop, log_of, play_outcomes
from analyzer.engine.seating import PartnerSeats, Seating
from analyzer.engine.table import Mix, Table, in_order
from analyzer.engine.view import View
from analyzer.games import GAMES, read_rules
from analyzer.lanes import BOOL
from analyzer.records.writing import record_rows
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.adaptive import Adaptive
from analyzer.strategies.families.policy import Policy
from analyzer.strategies.families.threshold import Threshold

_GAMES_AT_ONCE, _MERCY_DRAW = 2_000, 200


def _spared(call: Call, view: View, mercy: Any) -> Call:
    spares = (view.partners & 1 << view.claimant != 0) & view.chance(mercy, _MERCY_DRAW)
    return Call(BOOL(call.challenges) & ~spares, call.force)


class SparingThreshold(Threshold):
    """`threshold`, but it drops a share of its challenges to a partner."""

    mercy = Parameter(1.0)

    def challenge(self, view: View) -> Call:
        return _spared(super().challenge(view), view, self.mercy)


class SparingAdaptive(Adaptive):
    """`adaptive`, but it drops a share of its challenges to a partner."""

    mercy = Parameter(1.0)

    def challenge(self, view: View) -> Call:
        return _spared(super().challenge(view), view, self.mercy)


class SparingPolicy(Policy):
    """A policy that drops a share of its challenges to a partner."""

    mercy = Parameter(1.0)

    def challenge(self, view: View) -> Call:
        return _spared(super().challenge(view), view, self.mercy)


_SPARING: dict[type[Family], type[Family]] = {
    Threshold: SparingThreshold,
    Adaptive: SparingAdaptive,
    Policy: SparingPolicy,
}


class Server:
    """Plays games among `accounts`, which has the strategy of each by its name, as it is typed."""

    def __init__(
        self,
        accounts: Mapping[str, str],
        game: str = "chips",
        rules: Mapping[str, Any] | None = None,
        seed: int = 1,
        families_of: Sequence[str] = (),
    ) -> None:
        """Its kernel also has the `families_of` some strategies, so that servers can share one."""
        self.accounts, self.rules = dict(accounts), read_rules(GAMES[game], rules or {})
        self._places = {name: place for place, name in enumerate(accounts)}
        self._random, self._seeds = np.random.default_rng(seed), count(seed * 10**6)
        self._catalog, self._batches, self._games = Catalog(), list[Any](), 0
        self._read = {text: self._strategy(text) for text in dict.fromkeys(accounts.values())}
        # Every table has all the families, so that one kernel plays them.
        self._families = in_order(
            self._strategy(text).family for text in (*self._read, *families_of)
        )

    def play(self, games: int, among: Sequence[str] | None = None) -> None:
        """Play games whose seats are drawn from some accounts, or by default from all."""
        self._play(games, [], among or list(self.accounts), PartnerSeats.TOGETHER)

    def play_friends(self, games: int, friends: Sequence[str]) -> None:
        """Play games at which these accounts sit in this order, with others in any seats left."""
        seated = [(name, self._read[self.accounts[name]]) for name in friends]
        self._play(games, seated, list(self.accounts), None)

    def play_partners(
        self,
        games: int,
        pair: Sequence[str],
        mercy: float = 1.0,
        strategy: str | None = None,
        partners: str = "anywhere",
        among: Sequence[str] | None = None,
    ) -> None:
        """Play games with a team, which drops a share of its challenges or plays a `strategy`."""
        own = (self._read[self.accounts[name]].changed({"mercy": mercy}) for name in pair)
        played = [self._strategy(strategy).changed({"mercy": 0.0})] * 2 if strategy else own
        seated = list(zip(pair, played, strict=True))
        self._play(games, seated, among or list(self.accounts), PartnerSeats(partners))

    def record(self) -> Any:
        """The record so far as an Arrow table, with the games numbered in a random order."""
        table = pa.Table.from_batches(self._batches)
        numbers = 1 + self._random.permutation(self._games)[table["game"].to_numpy()]
        return table.set_column(0, "game", pa.array(numbers)).sort_by("game")

    def _strategy(self, text: str) -> Strategy:
        found = self._catalog.read(text)
        family = _SPARING.get(found.family, found.family)
        return replace(found, family=family, values={**defaults_of(family), **found.values})

    def _play(
        self,
        games: int,
        seated: Sequence[tuple[str, Strategy]],
        among: Sequence[str],
        partners: PartnerSeats | None,
    ) -> None:
        """Play games with some accounts `seated`. Given `partners`, those are a team."""
        taken, by_strategy = dict(seated), dict[str, list[int]]()
        for name in (name for name in among if name not in taken):
            by_strategy.setdefault(self.accounts[name], []).append(self._places[name])
        own = [Mix.of(strategy) for _, strategy in seated]
        weights = tuple(map(len, by_strategy.values()))
        field = Mix(tuple(map(self._read.__getitem__, by_strategy)), weights)
        players = (*own, *[field] * (self.rules.players - len(own)))
        # [row of a table's strategies] -> the accounts that play it.
        holders = [*([self._places[name]] for name in taken), *by_strategy.values()]
        while games > 0:
            table = Table(self.rules, players, next(self._seeds), extra_families=self._families)
            if partners is None:
                table = replace(table, seating=Seating.ROTATED)
            elif seated:
                table = replace(table, teams=((0, 1),), partners=partners)
            games -= self._keep(table, min(games, _GAMES_AT_ONCE), holders)

    def _keep(self, table: Table, games: int, holders: Sequence[Sequence[int]]) -> int:
        """Play some games, and keep those in which no account drew two seats. Returns how many."""
        rows = play_outcomes(table, 0, games).strategy_rows
        sizes = np.array([len(some) for some in holders])
        picks = (sizes.cumsum() - sizes)[rows] + self._random.integers(sizes[rows])
        seating = np.concatenate(holders)[picks]
        is_kept = (np.diff(np.sort(seating), axis=1) != 0).all(axis=1)
        log = log_of(table, 0, games, Stop())
        batch = record_rows(self.rules, log, 0, seating, list(self.accounts))
        slots = batch["game"].to_numpy()
        numbers = pa.array(self._games + is_kept.cumsum()[slots] - 1)
        self._batches.append(batch.set_column(0, "game", numbers).filter(is_kept[slots]))
        self._games += int(is_kept.sum())
        return int(is_kept.sum())
