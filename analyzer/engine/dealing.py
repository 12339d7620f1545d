"""Shuffled cards and rolled dice, for a vector of games at once."""

from analyzer.engine.draws import DEALER, Key
from analyzer.engine.game import Deal
from analyzer.engine.hands import CARD_PACK, DICE_PACK, Hand
from analyzer.engine.lanes import I16, Cell, Lanes, Value, any_lane, repeat, steps, where
from analyzer.engine.state import PerSeat, State


class _Dealer(State):
    room = PerSeat(I16)
    copies = PerSeat(I16)


def deal_cards(deal: Deal, decks: Lanes, each: Lanes) -> None:
    """Each card in turn takes one of the places still empty, in a hand or left over.

    That makes every deal as likely as a shuffle does, with no deck to index.
    """
    dealer, copies = _Dealer(deal.setting), 4 * decks
    for seat in deal.setting.seats():
        dealer.room[seat], deal.hand[seat] = each, 0
    for rank in steps(CARD_PACK.values):
        for card in steps(copies * (rank + 1), start=copies * rank):
            place = Cell(I16, deal.key.draw(0, DEALER, card).below(52 * decks - card))
            for seat in deal.setting.seats():
                room = dealer.room[seat]
                gets = (place.value >= 0) & (place.value < room)
                place.value -= room
                dealer.room[seat] -= gets
                dealer.copies[seat] += gets
        for seat in deal.setting.seats():
            deal.hand[seat] |= CARD_PACK.of(1 << rank, dealer.copies[seat])
            dealer.copies[seat] = 0


def roll(key: Key, turn: Value, who: int, dice: Lanes, first: Value = 0) -> Hand:
    """Roll `dice` dice, whose draws are numbered from `first`."""
    hand, die = Cell(DICE_PACK), Cell(I16, shared=True)
    with repeat() as leave_if:
        rolls = die.value < dice
        leave_if(~any_lane(rolls))
        face = 1 << key.draw(turn, who, first + die.value).below(DICE_PACK.values)
        hand.value += DICE_PACK.one(where(rolls, face, 0))
        die.value += 1
    return hand.value
