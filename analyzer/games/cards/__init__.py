"""What the card games share: the deck, its deal, and the chances of a dealt hand."""

from analyzer.rules.spec import SUITS

RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
RANKS = len(RANK_NAMES)
DECK = RANKS * SUITS
