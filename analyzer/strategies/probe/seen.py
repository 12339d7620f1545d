"""What a player has seen of the cards that are neither in its hand nor in the claimant's."""

from analyzer.engine.context import KernelContext
from analyzer.engine.game import GameState
from analyzer.engine.hands import Hand, excess
from analyzer.engine.moves import Event, EventKind
from analyzer.engine.state import Field, State, items
from analyzer.engine.view import PublicView, View
from analyzer.lanes import I16, Lanes, only
from analyzer.strategies.counting import ShownItems


class SeenItems(State):
    """The items that the player laid, and those that were shown, while it knows where they are."""

    gone = Field(items)  # out of the game
    in_pile = Field(items)
    # Of the last pile that was picked up. They can reach no other hand until the next one is.
    taken, taker = Field(items), Field(I16)

    def __init__(self, context: KernelContext) -> None:
        super().__init__(context)
        self.shown = ShownItems(context)

    def clear(self) -> None:
        super().clear()
        self.shown.clear()

    def watch(self, game: GameState, event: Event, is_mine: Lanes) -> None:
        """`is_mine` says whether the last play is that player's."""
        self.shown.watch(PublicView(game), event)
        if not game.has.pile:
            if event.kind is EventKind.STAND:
                with only(is_mine):
                    self.gone += game.laid
        elif event.kind is EventKind.PLAY:
            self.in_pile += game.laid.where(is_mine)
        elif event.shown is not None:
            self.in_pile += event.shown.where(~is_mine)
        elif event.kind is EventKind.PICK_UP:
            self.taken, self.taker, self.in_pile = self.in_pile, I16(event.seat), 0
        elif event.kind is EventKind.DISCARD:
            self.gone, self.in_pile = self.gone + self.in_pile, 0

    def elsewhere(self, view: View) -> Hand:
        """Those that cannot have been in the claimant's hand. `view` is the player's."""
        if view.has.pile:
            with_third = (self.taker != view.seat) & (self.taker != view.claimant)
            return self.gone + self.in_pile + self.taken.where(with_third)
        shown = self.shown
        return self.gone + excess(
            shown.all_shown - shown.shown[view.seat], shown.claimant_took_back
        )
