"""The conditions that a game must meet to match a position, from the strictest to the loosest."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from analyzer.engine.hands import Pack
from analyzer.strategies.probe.words import MOST_PLANES, NOT_GIVEN, RANGES, Condition, Question
from analyzer.strategies.turn_rules import turns_on_pile
from analyzer.studies.advice.position import Position
from analyzer.text.item_words import plural
from analyzer.text.items import in_words, spelled

_ANY = (0, 2**31 - 1)
# The shares by which the size of a pile, or in some games of a hand, may differ, from the least.
_SHARES = (0.15, 0.3, 0.5)
# How many of the values that will fall due to the player are matched, if not all can be.
_NEXT_DUE = 3
# The words for each amount's range.
_WORDS = {
    "size": "a hand of {}",
    "stake": "a stake of {}",
    "left": "a claimant with {} left",
    "chips": "{} chips of your own",
    "safe": "a safe of {}",
    "pile": "a pile of {}",
}
# The amounts that are set to the position's in a game that only came near them.
_PLACED = {"chips": "your chips", "safe": "the safe"}


@dataclass(frozen=True)
class Level:
    """How closely a game must match: the range allowed for the hand's size and each amount."""

    ranges: Mapping[str, tuple[int, int]]
    # The other values must be held as often as in the position.
    has_shape: bool = True
    # The values that must each be held as in the position, as steps up from its own.
    steps: tuple[int, ...] = ()

    def has_sizes_of(self, other: "Level") -> bool:
        """Whether it allows the same sizes of hands and pile as another, and bounds all amounts."""
        same = all(self.ranges.get(n) == other.ranges.get(n) for n in ("size", "left", "pile"))
        return same and _ANY not in self.ranges.values()


def levels_of(position: Position) -> list[Level]:
    """The levels to try, from an exact match to the loosest."""
    amounts = {"size": len(position.hand), "true": position.true, **position.amounts}
    if position.seen is not None:
        amounts["seen"] = position.true_seen
    steps = _every_step(position) if position.turn.order_matters else ()
    exact = Level({name: (value, value) for name, value in amounts.items()}, steps=steps)
    looser = _levels if deals_hand(position) else _pile_levels
    found = [exact]
    for level in looser(position, exact):
        # A hand with a single other item can have no other shape.
        is_whole = all(_is_exact(level.ranges[name]) for name in ("size", "true"))
        has_one_shape = is_whole and len(position.junk) <= 1
        level = replace(level, has_shape=level.has_shape or has_one_shape)
        if level != found[-1]:
            found.append(level)
    return found


def deals_hand(position: Position) -> bool:
    """Whether the probe deals the hand. It cannot where others know much of it from the piles."""
    return not turns_on_pile(position.rules.game.has)


def _every_step(position: Position) -> tuple[int, ...]:
    return tuple(range(1, len(position.rules.game.values)))


