"""Saves a long picked game as it goes, so that it need not be played again from its deal.

A snapshot holds every variable of one game and of its players, as they stood between two turns. It
is only a shortcut: a game that has none is played from its deal, and comes out the same.
"""

from analyzer.engine.context import KernelArg, KernelContext
from analyzer.engine.game import GameState
from analyzer.engine.state import Field, State
from analyzer.lanes import (
    BOOL,
    I32,
    I64,
    Buffer,
    Kind,
    Lanes,
    Local,
    active_lanes,
    only,
    steps,
    when,
)

# Playing this many turns again costs about as much as loading a snapshot.
_TURNS_APART = 48


class Snapshots(State):
    """Copies games between their lanes and their rows of `snapshots`.

    It covers each `State` that was made before it. The kernel works out the length of a row, and
    hands it out as `KernelArg.SNAPSHOT` even if it plays no game.
    """

    taken_at = Field(I32)  # the turn of the game's latest snapshot

    def __init__(self, context: KernelContext) -> None:
        super().__init__(context)
        self._stores = [store for state in context.states for store in state.stores.values()]
        self._words = Local(I64, 1 + sum(words for _, words in context.memories), shared=True)
        for store in self._stores:
            words = I64(sum(map(_words_in, store.form.kinds)))
            for _ in range(store.depth):
                words *= context.players
            self._words.value += words
        context.arrays.args[KernelArg.SNAPSHOT] = self._words.value

    def take(self, game: GameState) -> None:
        """Save each running game that has gone far enough since its last snapshot."""
        with only(game.running & (I32(game.turns) >= self.taken_at + _TURNS_APART), skip=True):
            self.taken_at = game.turns
            for lane in active_lanes():
                self.context.arrays.has_snapshot[game.slot] = 1
                self._copy(lane, game.slot, saving=True)

    def load(self, lane: Lanes, slot: Lanes) -> None:
        """Move a game that has just been dealt on to its snapshot, if it has one."""
        with when(self.context.arrays.has_snapshot[slot] != 0):
            self._copy(lane, slot, saving=False)

    def _copy(self, lane: Lanes, slot: Lanes, saving: bool) -> None:
        row = self.context.arrays.snapshots.after(I64(slot) * self._words.value)
        used = Local(I64, shared=True)

        def next_place(kind: Kind, words: int) -> Buffer:
            place = row.after(used.value).as_kind(I32 if kind == BOOL else kind)
            used.value += words
            return place

        def copy_variables(depth: int, index: list[Lanes]) -> None:
            for store in (store for store in self._stores if store.depth == depth):
                kinds = store.form.kinds
                places = [next_place(kind, _words_in(kind)) for kind in kinds]
                if saving:
                    for place, part in zip(
                        places, store.form.split(store.read(index)), strict=True
                    ):
                        place[0] = part
                else:
                    pairs = zip(kinds, places, strict=True)
                    parts = [at[0] != 0 if kind == BOOL else at[0] for kind, at in pairs]
                    store.write(index, store.form.join(parts))
            if any(store.depth > depth for store in self._stores):
                for seat in self.context.seats():
                    copy_variables(depth + 1, [*index, seat])

        copy_variables(0, [])
        own = [(memory.after(I64(lane) * words), words) for memory, words in self.context.memories]
        # The first word of the log is its length, which serves a batch of one game.
        for memory, words in [*own, (self.context.arrays.log, 1)]:
            place = next_place(I32, words)
            source, target = (memory, place) if saving else (place, memory)
            for word in steps(I32(words)):
                target[word] = source[word]


def _words_in(kind: Kind) -> int:
    return 2 if kind.bits > 32 else 1
