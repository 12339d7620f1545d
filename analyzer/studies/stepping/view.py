"""What a seat knows when it has to move."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from analyzer.engine.hands import Pack
from analyzer.engine.kernels import capacity_for, state_type
from analyzer.engine.legal import LegalMoves, PlainFacts
from analyzer.rules.spec import Rules
from analyzer.strategies.caller import FACTS, Seen
from analyzer.text.items import values_in


@dataclass(frozen=True)
class SeatView:
    """What the seat to move may know, and may do. Amounts of chips are 0 in a game without."""

    seat: int
    hand: tuple[str, ...]
    sizes: tuple[int, ...]
    """The items that each seat holds."""
    stacks: tuple[int, ...]
    turn: int
    leads: bool
    value: str | None
    """The value that is due, or the one claimed if it may not play. None if it may claim any."""
    claimant: int | None
    """Who made the round's last play."""
    claim: int
    stake: int
    """Behind the last play, until it stands."""
    named_stake: int
    price: int
    safe: int
    pile: int
    suspicion: float | None
    """For a challenge: the chance that a random hand could not have made that play."""
    may_challenge: bool
    may_force: bool
    may_play: bool
    limit: int
    """The most items that it may lay."""
    least_stake: int
    most_stake: int
    values: tuple[str, ...]
    """Every value that it may claim. There are none if it may not play."""
    may_pass: bool
    """Whether `pass` is legal: on its turn, or to let a play go."""
    claimed_value: str | None
    """The value of the round's last play."""


def read_view(row: np.ndarray, rules: Rules, pack: Pack) -> SeatView:
    """Decode the row of `seen` that the engine wrote when it paused the game."""
    facts = dict(zip(FACTS, row[Seen.FACTS :][: len(FACTS)].tolist(), strict=True))
    leads, asked = bool(facts["leads"]), bool(facts["may_challenge"])
    hand = items_of(rules, pack, row[Seen.HAND :])
    suspicion = float(row[Seen.FACTS + FACTS.index("suspicion")].view(np.float32))
    claimed = None if leads else value_of(rules, facts["claimed_value"])
    to_claim = None if facts["picks_value"] else value_of(rules, facts["next_value"])
    return SeatView(
        seat=int(row[Seen.SEAT]),
        hand=hand,
        sizes=tuple(row[Seen.SIZES :][: rules.players].tolist()),
        stacks=tuple(row[Seen.STACKS :][: rules.players].tolist()),
        turn=facts["turn"],
        leads=leads,
        value=to_claim if facts["may_play"] else claimed,
        claimant=None if leads else facts["claimant"],
        claim=0 if leads else facts["claim"],
        stake=facts["stake"],
        named_stake=facts["named_stake"],
        price=0 if leads else facts["price"],
        safe=facts["safe"],
        pile=facts["pile"],
        suspicion=suspicion if asked else None,
        may_challenge=asked,
        may_force=asked and bool(facts["may_force"]),
        may_play=bool(facts["may_play"]),
        limit=min(facts["limit"], len(hand)),
        least_stake=facts["least_stake"],
        most_stake=facts["most_stake"],
        values=values_in(rules.game, facts["values"]) if facts["may_play"] else (),
        may_pass=bool(facts["may_pass"]),
        claimed_value=claimed,
    )


def is_call_only(view: SeatView, rules: Rules) -> bool:
    """Whether the seat is asked only about a challenge, so that to pass is to let the play go."""
    return view.may_challenge and state_type(rules).traits(rules.game).asks_everyone


def follower_moves(rules: Rules) -> LegalMoves:
    """What the rules allow a player who follows a lead, for saying how they go in general."""
    facts = PlainFacts(capacity_for(rules).pack, rules.values, np.False_, 1, 1, 0, 0)
    return state_type(rules).legal_moves(facts, np)


def items_of(rules: Rules, pack: Pack, planes: np.ndarray) -> tuple[str, ...]:
    """The items of a hand that the engine wrote as planes, by name."""
    counts = zip(rules.game.values, pack.counts(planes[: pack.planes].tolist()), strict=True)
    return tuple(value for value, count in counts for _ in range(count))


def value_of(rules: Rules, bit: int) -> str:
    """The name of a value that the engine wrote as a bit."""
    return rules.game.values[int(bit).bit_length() - 1]
