"""Reads and writes cards and dice as people type them. A value is an index into `game.values`."""

import re
from collections import Counter
from collections.abc import Iterable

from analyzer.errors import InputError, quoted
from analyzer.text.item_counts import with_counts
from analyzer.text.item_words import (
    NUMBERS,
    HasItems,
    Item,
    Word,
    cleaned,
    name_of,
    phrases_in,
    plural,
)


def read_items(game: HasItems, raw: object, copies: int | None = None) -> list[int]:
    """The values of the items in text such as `KK72`, `Ks 10♥` or `three kings, a seven`.

    Suits are optional. If the deck's `copies` of each card are given, any more are refused.
    """
    text = cleaned(game, ", ".join(map(str, raw)) if isinstance(raw, list | tuple) else raw)
    found: list[Item] = []
    for word in with_counts(game, _known_phrases(game, text)):
        if not word.items:
            raise _not_items(game, word)
        if word.is_plural and word.count is None:
            several = in_words(2, word.items[0].value)
            raise InputError(f"{quoted(word.text)} does not say how many. Write it as '{several}'.")
        found += word.items * (1 if word.count is None else word.count)
    for (value, suit), count in Counter(found).items():
        if suit and copies and count > copies:
            raise InputError(f"{value}{suit} is there {count} times, and the game has {copies}.")
    return [game.values.index(item.value) for item in found]


def read_value(game: HasItems, raw: object) -> int:
    """The one value that is named by text such as `K`, `king`, `kings` or `6s`."""
    text = re.sub(r"^(?:[Aa]n|a|A(?=\s+[a-z]{3}))\s+", "", cleaned(game, raw))
    match _known_phrases(game, text):
        case [[Word(items=[item], count=None)]]:
            return game.values.index(item.value)
    raise InputError(f"{quoted(raw)} is not one value. Choose from {' '.join(game.values)}.")


def read_claim(game: HasItems, raw: object) -> tuple[int, int]:
    """The count and the value of a claim such as `2 K`, `two kings`, `2xK` or `KK`.

    A claim has only one value, so a number before a value is always its count.
    """
    text = cleaned(game, " ".join(map(str, raw)) if isinstance(raw, list | tuple) else raw)
    unclear = InputError(
        f"The claim {quoted(text)} is not clear. Write how many and then the value, as in "
        f"'2 {game.values[-2]}'."
    )
    # 33 could mean three threes, or the two items 3 and 3.
    if re.fullmatch(r"([13-9])\W*\1", text) and not re.fullmatch(r".(\s+|\s*\*\s*).", text):
        raise unclear
    # Set apart the count of `2K` and of `2, K`.
    spaced = re.sub(
        r"^([0-9]+(?=[tjqka])|(?!a\b)\w+(?=\s*,[^,]+$))(\s*,)?", r"\1 ", text, flags=re.I
    )
    match _known_phrases(game, spaced):
        case [[Word(number=int(count)) as first, Word(items=[item], count=None) as second]]:
            # `A K` is an ace and a king, `a a` two aces, and `a kings` no claim.
            is_ace = first.text == "A" or (first.text == "a" and item.value == "A")
            is_article = first.text.lower() in ("a", "an")
            if not is_article or not (second.is_plural or (is_ace and not second.is_name)):
                return count, game.values.index(item.value)
    items = read_items(game, text)
    if len(set(items)) != 1:
        raise unclear
    return len(items), items[0]


def example(game: HasItems) -> str:
    """A few of the game's items, to show in a message how they are written."""
    return " ".join(game.values[place] for place in (-2, -2, 3, 0))


def spelled(game: HasItems, items: Iterable[int]) -> str:
    """Items in the form that `read_items` reads, such as `K K 7`."""
    return " ".join(game.values[item] for item in items)


def in_words(count: int, value: str) -> str:
    """A count of one value in words, such as `two kings`."""
    number = NUMBERS[count] if 0 <= count < len(NUMBERS) else str(count)
    return f"{number} {name_of(value) if count == 1 else plural(value)}"


def values_in(game: HasItems, bits: int) -> tuple[str, ...]:
    """The values in a set with a bit for each. A run that goes round stays whole, as in K A 2."""
    count = len(game.values)
    places = [n for n in range(count) if bits >> n & 1]
    first = next((n for n in places if (n - 1) % count not in places), 0)
    return tuple(game.values[n] for n in sorted(places, key=lambda n: (n - first) % count))


def any_of(values: Iterable[str]) -> str:
    """Some values as a choice, such as `queens, kings or aces`."""
    *others, last = map(plural, values)
    return f"{', '.join(others)} or {last}" if others else last


def _known_phrases(game: HasItems, text: str) -> list[list[Word]]:
    """The phrases of a text. Raises InputError at a word that is neither an item nor a count."""
    phrases = phrases_in(game, text)
    for word in (word for phrase in phrases for word in phrase):
        if not word.items and word.number is None:
            raise _not_items(game, word)
    return phrases


def _not_items(game: HasItems, word: Word) -> InputError:
    return InputError(
        f"{quoted(word.text)} is not {game.items}. Write them as {example(game)}, from "
        f"{' '.join(game.values)}."
    )