def _levels(position: Position, level: Level) -> Iterator[Level]:
    """Yield ever looser levels for a game in which the hand can be dealt.

    What is then put in place gives way first. docs/methods.md lists the steps.
    """

    def widened(level: Level, **spans: tuple[int, int]) -> Level:
        return replace(level, ranges={name: spans.get(name, s) for name, s in level.ranges.items()})

    def near(name: str, by: int) -> tuple[int, int]:
        given = size if name == "size" else position.amounts.get(name, 0)
        most = {"chips": buy_in, "left": largest - max(position.claim, 1)}.get(name, _ANY[1])
        return max(0, given - by), min(given + by, most)

    rules, size = position.rules, len(position.hand)
    buy_in, largest = (
        rules["buy_in"] if rules.game.has.stakes else 0,
        rules.game.largest_hand(rules),
    )
    tenth = buy_in // 10
    # Without a pile, a hand can be cut or filled up by changing how much of it has been laid. The
    # claimant's size must then tell how far the game has gone.
    resizes = "left" in position.amounts and not rules.game.has.pile
    by = min(size // 2, largest - size, 2) if resizes else 0
    piles = [_near(position, "pile", share) for share in _SHARES]
    yield (level := widened(level, chips=near("chips", tenth), safe=near("safe", 2 * tenth)))
    yield (level := replace(level, has_shape=False))
    if position.proof:
        # The claimant lied without knowing how many of the value this hand had.
        yield (level := widened(level, true=(0, position.true)))
    chips, safe = near("chips", 2 * tenth), near("safe", 5 * tenth)
    yield (level := widened(level, chips=chips, safe=safe, pile=piles[0]))
    yield (level := widened(level, size=near("size", min(by, 1))))
    yield (level := widened(level, size=near("size", by), pile=piles[1]))
    yield (level := widened(level, left=near("left", position.amounts.get("left", 0) // 4)))
    yield widened(level, chips=_ANY, safe=_ANY, pile=piles[2])


def _pile_levels(position: Position, level: Level) -> Iterator[Level]:
    """Yield ever looser levels for a game that `turns_on_pile`, as docs/methods.md lists them.

    Hands and piles have many sizes there, so each may differ by a share. Neither is dropped.
    """
    is_small = _spare(position) <= 0

    def with_near(level: Level, share: float) -> Level:
        sizes = {name: _near(position, name, share) for name in level.ranges if name in _WORDS}
        return replace(level, ranges={**level.ranges, **sizes})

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
        yield with_next(level, 0)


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


def encoded(position: Position, levels: list[Level]) -> tuple[int, ...]:
    """The `conditions` array that makes the probe look for these levels."""
    shape, ring = Counter(Counter(position.junk).values()), len(position.rules.game.values)
    words = [position.question, position.claim, position.true, len(position.hand)]
    words += [len(levels), len(shape), position.players_in * position.is_due, bool(position.proof)]
    words += [position.amounts.get(name, NOT_GIVEN) for name in _PLACED]
    words += Pack(ring, MOST_PLANES).planes_of([position.held_at(step) for step in range(ring)])
    words += [number for pair in sorted(shape.items(), reverse=True) for number in pair]
    words += [0] * (Condition.FIRST_LEVEL - len(words))
    for level in levels:
        words += [
            level.has_shape,
            sum(1 << step % ring for step in level.steps),
            *(end for name in RANGES for end in level.ranges.get(name, _ANY)),
        ]
    return tuple(map(int, words))


def conditions_in_words(position: Position, level: Level) -> list[str]:
    """What the games that match at a level have in common."""
    others = (one for one in level.ranges.items() if one[0] in position.amounts)
    found = [_moment(position), _hand(position, level)]
    if position.seen is not None:
        found.append(f"{_of_value(position, position.true_seen)} seen elsewhere")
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
        return _of_value(position, position.held_at(step), step)

    at_most = "" if _is_exact(level.ranges["true"]) else "at most "
    words = f"a hand of {_span(level.ranges['size'])} with {at_most}{held(0)}"
    if level.steps:
        why = "due to you next" if position.is_due else "on either side"
        words += f" ({why}: {', '.join(map(held, level.steps))})"
    if level.has_shape and len(position.junk) > 1:
        counts = sorted(Counter(position.junk).values(), reverse=True)
        rest = f"all but the {plural(game.values[position.value])}" if level.steps else "the rest"
        words += f" and {rest} in groups of {'+'.join(map(str, counts))}"
    return words


def placed_in_words(position: Position, level: Level) -> list[str]:
    """What the games of a level only come near, and is then made as it is in the position."""
    is_dealt = deals_hand(position) and not level.has_shape
    amounts = (name for name in _PLACED if not _is_exact(level.ranges.get(name, (0, 0))))
    return [*(["your hand"] if is_dealt else []), *map(_PLACED.__getitem__, amounts)]


def loosened_in_words(position: Position, level: Level) -> list[str]:
    """The ways in which the games of a level stay unlike the position."""
    items, found = position.rules.game.items, []
    is_reordered = position.turn.order_matters and level.steps != _every_step(position)
    if not (deals_hand(position) or level.has_shape):
        found.append(f"any other {items}")
    elif is_reordered and position.junk:
        found.append(f"your other {items} to be of other ranks")
    if position.true_seen < len(position.seen or ()):
        found.append(f"the {items} seen of other ranks to be anywhere")
    mended = ("size", *_PLACED) if deals_hand(position) else ()
    kept = (one for one in level.ranges.items() if one[0] in _WORDS and one[0] not in mended)
    return found + [_range_in_words(name, span) for name, span in kept if not _is_exact(span)]


def _of_value(position: Position, count: int, step: int = 0) -> str:
    return in_words(count, position.rules.game.values[position.value_at(step)])


def _is_exact(span: tuple[int, int]) -> bool:
    return span[0] == span[1]


def _range_in_words(name: str, span: tuple[int, int]) -> str:
    return _WORDS[name].format(_span(span))


def _span(span: tuple[int, int]) -> str:
    return f"{span[0]:,}" if _is_exact(span) else f"{span[0]:,} to {span[1]:,}"
