"""Tables of the chance that a random hand holds fewer items of a value than were claimed."""

from functools import cache
from math import comb

import numpy as np

from analyzer.engine.lanes import I32, Lanes

_MOST_CARDS_CLAIMED = 8
_COPIES = 9
_MOST_DICE = 120


@cache
def card_table(decks: int, players: int) -> np.ndarray:
    """Hypergeometric, by [claim, copies of the rank unseen, own hand's size, claimant's]."""
    cards = 52 * decks
    ways = np.array([[float(comb(n, k)) for k in range(cards + 1)] for n in range(cards + 1)])
    sizes = cards // players + 1
    found, copies, own, held = np.ogrid[:_MOST_CARDS_CLAIMED, :_COPIES, :sizes, :sizes]
    others = np.where(held >= found, ways[cards - own - copies, held - found], 0)
    exactly = ways[copies, found] * others / ways[cards - own, held]
    fewer = np.concatenate([np.zeros_like(exactly[:1]), exactly.cumsum(axis=0)])
    return fewer.astype(np.float32).ravel()


def card_index(sizes: Lanes, claim: Lanes, copies: Lanes, own: Lanes, held: Lanes) -> Lanes:
    # Each half fits 16 bits, where a vector has twice the lanes.
    return I32((claim * _COPIES + copies) * sizes + own) * sizes + held


@cache
def dice_table() -> np.ndarray:
    """Binomial, by [dice that the claimant held, claim]."""
    table = np.ones((_MOST_DICE + 1, _MOST_DICE + 1), np.float32)
    for held in range(_MOST_DICE + 1):
        rolls = 0
        for claim in range(held + 1):
            table[held, claim] = rolls / 6**held
            rolls += comb(held, claim) * 5 ** (held - claim)
    return table.ravel()


def dice_index(held: Lanes, claim: Lanes) -> Lanes:
    return held * (_MOST_DICE + 1) + claim
