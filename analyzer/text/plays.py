"""Reads a play as people type it: the items, and then `as VALUE`, `for STAKE` and `top VALUE`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from analyzer.errors import InputError, quoted
from analyzer.text.item_words import HasItems, has_suits, phrases_in
from analyzer.text.items import example, in_words, read_claim, read_items, read_value

_KEYWORDS = ("as", "for", "top")


@dataclass(frozen=True)
class TypedPlay:
    """What a play says, whether or not it is legal. A part that was left out is None."""

    items: tuple[str, ...]
    value: str | None
    stake: str | None
    top: str | None
    # The 25 of `K K 25`, which is in `items` as a two and a five, but may be meant as a stake.
    last_number: int | None


def read_play(game: HasItems, text: str, has_stakes: bool, others: Sequence[str] = ()) -> TypedPlay:
    """Parse text such as `K 7 as K for 20` or `two sixes`. The items come out sorted.

    `others` are the moves that an error may offer in place of a play.
    """
    words = text.split()
    end = _end_of_items(game, words)
    laid, clauses = words[:end], _clauses(words[end:])
    if not laid or clauses is None:
        stake = ", and for STAKE" if has_stakes else ""
        instead = "".join(f"as {move}, " for move in others) + ("or " if others else "")
        raise InputError(
            f"Write a move {instead}as the {game.items} to lay, such as "
            f"'{example(game)[:3]}'. Then may come 'as VALUE'{stake}."
        )
    items = tuple(game.values[item] for item in sorted(read_items(game, " ".join(laid))))
    ends_in_number = len(laid) > 1 and re.fullmatch("[1-9]{2,}", laid[-1])
    return TypedPlay(
        items,
        game.values[_claimed(game, clauses["as"], len(items))] if "as" in clauses else None,
        clauses.get("for"),
        game.values[read_value(game, clauses["top"])] if "top" in clauses else None,
        int(laid[-1]) if has_stakes and ends_in_number and "for" not in clauses else None,
    )


def _clauses(words: list[str]) -> dict[str, str] | None:
    """The text after each keyword, or None if a keyword is repeated or has nothing after it."""
    clauses: dict[str, list[str]] = {}
    current: list[str] = []
    for word in words:
        keyword = word.lower()
        # In `as As` and `as two As`, the second means aces.
        if keyword not in _KEYWORDS or (keyword == "as" and current is clauses.get("as")):
            current.append(word)
        elif keyword in clauses:
            return None
        else:
            current = clauses[keyword] = []
    texts = {keyword: " ".join(rest).rstrip(",;. ") for keyword, rest in clauses.items()}
    return texts if all(texts.values()) else None


def _claimed(game: HasItems, text: str, laid: int) -> int:
    """The value after `as`. It may come with a count, which must be that of the items laid."""
    with suppress(InputError):
        return read_value(game, text)
    count, value = read_claim(game, text)
    if count != laid:
        claim = in_words(count, game.values[value])
        raise InputError(f"You lay {laid}, and so cannot claim {claim}.")
    return value


def _end_of_items(game: HasItems, words: list[str]) -> int:
    """The place of the first keyword, where `as` may also be the ace of spades."""
    lower = [word.lower() for word in words]
    end = next((n for n, word in enumerate(lower) if word in ("for", "top")), len(words))
    places = [n for n in range(end) if lower[n] == "as"]
    if not has_suits(game.values):
        return min(places, default=end)
    # From the right, so that each `as` is judged among the cards, without the claim.
    for place in reversed(places):
        before, after = words[:place], words[place + 1 : end]
        if words[place] != "As" and not _all_have_suits(game, before + after):
            if not after and place - 1 in places:  # the aces of `7 as as`
                continue
            end = place
        elif "as" not in lower[end:] and _may_be_keyword(game, words[place], before, after):
            raise InputError(
                f"In {quoted(' '.join(words[:end]))}, {quoted(words[place])} could be the ace of "
                "spades or the word. Write the ace as A, and a claim without a suit, as in "
                "'A 7 as K'."
            )
    return end


def _all_have_suits(game: HasItems, words: list[str]) -> bool:
    found = [word for phrase in phrases_in(game, " ".join(words)) for word in phrase]
    return all(word.items and all(item.suit for item in word.items) for word in found)


def _may_be_keyword(game: HasItems, word: str, before: list[str], after: list[str]) -> bool:
    """Whether an `as` that could be the ace of spades could also bring in a claim."""
    if not (before and after):
        return False
    if word == "as" and any(card[0].isupper() for card in before + after):
        return True
    text = " ".join(after)
    named = [one for phrase in phrases_in(game, text) for one in phrase]
    suited = [item for one in named if not one.may_be_plural for item in one.items if item.suit]
    # A claim seldom has a suit, so `Kd As Kh` and `ad as ah` are cards. `7h as kh` may not be.
    if suited and (word == "As" or len(after) > 1 or suited[0].value == "A"):
        return False
    for read in (read_value, read_claim):
        with suppress(InputError):
            read(game, text)
            return True
    return False
