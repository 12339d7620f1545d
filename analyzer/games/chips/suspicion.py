"""The chance that dealt cards hold fewer of a rank than were claimed, in the chip game."""

from functools import cache
from math import comb

import numpy as np

from analyzer.lanes import Lanes

_MOST_CARDS_CLAIMED = 8
_COPIES = 9


@cache
def card_table(decks: int, players: int) -> np.ndarray:
    """The hypergeometric chance of holding fewer cards of a rank than were claimed.

    It is flattened from [claim, copies of the rank unseen, own hand's size, claimant's size].
    """
    cards = 52 * decks
    ways = np.array([[float(comb(n, k)) for k in range(cards + 1)] for n in range(cards + 1)])
    sizes = cards // players + 1
    found, copies, own, held = np.ogrid[:_MOST_CARDS_CLAIMED, :_COPIES, :sizes, :sizes]
    others = np.where(held >= found, ways[cards - own - copies, held - found], 0)
    exactly = ways[copies, found] * others / ways[cards - own, held]
    fewer = np.concatenate([np.zeros_like(exactly[:1]), exactly.cumsum(axis=0)])
    return fewer.astype(np.float32).ravel()


def card_index(sizes: Lanes, claim: Lanes, copies: Lanes, own: Lanes, held: Lanes) -> Lanes:
    """The place in `card_table`, where `sizes` is one more than the cards dealt to each.

    The result has the kind of `sizes`. With one deck it fits 16 bits, if they are read as unsigned.
    """
    square = sizes * sizes
    return claim * (_COPIES * square) + held + own * sizes + copies * square
