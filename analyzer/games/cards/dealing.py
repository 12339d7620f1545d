"""Shuffled cards, for a vector of games at once."""

from collections.abc import Callable

from analyzer.engine.draws import DEALER
from analyzer.engine.game import Deal
from analyzer.engine.state import PerSeat, State
from analyzer.games.cards import DECK, RANKS
from analyzer.lanes import I16, Lanes, Local, steps
from analyzer.rules.spec import SUITS


class _Dealer(State):
    # The empty places in this seat's hand and those before it: now, and when the rank began.
    room = PerSeat(I16)
    room_before = PerSeat(I16)


def deal_cards(deal: Deal, decks: Lanes, dealt_up_to: Callable[[Lanes], Lanes]) -> None:
    """Deal the cards. `dealt_up_to` says how many go to a seat and those before it.

    Each card in turn takes one of the places still empty, in a hand or among the cards left over.
    That makes every deal as likely as a shuffle does, with no deck to index.
    """
    dealer, copies = _Dealer(deal.context), SUITS * decks
    for seat in deal.context.seats():
        dealer.room[seat] = dealer.room_before[seat] = dealt_up_to(seat)
        deal.hand[seat] = 0
    for rank in steps(RANKS):
        for first in steps(copies * (rank + 1), start=copies * rank, step=SUITS):
            cards = [first + suit for suit in range(SUITS)]
            places = [deal.key.draw(0, DEALER, card).below(DECK * decks - card) for card in cards]
            for seat in deal.context.seats():
                for place in places:
                    dealer.room[seat] -= place < dealer.room[seat]
        dealt_earlier = Local(I16)
        for seat in deal.context.seats():
            dealt = dealer.room_before[seat] - dealer.room[seat]
            deal.hand[seat] |= deal.context.pack.of(1 << rank, dealt - dealt_earlier.value)
            dealer.room_before[seat], dealt_earlier.value = dealer.room[seat], dealt
