"""A deal that the user gives, in whole or in part."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from analyzer.errors import InputError, quoted
from analyzer.rules.spec import Rules
from analyzer.text.items import in_words, read_items, spelled
from analyzer.text.reading import located


def read_deal(raw: object, rules: Rules) -> tuple[str, ...]:
    """Each seat's hand in its plain spelling. One that is left to chance is empty."""
    game = rules.game
    if not isinstance(raw, list | tuple) or len(raw) != rules.players:
        raise InputError(
            f"A deal is a list with a hand for each of the {rules.players} seats, and "
            f"{quoted(raw)} is not. Give None for a hand that is to be dealt at random."
        )
    hands = []
    for seat, hand in enumerate(raw):
        with located(f"The hand of seat {seat}"):
            hands.append([] if hand is None else sorted(read_items(game, hand)))
    for value, count in Counter(item for hand in hands for item in hand).items():
        if game.has.deck and count > rules.copies:
            raise InputError(
                f"The deal has {in_words(count, game.values[value])}, and the game has only "
                f"{rules.copies}."
            )
    return tuple(spelled(game, hand) for hand in hands)


def completed(
    deal: Sequence[str], rules: Rules, usual: Sequence[list[int]], seed: str
) -> list[list[int]]:
    """Every hand of a deal as a count for each value, with the empty ones dealt from the rest.

    `usual` are the hands that the game would have had, which tell how large each must be.
    """
    game = rules.game
    hands = [hand.split() for hand in deal]
    sizes = [sum(counts) for counts in usual]
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True)):
        if hand and len(hand) != size:
            raise InputError(
                f"The hand of seat {seat} has {len(hand)}, and these rules deal it {size} "
                f"{game.items}."
            )
    if game.has.deck:
        left = Counter(game.values * rules.copies) - Counter(" ".join(deal).split())
        # Python keeps the numbers of `random()` the same in every version, but not `shuffle`.
        draws = Random(seed)
        rest = sorted(left.elements(), key=lambda _: draws.random())
        hands = [h or [rest.pop() for _ in range(n)] for h, n in zip(hands, sizes, strict=True)]
    return [
        [hand.count(value) for value in game.values] if hand else counts
        for hand, counts in zip(hands, usual, strict=True)
    ]
