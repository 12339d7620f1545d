"""Games of a record that have the same rules, in the form in which the engine plays them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from analyzer.engine.kernels import capacity_for
from analyzer.engine.picked import PickedGames
from analyzer.engine.script import ScriptedPlayers
from analyzer.engine.script_layout import Given, Verdict, Word
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.rules.spec import Rules


@dataclass(frozen=True)
class Scripts:
    """`rows` is [row, word]. Each game has `lengths` of them from its `starts`, the deals first."""

    rules: Rules
    rows: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def only(self, games: np.ndarray) -> Self:
        """Some of the games, with a copy of just their rows."""
        starts, lengths = self.starts[games], self.lengths[games]
        firsts = lengths.cumsum() - lengths
        rows = self.rows[np.repeat(starts - firsts, lengths) + np.arange(lengths.sum())]
        return type(self)(self.rules, rows, firsts, lengths)

    def seated(self, watcher: Mix, log: int = -1) -> PickedGames:
        """The games, ready to play, with a `watcher` in each seat and room for `log` events."""
        players = (watcher,) * self.rules.players
        table = Table(self.rules, players, 0, Seating.FIXED, script=ScriptedPlayers)
        return self.put_in(PickedGames(table, len(self), Given.WORDS, Verdict.WORDS, log=log))

    def put_in(self, picked: PickedGames) -> PickedGames:
        """Give the games to a batch of their number, whose table has a `script`."""
        rules, planes = self.rules, capacity_for(self.rules).pack.planes
        picked.look_for(self.rows[:, : Word.WORDS])
        copies = np.full(len(self), rules.copies)
        picked.given[:, : Given.WORDS] = np.column_stack([self.starts, self.lengths, copies])
        deals = self.starts[:, None] + np.arange(rules.players)
        picked.give_hands(self.rows[deals, Word.ITEMS : Word.ITEMS + planes])
        return picked
