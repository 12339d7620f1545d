"""A position as a player would say it, checked against the rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from analyzer.callers import either, flag
from analyzer.engine.kernels import state_type
from analyzer.engine.legal import LegalMoves
from analyzer.errors import InputError
from analyzer.rules.options import Option
from analyzer.rules.spec import Rules
from analyzer.strategies.probe.words import Question
from analyzer.strategies.turn_rules import TurnRules, later_values, plain_legal, turn_rules
from analyzer.text.items import example, in_words, read_claim, read_items, read_value


@dataclass(frozen=True)
class Position:
    """The hand and the public facts that advice is asked about. Values count from 0."""

    rules: Rules
    hand: tuple[int, ...]
    question: Question
    # The value that was last claimed or is due, or else the one that a leader holds most of.
    value: int
    claim: int
    # Those of stake, left, chips, safe and pile that were given.
    amounts: Mapping[str, int]
    # The items that are known not to have been in the claimant's hand, if that was asked about.
    seen: tuple[int, ...] | None = None

    @property
    def true(self) -> int:
        """How many items of `value` the hand has."""
        return self.hand.count(self.value)

    @property
    def true_seen(self) -> int:
        """How many items of `value` were seen."""
        return (self.seen or ()).count(self.value)

    @property
    def proof(self) -> str | None:
        """Why the claim must be a lie, if counting proves that it is."""
        game = self.rules.game
        if not game.has.deck or self.claim + self.true + self.true_seen <= self.rules.copies:
            return None
        name, counts = game.values[self.value], {"hold": self.true, "have seen": self.true_seen}
        known = " and ".join(f"{verb} {in_words(n, name)}" for verb, n in counts.items() if n)
        there_are = f"the game has only {in_words(self.rules.copies, name)}"
        return f"{there_are}, and you {known}" if known else there_are

    @cached_property
    def turn(self) -> TurnRules:
        return turn_rules(self.rules)

    @property
    def steps(self) -> tuple[int, ...]:
        """The values that a follower may claim, as steps up from `value`. For others, only 0."""
        is_choice = self.question is Question.FOLLOW and len(self.turn.steps) > 1
        return self.turn.steps if is_choice else (0,)

    def value_at(self, step: int) -> int:
        """The value that is so many steps above `value`, going round."""
        return (self.value + step) % len(self.rules.game.values)

    def held_at(self, step: int) -> int:
        return self.hand.count(self.value_at(step))

    @property
    def is_due(self) -> bool:
        """Whether it is a turn to lay, on which the sequence of the game has made `value` due."""
        return self.question is Question.FOLLOW and self.turn.in_sequence

    @property
    def players_in(self) -> int:
        """How many still hold items on a turn to lay: all, unless the last to play has none."""
        return self.rules.players - (self.amounts.get("left") == 0)

    @property
    def later_steps(self) -> list[int]:
        """The steps to the values that fall to this player after `value`, if that `is_due`."""
        return later_values(0, self.players_in, len(self.rules.game.values))

    @property
    def junk(self) -> list[int]:
        """The items that are not of `value`, in the order that a lie uses."""
        return self.junk_for(self.value)

    def junk_for(self, value: int) -> list[int]:
        """The items not of a value: those due last first, or else the rarest and then highest."""
        others = (item for item in self.hand if item != value)
        if self.is_due:
            return sorted(others, key=[*map(self.value_at, self.later_steps)].index, reverse=True)
        return sorted(others, key=lambda item: (self.hand.count(item), -item))

    @property
    def limit(self) -> int:
        """The most items that this hand may lay."""
        return min(int(self.legal.limit), len(self.hand))

    @property
    def legal(self) -> LegalMoves:
        """What the game allows here. An amount that was not given is taken to bar no move."""
        rules, amounts = self.rules, self.amounts
        return plain_legal(
            rules,
            leads=self.question is Question.LEAD,
            claimed=self.value_at(-1) if self.is_due else self.value,
            left=amounts.get("left", 1),
            price=amounts.get("stake", 0),
            chips=amounts.get("chips", rules["buy_in"] if rules.game.has.stakes else 0),
        )

    @property
    def least_pile(self) -> int:
        """The fewest items that the pile can have. A value falls due to a leader too."""
        return 0 if self.is_due else max(self.claim, 1)

    @property
    def top_stake(self) -> int:
        """The largest stake that anyone could make under these rules."""
        return int(replace(self, amounts={}).legal.stake_range[1])

    @property
    def asks_everyone(self) -> bool:
        """Whether to challenge is a decision apart from what to play."""
        return state_type(self.rules).traits(self.rules.game).asks_everyone


def read_position(
    rules: Rules,
    hand: object,
    claim: object,
    round: object,
    seen: object,
    amounts: Mapping[str, object],
) -> Position:
    """Parse a position as it was typed. Raises InputError if it could not arise."""
    held = _read_hand(rules, hand)
    if claim is not None and round is not None:
        raise InputError(
            f"{flag('claim')} names the round's value already. Leave out {flag('round')}."
        )
    question, count, value = Question.LEAD, 0, min(held, key=lambda v: (-held.count(v), v))
    if claim is not None:
        question, (count, value) = Question.CHALLENGE, read_claim(rules.game, claim)
    elif round is not None:
        question, value = Question.FOLLOW, read_value(rules.game, round)
    given = {name: raw for name, raw in amounts.items() if raw is not None}
    position = Position(rules, held, question, value, count, {})
    most = min(int(position.legal.limit), rules.game.largest_hand(rules))
    if claim is not None and not 1 <= count <= most:
        raise InputError(f"A play has from 1 to {most} {rules.game.items}, not {count}.")
    if question is Question.LEAD and not position.legal.picks_value:
        raise InputError(
            "Under these rules even a leader must claim the rank that is due. Name it, as in "
            f"{either('--due 7', 'round=7')}, or give the {flag('claim')} that you may challenge."
        )
    read = {name: _read_amount(position, name, raw) for name, raw in given.items()}
    _check_together(position, read)
    shown = None if seen is None else _read_seen(rules, held, seen)
    return Position(rules, held, question, value, count, read, shown)


def _read_hand(rules: Rules, raw: object) -> tuple[int, ...]:
    game = rules.game
    held = _read_items(rules, "" if raw is None else raw)
    if not held:
        how = either(f'--hand "{example(game)}"', f'hand="{example(game)}"')
        raise InputError(
            f"advise needs the {game.items} that you hold, as in {how}, or a {flag('record')}."
        )
    _check_copies(rules, held, "The hand has")
    if len(held) > (most := game.largest_hand(rules)):
        raise InputError(f"The hand has {len(held)} {game.items}, and none can have over {most}.")
    return held


def _read_seen(rules: Rules, held: tuple[int, ...], raw: object) -> tuple[int, ...]:
    if not rules.game.has.deck:
        raise InputError(
            f"{flag('seen')} has no meaning in {rules.game.name}, where {rules.game.items} that "
            "were seen say nothing about the rest."
        )
    seen = _read_items(rules, raw)
    _check_copies(rules, held + seen, f"The hand and {flag('seen')} have")
    return seen


def _read_items(rules: Rules, raw: object) -> tuple[int, ...]:
    return tuple(
        sorted(read_items(rules.game, raw, rules["decks"] if rules.game.has.deck else None))
    )


def _check_copies(rules: Rules, items: tuple[int, ...], subject: str) -> None:
    value, copies = Counter(items).most_common(1)[0]
    if rules.game.has.deck and copies > rules.copies:
        raise InputError(
            f"{subject} {in_words(copies, rules.game.values[value])}, and with "
            f"decks={rules['decks']} there are only {rules.copies}."
        )


def _read_amount(position: Position, name: str, raw: object) -> int:
    rules, has = position.rules, position.rules.game.has
    if not {"pile": has.pile, "left": True}.get(name, has.stakes):
        raise InputError(f"{flag(name)} has no meaning in {rules.game.name}.")
    if position.question is Question.LEAD and name in ("stake", "left", "pile"):
        raise InputError(
            f"{flag(name)} is about the last play, and with no {flag('claim')} it is your lead."
        )
    largest, buy_in = rules.game.largest_hand(rules), rules["buy_in"] if has.stakes else 0
    low, high = {
        "stake": (1, position.top_stake),
        "left": (0, largest - max(position.claim, 1)),
        "chips": (1, buy_in),
        "safe": (0, rules.players * buy_in - 2),
        "pile": (position.least_pile, largest),
    }[name]
    try:
        return Option(name, low, low, high).read_whole(raw)
    except InputError as error:
        raise InputError(f"Under these rules, {error}") from None


def _check_together(position: Position, amounts: Mapping[str, int]) -> None:
    """Refuse amounts that are each possible, but not all at once."""
    rules = position.rules
    if rules.game.has.pile:
        total = len(position.hand) + amounts.get("left", 0) + amounts.get("pile", position.claim)
        if total > (most := rules.game.largest_hand(rules)):
            raise InputError(f"That makes {total} {rules.game.items}, and the game has {most}.")
        is_over = rules.values.get("finish") == "first" or rules.players == 2
        if is_over and position.question is Question.FOLLOW and amounts.get("left") == 0:
            raise InputError(
                f"Once a play of someone's last {rules.game.items} is let go, the game is over. "
                f"To ask whether to challenge it, give {flag('claim')}."
            )
    if {"chips", "safe"} <= amounts.keys():
        paid = rules["buy_in"] - amounts["chips"]
        if not paid <= amounts["safe"] < paid + (rules.players - 1) * rules["buy_in"]:
            raise InputError(
                f"With {amounts['chips']:,} chips you have paid {paid:,} into the safe, so it "
                f"cannot hold {amounts['safe']:,}."
            )
