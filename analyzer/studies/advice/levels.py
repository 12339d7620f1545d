"""The conditions that a game must meet to match a position, from the strictest to the loosest."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from analyzer.engine.hands import Pack
from analyzer.strategies.probe import MOST_PLANES, RANGES, Condition, Question
from analyzer.strategies.turn_rules import turns_on_pile
from analyzer.studies.advice.position import Position
from analyzer.text.item_words import plural
from analyzer.text.items import in_words, spelled

_ANY = (0, 2**31 - 1)
# In a game that turns on the pile: the shares by which sizes may differ, from the least.
_SHARES = (0.15, 0.3, 0.5)
# How many of the values that will fall due to the player are matched, if not all can be.
_NEXT_DUE = 3
# The words for each amount when it has a range, and when it may be anything.
_WORDS = {
    "size": ("a hand of {}", ""),
    "stake": ("a stake of {}", "any stake"),
    "left": ("a claimant with {} left", ""),
    "chips": ("{} chips of your own", "any chips of your own"),
    "safe": ("a safe of {}", "any safe"),
    "pile": ("a pile of {}", "any pile"),
}


@dataclass(frozen=True)
class Level:
    """How closely a game must match: the range allowed for the hand's size and each amount."""

    ranges: Mapping[str, tuple[int, int]]
    # The other values must be held as often as in the position.
    has_shape: bool = True
    # The values that must each be held as in the position, as steps up from its own.
    steps: tuple[int, ...] = ()


def levels_of(position: Position) -> list[Level]:
    """The levels to try, from an exact match to the loosest."""
    amounts = {"size": len(position.hand), **position.amounts}
    steps = _every_step(position) if position.turn.order_matters else ()
    exact = Level({name: (value, value) for name, value in amounts.items()}, steps=steps)
    looser = _pile_levels if turns_on_pile(position.rules.game.has) else _levels
    found = [exact]
    for level in looser(position, exact):
        # A hand with a single other item can have no other shape.
        level = replace(level, has_shape=level.has_shape or len(position.junk) <= 1)
        if level != found[-1]:
            found.append(level)
    return found


def _every_step(position: Position) -> tuple[int, ...]:
    return tuple(range(1, len(position.rules.game.values)))


def _levels(position: Position, level: Level) -> Iterator[Level]:
    """Yield `level` with each of the `_loosenings` added in turn."""
    for changes in _loosenings(position):
        ranges = {name: changes.get(name, span) for name, span in level.ranges.items()}
        level = Level(ranges, level.has_shape and "shape" not in changes)
        yield level


def _pile_levels(position: Position, level: Level) -> Iterator[Level]:
    """Yield ever looser levels for a game that `turns_on_pile`, as docs/methods.md lists them.

    Hands and piles have many sizes there, so each may differ by a share. Neither is dropped.
    """
    is_small = _spare(position) <= 0

    def with_near(level: Level, share: float) -> Level:
        return replace(level, ranges={name: _near(position, name, share) for name in level.ranges})

    def with_next(level: Level, due: int) -> Level:
        """Of the other values, keep those that may be claimed now and the next few `due`."""
        steps = position.later_steps[:due] if position.is_due else filter(None, position.steps)
        return replace(level, steps=tuple(steps), has_shape=level.has_shape and not position.is_due)

    if is_small:
        # The last few cards decide the game, so they are the last thing to give way.
        yield (level := with_near(level, _SHARES[0]))
        yield (level := with_near(level, _SHARES[1]))
        yield (level := with_next(level, _NEXT_DUE))
        yield (level := replace(level, has_shape=False))
    else:
        yield (level := with_next(level, _NEXT_DUE))
        yield (level := replace(level, has_shape=False))
        yield (level := with_near(level, _SHARES[0]))
        yield (level := with_next(level, 1))
        yield (level := with_near(level, _SHARES[1]))
    yield (level := with_near(level, _SHARES[2]))
    if not is_small:
        yield (level := with_next(level, 0))
    if position.amounts.get("left"):
        yield replace(level, ranges={**level.ranges, "left": (1, _ANY[1])})


def _near(position: Position, name: str, share: float) -> tuple[int, int]:
    """The range of the hand's size or of an amount, if it may differ by a share of itself."""
    given = position.amounts.get(name, len(position.hand))
    by = round(share * given)
    if name == "size":
        spare = _spare(position)
        return (given - min(by, spare - 1), given + by) if spare > 0 else (given, given)
    # An empty hand or pile is another position altogether.
    least = min(given, max(position.least_pile, 1) if name == "pile" else 1)
    return max(least, given - by), given + by


