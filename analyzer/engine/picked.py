"""Plays games that are picked by their indices, handing decisions out and taking moves in.

A game is a function of its seed, its index, and any hands and moves that it is given. So to go on
with one is to play it again with one move more, which keeps every strategy's memory right. A long
game is played again from its latest snapshot, and any other from its deal.
"""

import numpy as np

from analyzer.engine.context import DTYPES, Arrays, KernelArg
from analyzer.engine.faults import FaultWord
from analyzer.engine.kernels import capacity_for, kernel_for
from analyzer.engine.play import Outcomes, Stop, arrays_for, fault_in
from analyzer.engine.table import Table
from analyzer.errors import RunError

_ALL = slice(None)


class PickedGames:
    """A reusable batch of chosen games. Fill in `indices` and `given`, and then `play`.

    Each call writes over the last one's outcomes. The table's guide or scripted family says what
    the rows of `given` and `seen` mean. After any change to a game but a further move, `rewind` it.
    """

    def __init__(
        self,
        table: Table,
        most: int,
        given: int,
        seen: int,
        stop: Stop | None = None,
        log: int = -1,
        one_game: bool = False,
    ) -> None:
        """`one_game` says that so few moves will be played that the compile is all that counts."""
        self._one_game = one_game
        self.table, self._stop = table, Stop() if stop is None else stop
        self._kernel = kernel_for(
            table.rules, table.families, guide=table.guide, script=table.script, one_game=one_game
        )
        self.indices = np.zeros(most, DTYPES.indices)
        self.made = np.zeros(most, DTYPES.made)
        self.given = np.zeros((most, given), DTYPES.given)
        self.seen = np.zeros((most, seen), DTYPES.seen)
        arrays = arrays_for(table, 0, most, most, self._stop, log)
        arrays.args[KernelArg.GIVEN], arrays.args[KernelArg.SEEN] = given, seen
        planes = capacity_for(table.rules).pack.planes
        self._deals = np.zeros((most, table.rules.players, 1 + planes), DTYPES.deals)
        self._use(
            arrays._replace(
                indices=self.indices,
                made=self.made,
                seen=self.seen.ravel(),
                deals=self._deals.ravel(),
                has_snapshot=np.zeros(most, DTYPES.has_snapshot),
            )
        )
        words = int(self._run(0).arrays.args[KernelArg.SNAPSHOT])
        self._use(self.arrays._replace(snapshots=np.zeros(most * words, DTYPES.snapshots)))

    def give_hands(self, planes: np.ndarray) -> None:
        """Have the games start from the hands in [game, seat, plane], and not be dealt."""
        self._deals[:, :, 0], self._deals[:, :, 1:] = 1, planes

    @property
    def hands_dealt(self) -> np.ndarray:
        """[game, seat, plane] -> the hands from which the games that have been played started."""
        return self._deals[:, :, 1:]

    def rewind(self, slots: np.ndarray | slice = _ALL) -> None:
        """Drop the snapshots of some games, so that they are next played from their deals."""
        self.arrays.has_snapshot[slots] = 0

    def look_for(self, conditions: np.ndarray) -> None:
        """Set the `conditions` that the table's guide or script reads."""
        self._use(self.arrays._replace(conditions=conditions.astype(DTYPES.conditions).ravel()))

    def keep_decisions(self, decisions: np.ndarray) -> None:
        """Set the memory in which a family keeps its decisions, and count none for any seat."""
        decided = np.zeros(len(self.indices) * self.table.rules.players, DTYPES.decided)
        self._use(self.arrays._replace(decided=decided, decisions=decisions))

    def widen(self) -> None:
        """Double the room for each game's moves."""
        self.given = np.hstack([self.given, np.zeros_like(self.given)])
        self.arrays.args[KernelArg.GIVEN] = self.given.shape[1]
        self._use(self.arrays)

    def play(self, games: int) -> Outcomes:
        """Play the first `games` of `indices`. Raises RunError if a user's strategy fails."""
        self._run(games)
        if self.arrays.fault[FaultWord.GAME_AFTER] and not self._stop:
            self.rewind()  # or a game might go on from after its fault
            raise RunError(self._fault(games))
        return self._outcomes

    def _use(self, arrays: Arrays[np.ndarray]) -> None:
        self.arrays = arrays._replace(given=self.given.ravel())
        self._outcomes, self._arguments = Outcomes(self.table, self.arrays), tuple(self.arrays)

    def _run(self, games: int) -> Outcomes:
        arrays = self.arrays
        arrays.args[KernelArg.GAMES], arrays.log[0], arrays.fault[FaultWord.GAME_AFTER] = (
            games,
            0,
            0,
        )
        self._kernel(self._arguments)
        return self._outcomes

    def _fault(self, games: int) -> str:
        """Play the game that went wrong again alone, and return the message for it."""
        index = self.arrays.fault[FaultWord.GAME_AFTER] - 1
        widths = self.given.shape[1], self.seen.shape[1]
        alone = PickedGames(self.table, 1, *widths, one_game=self._one_game)
        alone.look_for(self.arrays.conditions)
        alone.keep_decisions(self.arrays.decisions)
        # One index may have been picked several times, with other moves.
        for slot in np.flatnonzero(self.indices[:games] == index):
            alone.indices[0], alone.given[0] = index, self.given[slot]
            alone._deals[0] = self._deals[slot]
            alone.rewind()
            if alone._run(1).arrays.fault[FaultWord.GAME_AFTER]:
                break

        def again(links: list[int]) -> Outcomes:
            alone.arrays.links[:] = links
            alone.rewind()
            return alone._run(1)

        return str(fault_in(alone._outcomes, again))
