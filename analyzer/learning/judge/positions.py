"""Plays games in which a family writes down its decisions, and reads those back."""

from dataclasses import dataclass

import numpy as np

from analyzer.engine.context import DTYPES
from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Outcomes
from analyzer.network.steps import Log, Step
from analyzer.strategies.caller import Laid
from analyzer.strategies.families.policy.moves import usual_plays
from analyzer.strategies.judging.noting import Note
from analyzer.strategies.judging.witness import Witness


@dataclass(frozen=True)
class Positions:
    """The decisions of some games. Those of one game are in order, but games are interleaved.

    `positions[word]` is a word of `Step` or `Note` for each, such as `Note.SLOT` for its game.
    """

    outcomes: Outcomes
    log: np.ndarray

    def __len__(self) -> int:
        return int(self.log[Log.COUNT])

    def __getitem__(self, word: Step | Note) -> np.ndarray:
        return self.steps[:, word]

    @property
    def steps(self) -> np.ndarray:
        """[position, word]."""
        return self.log[Log.WORDS :].reshape(-1, self.log[Log.STEP_WORDS])[: len(self)]

    @property
    def last_steps(self) -> np.ndarray:
        """[game, seat] -> the seat's last position, or -1 if it had none."""
        decided = self.outcomes.arrays.decided
        return np.asarray(decided.reshape(-1, self.outcomes.table.rules.players) - 1)


def positions_in(
    games: PickedGames, count: int, room: int = 0, with_plays: bool = True
) -> Positions:
    """Play the first `count` games of a batch at which a `Witness` or an `Explorer` sits.

    The positions last until the batch is next played. If there are more than `room`, or than in
    any earlier call, the games are played twice. `with_plays` has a witness spell out the plays
    that each position offered.
    """
    words = int(Note.MADE)
    if Witness in games.table.families:
        plays = usual_plays(games.table.rules.game.has) if with_plays else 0
        words = Note.PLAYS + plays * Laid.WORDS
    log = games.arrays.decisions if games.arrays.decisions.size else _empty_log(room, words)
    while True:
        log[Log.COUNT] = 0
        games.keep_decisions(log)
        outcomes = games.play(count)
        if log[Log.COUNT] <= log[Log.ROOM]:
            return Positions(outcomes, log)
        log = _empty_log(int(log[Log.COUNT]) * 5 // 4, words)


def _empty_log(room: int, words: int) -> np.ndarray:
    log = np.zeros(Log.WORDS + (room + 1) * words, DTYPES.decisions)
    log[[Log.ROOM, Log.STEP_WORDS]] = room, words
    return log
