"""The cells of a chart: each is a move, a situation, and how often in a hundred to make it.

There are two layouts. A game that `turns_on_pile` has that of `PILE_GROUPS`, and any other that of
`GROUPS`.
"""

from itertools import accumulate, product
from typing import Literal, NamedTuple, get_args

from analyzer.rules.spec import SUITS, Rules
from analyzer.strategies.turn_rules import turn_rules, turns_on_pile

Part = Literal["challenging", "playing", "staking"]

CLAIMS = ("1", "2", "3 or more")
COPIES = ("0", "1", "2", "3 or more")
LEFT = ("none", "1 to 3", "4 or more")
# A hand of up to this many items is small, and a claimant with up to NEAR is near to going out.
SMALL, NEAR = 4, 3
HANDS = (f"up to {SMALL}", f"{SMALL + 1} or more")
# High is above the middle of the stakes that the rules allow.
PRICES = ("low", "high")
# A pile of up to this many cards is small. It includes the last play.
SMALL_PILE = 6
PILES = (f"up to {SMALL_PILE}", f"{SMALL_PILE + 1} or more")


class Cell(NamedTuple):
    """One entry of a chart: a move, and the situation that it is for."""

    part: Part
    move: str
    # Its row and its column on the page.
    row: str
    column: str
    price: str = ""

    @property
    def situation(self) -> str:
        return ", ".join(
            filter(None, [self.row, self.price and f"{self.price} price", self.column])
        )


def _playing(move: str, row: str, prices: tuple[str, ...] = ("",)) -> list[Cell]:
    return [
        Cell("playing", move, row, f"my hand is {hand}", price)
        for price, hand in product(prices, HANDS)
    ]


def _following(move: str, holds: str) -> list[Cell]:
    rows = (f"I hold {holds} rank that I may claim, pile of {pile}" for pile in PILES)
    return [cell for row in rows for cell in _playing(move, row)]


def _starts(groups: dict[str, list[Cell]]) -> dict[str, int]:
    sizes = accumulate(map(len, groups.values()), initial=0)
    return dict(zip(groups, sizes, strict=False))


# Within each group the order is that of the kernel's indices.
GROUPS = {
    "challenge": [
        Cell(
            "challenging", "challenge", f"claim of {claim}, they have {left} left", f"I hold {held}"
        )
        for left, claim, held in product(LEFT, CLAIMS, COPIES)
    ],
    "force": [Cell("challenging", "call Force", "when I challenge", "if it is allowed")],
    "lie_without": _playing("lie", "I hold none of the value", PRICES),
    "lie_with": _playing("lie", "I hold the value", PRICES),
    "pass_with": _playing("pass", "I hold the value", PRICES),
    "lead_rarest": _playing("lead my rarest value", "I lead"),
    "lead_lie": _playing("lie", "I lead"),
    "large_lie": _playing("lay all that I may", "I lie"),
    "top_stake": [
        Cell("staking", "stake the most", row, column)
        for row, column in product(("I follow", "I lead"), ("the truth", "a lie"))
    ],
    # Where a chart has this cell, it overrules those of the group `challenge`.
    "certain_lie": [Cell("challenging", "challenge", "my hand proves that it is a lie", "")],
}
[CERTAIN_LIE], [FORCE] = GROUPS["certain_lie"], GROUPS["force"]
CELLS = [cell for group in GROUPS.values() for cell in group]
STARTS = _starts(GROUPS)

PILE_GROUPS = {
    "challenge": [
        Cell(
            "challenging",
            "challenge",
            f"claim of {claim}, they have {left} left, pile of {pile}",
            f"I hold {held}",
        )
        for left, claim, pile, held in product(LEFT, CLAIMS, PILES, COPIES)
    ],
    "certain_lie": [CERTAIN_LIE],
    "follow_rarest": _playing("claim my rarest rank", "I may pick among a few ranks"),
    "lie_without": _following("lie", "no"),
    "lie_with": _following("lie", "a"),
    "pass_with": _following("pass", "a"),
    "lead_rarest": _playing("lead my rarest rank", "I lead"),
    "lead_lie": _playing("lie", "I lead"),
    "covered_lie": _playing("lay my true cards too", "I lie"),
    "large_lie": _playing("fill the play with false cards", "I lie"),
}
PILE_CELLS = [cell for group in PILE_GROUPS.values() for cell in group]
PILE_STARTS = _starts(PILE_GROUPS)
# For each challenge of a grid, the least that the claim and the copies in hand add up to.
_ACCOUNTED = {
    cell: 1 + place // (len(COPIES) * piles) % len(CLAIMS) + place % len(COPIES)
    for groups, piles in ((GROUPS, 1), (PILE_GROUPS, len(PILES)))
    for place, cell in enumerate(groups["challenge"])
}


def cells_for(has_stakes: bool, has_force: bool, has_deck: bool) -> dict[Cell, list[int]]:
    """The cells that a chart shows, part by part, each with its places in `CELLS`."""
    wanted = {FORCE: has_force, CERTAIN_LIE: has_deck}
    wanted |= dict.fromkeys(GROUPS["top_stake"], has_stakes)
    shown: dict[Cell, list[int]] = {}
    for part, (place, cell) in product(get_args(Part), enumerate(CELLS)):
        if cell.part == part and wanted.get(cell, True):
            shown.setdefault(cell if has_stakes else cell._replace(price=""), []).append(place)
    return shown


def pile_cells_for(
    may_pass: bool, leader_picks: bool, follower_picks: bool
) -> dict[Cell, list[int]]:
    """The cells of the choices that a game has, each with its place in `PILE_CELLS`."""
    wanted = {"follow_rarest": follower_picks}
    wanted |= dict.fromkeys(("lie_without", "pass_with"), may_pass)
    wanted |= dict.fromkeys(("lead_rarest", "lead_lie"), leader_picks)
    return {
        cell: [place]
        for name, group in PILE_GROUPS.items()
        for place, cell in enumerate(group, PILE_STARTS[name])
        if wanted.get(name, True)
    }


def cells_under(rules: Rules) -> dict[Cell, list[int]]:
    """The cells that a chart shows under these rules, each with its places in their layout."""
    has = rules.game.has
    if turns_on_pile(has):
        turn = turn_rules(rules)
        return pile_cells_for(turn.follower_may_pass, turn.leader_picks, len(turn.steps) > 1)
    return cells_for(has.stakes, bool(rules.values.get("force")), has.deck)


def copies_in_play(rules: Rules) -> int:
    """How many cards there are of each value, in a game with a deck."""
    return SUITS * int(rules.values.get("decks", 1))


def _is_certain_lie(cell: Cell, rules: Rules) -> bool:
    """Whether the player's own hand disproves every claim that the cell is for."""
    if cell not in _ACCOUNTED or not rules.game.has.deck:
        return cell == CERTAIN_LIE
    return _ACCOUNTED[cell] > copies_in_play(rules)


def figure(cell: Cell, percent: int | None, seen: int, rules: Rules) -> int | None:
    """What a chart shows for a move that was made in `percent` of the `seen` chances."""
    if _is_certain_lie(cell, rules):
        return 100
    return percent if seen else None
