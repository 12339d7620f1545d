"""Measures how each seat's play departs from that of the average player in the same positions.

Plain rates would mislead, as they also depend on the opponents and on the size of the table.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analyzer.network.imitation import Prediction
from analyzer.network.shape import VARIANTS
from analyzer.network.steps import Step
from analyzer.strategies.families.policy.moves import STAKES
from analyzer.studies.profile import moves
from analyzer.studies.profile.decisions import Decisions
from analyzer.studies.profile.seats import Seats

# Players of one kind may differ by about this much in each style, as a share of their chances.
_SPREAD_WITHIN_KIND = 0.015
# A call that the average player makes more often than this is a usual one.
_USUAL = 0.25


class Style(NamedTuple):
    """The words for more of a style than another group has, and for less."""

    more: str
    less: str


STYLES = (
    Style("makes more of the usual calls", "makes fewer of the usual calls"),
    Style("makes more unusual calls", "makes fewer unusual calls"),
    Style("prefers Force", "avoids Force"),
    Style("passes less", "passes more"),
    Style("lies more by choice", "lies less by choice"),
    Style("tells bigger lies", "tells smaller lies"),
    Style("holds back more", "holds back less"),
    Style("stakes more on the truth", "stakes less on the truth"),
    Style("stakes more on a lie", "stakes less on a lie"),
)


def departures(decisions: Decisions, predicted: np.ndarray, companions: np.ndarray) -> np.ndarray:
    """[seat, style] -> its chances, and the sum of what it did less what was `predicted`.

    `companions` is [row] -> that of its one companion, whose plays it may treat unlike any others.
    """
    claimants = decisions.rows[decisions.open_play]
    counts = ~decisions.is_open | (claimants != companions[decisions.rows])
    sums = [
        [decisions.by_seat((chances & counts) * x) for x in (1, done - expected)]
        for chances, done, expected in _choices(decisions, predicted)
    ]
    return np.array(sums, np.float32).transpose(2, 0, 1)


def _choices(decisions: Decisions, predicted: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
    """Each of `STYLES` is one step of a choice, given those before it, so they are uncorrelated."""
    lies, truths = moves.lies_and_truths(decisions.rules.game.has)
    chances, calls, usual = decisions.choice(predicted, moves.CALLS, moves.ANY)
    yield chances & (usual > _USUAL), calls, usual
    yield chances & (usual <= _USUAL), calls, usual
    for event, among in (
        (moves.FORCE, moves.CALLS),
        (moves.PLAYS, moves.PLAYS | moves.PASS),
        (lies, moves.PLAYS),
        (lies & ~moves.SMALLEST_LIE, lies),
        (moves.HOLDING_BACK, truths),
    ):
        yield decisions.choice(predicted, event, among)
    steps, stakes = decisions.positions.steps, np.array(STAKES, np.float32)
    staked = steps[:, Step.SHARES : Step.SHARES + VARIANTS].view(np.float32) @ stakes
    free = np.where(decisions.is_known, decisions.move & steps[:, Step.VARIED_MOVES], 0)
    for kind in (truths, lies):
        yield free & kind != 0, staked, predicted[:, Prediction.OF_VARIANTS :] @ stakes


def account_styles(
    seats: Seats, sums: np.ndarray, counted: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """[account, style] -> its mean departure in the `counted` seats, and 1 over that's variance.

    `sums` has the `departures` of every seat.
    """
    means, precisions = np.zeros((2, len(seats.names), len(STYLES)))
    for style in range(len(STYLES)):
        chances, total = (sums[:, style, part] * counted for part in range(2))
        all_chances = seats.by_account(chances)
        each = np.maximum(all_chances, 1)
        means[:, style] = mean = seats.by_account(total) / each
        # The luck of one chance is measured between whole games, as a game's chances go together.
        squares = seats.by_account((total - mean[seats.account] * chances) ** 2)
        freedom = all_chances - seats.by_account(chances * chances) / each
        usual = squares.sum() / freedom.sum() if freedom.sum() > 0 else 0.25
        luck = np.maximum(squares / np.maximum(freedom, 1), usual)
        # The last term keeps one or two rare moves from setting an account apart.
        variance = _SPREAD_WITHIN_KIND**2 + luck / each + 2 / each**2
        precisions[:, style] = (all_chances > 0) / variance
    return means, precisions
