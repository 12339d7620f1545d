"""A move as a person types it, checked against the limits that the engine has handed out."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from analyzer.errors import InputError, quoted
from analyzer.rules.spec import GameSpec, Rules
from analyzer.studies.stepping.view import SeatView, follower_moves, is_call_only
from analyzer.text.item_words import cleaned
from analyzer.text.items import any_of, in_words
from analyzer.text.plays import TypedPlay, read_play
from analyzer.text.words import as_number

Kind = Literal["pass", "challenge", "force", "play"]
_WORDS: dict[str, Kind] = {
    **dict.fromkeys(("pass", "p", "no", "n", "let it go"), "pass"),
    **dict.fromkeys(("challenge", "c", "call", "bluff", "b", "call bluff"), "challenge"),
    **dict.fromkeys(("force", "f", "call force"), "force"),
}


@dataclass(frozen=True)
class Move:
    """A pass, a call or a play. `str(move)` is how it is typed. To let a play go is a pass too."""

    kind: Kind
    items: tuple[str, ...] = ()
    value: str | None = None
    """What the items are claimed to be."""
    stake: int | None = None
    top: str | None = None

    @property
    def is_lie(self) -> bool:
        return any(item != self.value for item in self.items)

    def __str__(self) -> str:
        if self.kind != "play":
            return self.kind
        stake = "" if self.stake is None else f" for {self.stake}"
        top = f" top {self.top}" if self.top and len(set(self.items)) > 1 else ""
        return f"{' '.join(self.items)} as {self.value}{stake}{top}"


def read_move(raw: object, rules: Rules, view: SeatView) -> Move:
    """Parse a move as it was typed. Raises InputError unless it is legal."""
    game = rules.game
    text = re.sub(r"^(play|lay|lead)\s+", "", cleaned(game, raw), flags=re.IGNORECASE)
    kind = _WORDS.get(" ".join(text.lower().rstrip(".!").split()), "play")
    if kind == "play":
        if not view.may_play:
            raise _cannot_play(rules, view)
        return _legal_play(read_play(game, text, game.has.stakes, _others(view)), game, view)
    if kind == "pass" and not view.may_pass:
        passing = follower_moves(rules).may_pass
        why = "A leader cannot pass" if passing else "There is no passing under these rules"
        raise InputError(f"{why}. Lay some {game.items}.")
    if kind == "force" and not (view.may_force or game.has.force):
        raise InputError("This game has no call Force.")
    if kind != "pass" and not view.may_challenge:
        raise InputError("There is no play to challenge just now.")
    if kind == "force" and not view.may_force:
        raise InputError("Force needs the rule force=true, and a claimant who still holds dice.")
    return Move(kind)


def _others(view: SeatView) -> list[str]:
    """What the seat may do other than play."""
    return [m for m, may in (("pass", view.may_pass), ("challenge", view.may_challenge)) if may]


def _cannot_play(rules: Rules, view: SeatView) -> InputError:
    if is_call_only(view, rules):
        return InputError("You are asked about the last play. Challenge it, or let it go.")
    return InputError(
        f"You cannot match the price of {view.price}, so you can only pass or challenge."
    )


def _legal_play(typed: TypedPlay, game: GameSpec, view: SeatView) -> Move:
    """The play that was typed, with what it left out filled in. Raises InputError if illegal."""
    items = typed.items
    if typed.last_number and view.least_stake <= typed.last_number <= view.most_stake:
        number = typed.last_number
        raise InputError(
            f"{number} could be a stake or {game.items}. Write 'for {number}', or put spaces "
            f"between the {game.items}."
        )
    held = Counter(view.hand)
    for item, count in Counter(items).items():
        if count > held[item]:
            raise InputError(f"You hold {in_words(held[item], item)}, and cannot lay {count}.")
    if not 0 < len(items) <= view.limit:
        raise InputError(f"A play has from 1 to {view.limit} {game.items}, not {len(items)}.")
    value = _value(typed.value, items, view)
    top = _top(typed.top, items, value, game)
    return Move("play", items, value, _stake(typed.stake, game, view), top)


def _value(typed: str | None, items: tuple[str, ...], view: SeatView) -> str:
    """The value claimed: the one typed, or else the only one allowed, or else the one laid."""
    if typed is None and len(view.values) == 1:
        return view.values[0]
    if typed is None and (len(set(items)) > 1 or items[0] not in view.values):
        among = f": {any_of(view.values)}" if view.value else ""
        example = f"{' '.join(items)} as {view.value or items[0]}"
        raise InputError(f"Say what they are to pass for{among}, as in '{example}'.")
    value = typed or items[0]
    if value in view.values:
        return value
    if view.values == (view.claimed_value,):
        raise InputError(f"Only a leader names a value, and this round is {any_of(view.values)}.")
    raise InputError(f"You must claim {any_of(view.values)}.")


def _stake(typed: str | None, game: GameSpec, view: SeatView) -> int | None:
    if not game.has.stakes:
        if typed:
            raise InputError("This game has no stakes.")
        return None
    least, most = view.least_stake, view.most_stake
    stake = {"min": least, "max": most}.get((typed or "min").strip().lower(), as_number(typed))
    if stake is None or not least <= stake <= most or stake != int(stake):
        allowed = f"a whole number from {least:,} to {most:,}" if least < most else f"{least:,}"
        raise InputError(f"The stake must be {allowed}, not {quoted(typed)}.")
    return int(stake)


def _top(typed: str | None, items: tuple[str, ...], value: str, game: GameSpec) -> str | None:
    if typed and not game.has.top:
        raise InputError(f"It makes no difference which of the {game.items} is on top.")
    top = typed or (value if value in items else items[0])
    if top not in items:
        raise InputError("The die on top must be one of those that you lay.")
    return top if game.has.top else None
