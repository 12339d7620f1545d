"""The chance that cards drawn at random include enough of one rank."""

from functools import cache
from math import comb

import numpy as np

from analyzer.engine.hands import Hand
from analyzer.games.cards import DECK
from analyzer.lanes import F32, Lanes, Local, maximum, steps, unmasked, where
from analyzer.rules.spec import SUITS


@cache
def fewer_than_claimed(decks: int) -> np.ndarray:
    """The hypergeometric chance that a hand has fewer cards of a rank than were claimed.

    It is indexed by [claim, copies of the rank unseen, cards unseen, size of the hand]. The claims
    run from 0 to the copies in the decks, and then one more. Impossible tables have 0.
    """
    cards, most = DECK * decks, SUITS * decks
    ways = np.array([[float(comb(n, k)) for k in range(cards + 1)] for n in range(cards + 1)])
    found, copies, unseen, held = np.ogrid[: most + 1, : most + 1, : cards + 1, : cards + 1]
    others = np.where((held >= found) & (unseen >= copies), ways[unseen - copies, held - found], 0)
    exactly = ways[copies, found] * others / np.maximum(ways[unseen, held], 1)
    fewer = np.concatenate([np.zeros_like(exactly[:1]), exactly.cumsum(axis=0)])
    return fewer.astype(np.float32)


@unmasked()
def at_least(needed: Lanes, value: Lanes, drawn: Lanes, placed: Hand, decks: Lanes) -> Lanes:
    """The hypergeometric chance of `needed` or more of a rank among `drawn` cards.

    They are drawn from the decks less the cards that are `placed` elsewhere. This takes the copies
    of the rank in turn, and adds up the chances that each is the last one needed.
    """
    copies, cards = SUITS * decks - placed.count(value), DECK * decks - placed.size()
    term, total = Local(F32, 1), Local(F32, needed == 0)
    for copy in steps(SUITS * decks):
        missed = copy - needed
        ways = where(missed < 0, drawn - copy, copy * (cards - drawn - missed))
        out_of = maximum(missed + 1, 1) * maximum(cards - copy, 1)
        term.value *= maximum(ways, 0) / out_of
        total.value += where((missed >= -1) & (copy < copies), term.value, 0)
    return total.value
