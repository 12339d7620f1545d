"""What some rules let a player claim on a turn, as plain facts for advice and charts to word."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from analyzer.rules.spec import Rules, Traits

if TYPE_CHECKING:
    from analyzer.engine.legal import LegalMoves


@dataclass(frozen=True)
class TurnRules:
    """The choices of a turn. A *follower* is a player who does not lead."""

    follower_may_pass: bool
    leader_picks: bool
    # Every play of the game claims the value after that of the play before.
    in_sequence: bool
    # The values that a follower may claim, as steps up from that of the last play.
    steps: tuple[int, ...]

    @property
    def order_matters(self) -> bool:
        """Whether the order of the values plays a part, so that they are not interchangeable."""
        return self.steps != (0,)


def turn_rules(rules: Rules) -> TurnRules:
    """Ask the game what these rules allow."""
    middle = len(rules.game.values) // 2
    leader, follower = (plain_legal(rules, leads, middle) for leads in (True, False))
    claimable = (n for n in range(len(rules.game.values)) if int(follower.values) >> n & 1)
    return TurnRules(
        follower_may_pass=bool(follower.may_pass),
        leader_picks=bool(leader.picks_value),
        in_sequence=bool(follower.in_sequence),
        steps=tuple(value - middle for value in claimable),
    )


def forces_lies(rules: Rules) -> bool:
    """Whether a player can be left with no move but a lie under these rules."""
    return rules.game.has.forced_lies and not turn_rules(rules).follower_may_pass


def plain_legal(
    rules: Rules, leads: bool, claimed: int, left: int = 1, price: int = 0, chips: int = 0
) -> LegalMoves:
    """What is legal after a play of the value `claimed`, whose player has `left` items."""
    # Imported late, as most reports need no engine.
    from analyzer.engine.kernels import capacity_for, state_type
    from analyzer.engine.legal import PlainFacts

    facts = PlainFacts(
        pack=capacity_for(rules).pack,
        rules=rules.values,
        leads=np.bool_(leads),
        claimed_value=1 << claimed,
        claimant_size=left,
        price=price,
        chips_with_stake=chips,
    )
    return state_type(rules).legal_moves(facts, np)


def later_values(due: int, players: int, values: int) -> list[int]:
    """The values that fall to a player after the one that is `due`, the soonest first.

    That is under `in_sequence`, for as long as the turn goes round so many `players` in order.
    """
    return [(due + turns * players) % values for turns in range(1, values)]


def turns_on_pile(has: Traits) -> bool:
    """Whether the size of the pile is a main fact of each decision.

    It is where a pile can grow to most of a deck, and one challenge puts it all in one hand.
    """
    return has.pile and has.deck
