"""Stands between the game and player 0, whatever its strategy, to watch it or to overrule it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from analyzer.engine.context import KernelContext
from analyzer.engine.family import Family
from analyzer.engine.game import GameState
from analyzer.engine.moves import Call, Event, Play
from analyzer.engine.players import SeatedPlayers
from analyzer.engine.state import Field, State, amount, items
from analyzer.engine.view import View
from analyzer.lanes import BOOL, I16, Lanes, active, only, where


class Guide(State, ABC):
    """Sees each of player 0's answers, and may replace it by calling `call` or `lay`."""

    challenges, force = Field(BOOL), Field(BOOL)
    value, count, top = Field(I16), Field(I16), Field(I16)
    laid, stake = Field(items), Field(amount)

    # The game itself, with all that is hidden from the players.
    game: GameState

    def guides(self, seat: Lanes) -> Lanes:
        """Whether a seat's answers pass through it. By default, those of player 0 do."""
        return self.game.player[seat] == 0

    def observe(self, event: Event) -> None:
        """Take note of an event."""

    @abstractmethod
    def asked_to_challenge(self, view: View, call: Call, is_lie: Lanes) -> None:
        """See player 0's `call`. `is_lie` is the truth, which no strategy learns."""

    @abstractmethod
    def asked_to_play(self, view: View, play: Play) -> None:
        """See player 0's `play`."""

    def call(self, call: Call) -> None:
        """Set the answer that the game gets to a chance to challenge."""
        self.challenges, self.force = call.challenges, call.force

    def lay(self, play: Play) -> None:
        """Set the play that the game gets."""
        self.value, self.laid, self.count = play.value, play.items, play.count
        self.top, self.stake = play.top, play.stake


class GuidedPlayers(SeatedPlayers):
    """Seated players whose answers pass through a guide."""

    def __init__(
        self, context: KernelContext, families: Sequence[type[Family]], guide: type[Guide]
    ) -> None:
        super().__init__(context, families)
        self.guide = guide(context)
        self._pure = False  # a guide must hear only the questions that really come up

    def forget(self) -> None:
        super().forget()
        self.guide.clear()

    def observe(self, game: GameState, event: Event) -> None:
        super().observe(game, event)
        self.guide.observe(event)

    def challenge(self, game: GameState, seat: Lanes) -> Call:
        guide, call = self.guide, super().challenge(game, seat)
        guide.call(call)
        with only(guide.guides(seat), skip=True):
            guide.asked_to_challenge(View(game, seat), call, game.lie)
        return Call(active() & guide.challenges, guide.force)

    def play(self, game: GameState, seat: Lanes, leads: Lanes) -> Play:
        guide, play = self.guide, super().play(game, seat, leads)
        guide.lay(play)
        with only(guide.guides(seat), skip=True):
            guide.asked_to_play(View(game, seat, leads), play)
        count = where(active(), guide.count, 0)
        return Play(guide.value, guide.laid, count, guide.top, guide.stake)