def _spare(position: Position) -> int:
    """How many items the hand has beyond those that the lies which are tried could need."""
    return len(position.hand) - max(map(position.held_at, position.steps)) - position.limit


def _loosenings(position: Position) -> Iterator[dict[str, tuple[int, int]]]:
    """Yield the ranges that each level widens, as docs/methods.md lists them.

    Whether a hand is empty, or could be emptied, always has to match.
    """
    rules, amounts, size = position.rules, position.amounts, len(position.hand)

    def near(name: str, by: int, least: int = 0) -> dict[str, tuple[int, int]]:
        given = amounts.get(name, 0)
        return {name: (max(least, given - by), given + by)}

    if rules.game.has.stakes:
        tenth = rules["buy_in"] // 10
        yield (
            near("chips", tenth) | near("safe", 2 * tenth) | near("stake", position.top_stake // 8)
        )
    yield near("pile", 2)
    yield {"safe": _ANY, "pile": _ANY}
    yield {"shape": _ANY}
    yield {"chips": _ANY}
    if amounts.get("left"):
        yield near("left", 1, least=1)
    # With fewer items, a lie that is being tried might no longer be possible.
    spare = _spare(position)
    if spare > 0:
        yield {"size": (size - min(2, spare - 1), size + 2), "shape": _ANY}
    yield {"stake": _ANY} | ({"left": (1, _ANY[1])} if amounts.get("left") else {})


def encoded(position: Position, levels: list[Level]) -> np.ndarray:
    """The `conditions` array that makes the probe look for these levels."""
    shape, ring = Counter(Counter(position.junk).values()), len(position.rules.game.values)
    words = [position.question, position.claim, position.true, len(levels), len(shape)]
    words.append(position.players_in if position.is_due else 0)
    words += Pack(ring, MOST_PLANES).planes_of([position.held_at(step) for step in range(ring)])
    words += [number for pair in shape.items() for number in pair]
    words += [0] * (Condition.FIRST_LEVEL - len(words))
    for level in levels:
        words += [
            level.has_shape,
            sum(1 << step % ring for step in level.steps),
            *(end for name in RANGES for end in level.ranges.get(name, _ANY)),
        ]
    return np.array(words, np.int32)


def conditions_in_words(position: Position, level: Level) -> list[str]:
    """What the games that match at a level have in common."""
    others = ((name, span) for name, span in level.ranges.items() if name != "size")
    found = [_moment(position), _hand(position, level)]
    if position.is_due and position.rules["finish"] == "last":
        found.append(f"{position.players_in} players still in")
    return found + [_range_in_words(*one) for one in others if one[1] != _ANY]


def _moment(position: Position) -> str:
    value = position.rules.game.values[position.value]
    if position.question is Question.CHALLENGE:
        return f"an open play of {in_words(position.claim, value)}"
    if position.question is Question.LEAD:
        return "your lead"
    if position.is_due:
        return f"your turn with {plural(value)} due"
    if len(position.steps) > 1:
        return f"your turn after a play of {plural(value)}"
    return f"a round of {plural(value)} with no open play"


def _hand(position: Position, level: Level) -> str:
    game = position.rules.game
    if level.steps == _every_step(position):
        return f"the hand {spelled(game, position.hand)}"

    def held(step: int) -> str:
        return in_words(position.held_at(step), game.values[position.value_at(step)])

    words = f"a hand of {_span(level.ranges['size'])} with {held(0)}"
    if level.steps:
        why = "due to you next" if position.is_due else "on either side"
        words += f" ({why}: {', '.join(map(held, level.steps))})"
    if level.has_shape and len(position.junk) > 1:
        counts = sorted(Counter(position.junk).values(), reverse=True)
        rest = f"all but the {plural(game.values[position.value])}" if level.steps else "the rest"
        words += f" and {rest} in groups of {'+'.join(map(str, counts))}"
    return words


def loosened_in_words(position: Position, level: Level) -> list[str]:
    """The ways in which a level is looser than the position."""
    found = [] if level.has_shape else [f"any other {position.rules.game.items}"]
    is_reordered = position.turn.order_matters and level.steps != _every_step(position)
    if not found and is_reordered and position.junk:
        found.append(f"your other {position.rules.game.items} to be of other ranks")
    ranges = level.ranges.items()
    return found + [_range_in_words(name, span) for name, span in ranges if span[0] < span[1]]


def _range_in_words(name: str, span: tuple[int, int]) -> str:
    bounded, unbounded = _WORDS[name]
    return unbounded if span == _ANY else bounded.format(_span(span))


def _span(span: tuple[int, int]) -> str:
    low, high = span
    if high == _ANY[1]:
        return f"{low:,} or more"
    return f"{low:,} to {high:,}" if low < high else f"{low:,}"
