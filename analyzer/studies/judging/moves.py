"""The moves of a position of a record, as a person would type them or say them."""

from dataclasses import dataclass

import numpy as np

from analyzer.engine.kernels import capacity_for
from analyzer.learning.judge.judge import Prices
from analyzer.learning.judge.positions import Positions
from analyzer.network.steps import Step
from analyzer.strategies.caller import Laid
from analyzer.strategies.families.policy.moves import CHALLENGE, DECLINE, FIRST_PLAY, FORCE, PASS
from analyzer.strategies.judging.noting import Note
from analyzer.studies.stepping.moves import Kind, Move
from analyzer.studies.stepping.view import items_of, value_of
from analyzer.text.items import in_words

_CALLS: dict[int, Kind] = {PASS: "pass", CHALLENGE: "challenge", FORCE: "force", DECLINE: "pass"}
# The judge overrates some moves that `expert` hardly ever makes, and a plain maximum would pick
# just those. So a move is recommended only if its chance is at least this share of the likeliest's.
_PLAUSIBLE = 0.1


@dataclass(frozen=True)
class PricedMove:
    """One of a policy's moves, with its worth beside `expert`'s choice and `expert`'s odds."""

    move: Move
    worth: float
    chance: float


def priced_moves(positions: Positions, prices: Prices, at: int) -> list[PricedMove]:
    """A policy's legal moves in one position whose hand is known, the most valuable first."""
    found: dict[Move, PricedMove] = {}
    legal = np.argwhere(~np.isnan(prices.worths[at])).tolist()
    # Where several come to the same move, the judge knows the likeliest best.
    for number, stake in sorted(legal, key=lambda pair: -prices.chances[at, pair[0], pair[1]]):
        move = numbered_move(positions, at, number, stake)
        first = found.get(move, PricedMove(move, float(prices.worths[at, number, stake]), 0.0))
        chance = first.chance + float(prices.chances[at, number, stake])
        found[move] = PricedMove(move, first.worth, chance)
    return sorted(found.values(), key=lambda one: -one.worth)


def recommended(positions: Positions, prices: Prices, at: int) -> PricedMove:
    """The most valuable of the moves that `expert` often makes in a position."""
    chances, worths = prices.chances[at], prices.worths[at]
    best = int(np.where(chances >= _PLAUSIBLE * chances.max(), worths, -np.inf).argmax())
    move = numbered_move(positions, at, *divmod(best, chances.shape[1]))
    return PricedMove(move, float(worths.flat[best]), float(chances.flat[best]))


def numbered_move(positions: Positions, at: int, number: int, stake: int) -> Move:
    """The move that a policy's number and stake stand for in one position."""
    if number < FIRST_PLAY:
        return Move(_CALLS[number])
    plays = positions.steps[at, Note.PLAYS :].reshape(-1, Laid.WORDS)
    return _play(positions, plays[number - FIRST_PLAY], plays[stake, Laid.STAKE])


def move_made(positions: Positions, at: int) -> Move:
    """The move that was made in a position that has a worth."""
    laid = positions.steps[at, Note.MADE :]
    if laid[Laid.COUNT]:
        return _play(positions, laid, laid[Laid.STAKE])
    return Move(_CALLS[positions.steps[at, Step.MOVE]])


def hand_at(positions: Positions, at: int) -> tuple[str, ...]:
    """The items that the seat held in one position."""
    rules = positions.outcomes.table.rules
    return items_of(rules, capacity_for(rules).pack, positions.steps[at, Note.HAND :])


def said(move: Move, positions: Positions, at: int) -> str:
    """A move of a position in words that follow "to": "lay 9 K as two 7s for 25"."""
    if move.kind != "play":
        out_of_turn = positions.steps[at, Step.LEGAL_MOVES] >> DECLINE & 1
        words = {"force": "call Force", "pass": "let it go" if out_of_turn else "pass"}
        return words.get(move.kind, move.kind)
    if not move.items:
        return "play over the last play"
    text = f"lay {' '.join(move.items)}"
    if move.is_lie:
        text += f" as {in_words(len(move.items), str(move.value))}"
    if move.stake is not None:
        text += f" for {move.stake:,}"
    return text + (f", {move.top} on top" if move.top and len(set(move.items)) > 1 else "")


def _play(positions: Positions, laid: np.ndarray, stake: int) -> Move:
    rules, top = positions.outcomes.table.rules, laid[Laid.TOP]
    return Move(
        "play",
        items_of(rules, capacity_for(rules).pack, laid[Laid.PLANES :]),
        value_of(rules, laid[Laid.VALUE]),
        int(stake) if rules.game.has.stakes else None,
        value_of(rules, top) if top and rules.values.get("reveal") == "top" else None,
    )
