"""Looks up the chance that a random hand could not have made a claim in Cheat."""

from functools import cache

import numpy as np

from analyzer.games.cards import DECK
from analyzer.games.cards.chances import fewer_than_claimed
from analyzer.lanes import Lanes, minimum, where
from analyzer.rules.spec import SUITS


@cache
def cheat_table(decks: int) -> np.ndarray:
    """The chance of holding fewer cards of a rank than were claimed.

    It is flattened from [claim - 1, copies of the rank unseen, cards seen, claimant's size - 1],
    for claims of up to all the copies. With one deck its places fit 16 bits, read as unsigned.
    """
    return np.ascontiguousarray(fewer_than_claimed(decks)[1:-1, :, ::-1, 1:]).ravel()


def cheat_index(decks: Lanes, claim: Lanes, copies: Lanes, seen: Lanes, held: Lanes) -> Lanes:
    """The place in `cheat_table`. It has the kind of `decks`."""
    cards, most = DECK * decks, SUITS * decks
    square = (cards + 1) * cards
    # A claim of more than all the copies is as impossible as one of them all with none unseen.
    of_claim = (minimum(claim, most) - 1) * ((most + 1) * square) + (held - 1)
    return of_claim + copies * where(claim > most, 0, square) + seen * cards
