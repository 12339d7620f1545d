"""The ways in which one player, the *actor*, can favour another, the *target*."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analyzer.network.imitation import Prediction
from analyzer.network.shape import VARIANTS
from analyzer.network.steps import Step
from analyzer.schema.profile import Evidence
from analyzer.strategies.judging.noting import Note
from analyzer.studies.profile import moves
from analyzer.studies.profile.decisions import Decisions
from analyzer.studies.profile.seats import Seats

# Only so many of an actor's chances with one target count in a game, as one may be endless.
_MOST_IN_GAME = 20
# A move or a stake is unusual if its chance is below this.
_UNUSUAL = 0.1
# The habits of a target that can make a favour good play.
LYING, CHALLENGING = range(2)


class Favour(NamedTuple):
    """One kind of evidence. `words` tell what was seen.

    It counts only beyond `ratio` times the usual rate, after that is raised by `leeway`. This
    leaves room for the yardstick's errors, which more games would not average away. A target who
    has less of the `habit` would earn it honestly, or with `more_earns` one who has more.
    """

    kind: Evidence
    words: str
    ratio: float = 4.0
    habit: int | None = LYING
    more_earns: bool = False
    leeway: float = 0.0


FAVOURS = (
    Favour("challenges_withheld", "challenged {count} plays by {target}", ratio=1 / 1.5),
    Favour("lies_covered", "played over {count} open lies by {target}", ratio=2.5),
    Favour("wrong_challenges", "challenged {count} true plays by {target}", more_earns=True),
    Favour("lies_caught", "challenged {count} lies by {target}", more_earns=True),
    Favour("lies_fed", "lied in {count} plays with {target} next to answer", habit=CHALLENGING),
    # One who plays by rule makes no unusual move, until a new position surprises the yardstick.
    Favour(
        "unusual_moves",
        "made unusual moves in {count} decisions with {target} at the table",
        ratio=1.5,
        habit=None,
        leeway=0.05,
    ),
)


class Chances(NamedTuple):
    """Some chances to do one favour. Actors and targets are rows among the seats."""

    actors: np.ndarray
    targets: np.ndarray
    happened: np.ndarray
    predicted: np.ndarray
    # Whether someone else had let the same play go, which tells much about it.
    is_later: np.ndarray
    # What the favour cost the actor in chips, if that was paid at once.
    paid: np.ndarray
    # False where the same decision has been listed with another target.
    is_new: np.ndarray


def chances_in(decisions: Decisions, predicted: np.ndarray, seats: Seats) -> Iterator[Chances]:
    """The chances for each of `FAVOURS`, given a `Prediction` for each decision."""
    lies, _ = moves.lies_and_truths(decisions.rules.game.has)
    claimants, answers = decisions.rows[decisions.open_play], decisions.first_answer
    is_shown = decisions.is_open & seats.has_lies[claimants]
    is_lie, at_stake = decisions.lies[decisions.open_play], decisions.positions[Note.AT_STAKE]
    is_later = decisions.is_open & (answers[decisions.open_play] != np.arange(len(answers)))
    calls = decisions.choice(predicted, moves.CALLS, moves.ANY)
    plays = decisions.choice(predicted, moves.PLAYS, moves.PLAYS | moves.PASS)
    for applies, targets, (is_free, happened, chance), price in (
        (decisions.is_open, claimants, calls, 0),
        (is_shown & is_lie, claimants, plays, 0),
        (is_shown & ~is_lie, claimants, calls, at_stake),
        (is_shown & is_lie, claimants, calls, 0),
        (answers >= 0, decisions.rows[answers], decisions.choice(predicted, lies, moves.PLAYS), 0),
    ):
        kept = _first_few(decisions, applies & is_free, targets * len(seats))
        parts = (decisions.rows, targets, happened, chance, is_later, price * happened)
        yield Chances._make([*(part[kept] for part in parts), np.ones(len(kept), bool)])
    yield _unusual_moves(decisions, predicted)


def _unusual_moves(decisions: Decisions, predicted: np.ndarray) -> Chances:
    """Each decision, once for every other seat of its game."""
    kept = _first_few(decisions, decisions.is_known, 0)
    steps, of_moves = decisions.positions.steps[kept], predicted[kept, : Prediction.OF_VARIANTS]
    shares = steps[:, Step.SHARES : Step.SHARES + VARIANTS].view(np.float32)
    of_stake = (predicted[kept, Prediction.OF_VARIANTS :] * (shares > 0)).sum(axis=1)
    has_stake = decisions.move[kept] & steps[:, Step.VARIED_MOVES] != 0
    happened = of_moves[np.arange(len(kept)), steps[:, Step.MOVE]] < _UNUSUAL
    happened |= has_stake & (of_stake < _UNUSUAL)
    chance = (of_moves * (of_moves < _UNUSUAL)).sum(axis=1)

    others = decisions.rules.players - 1
    distances = np.arange(1, 1 + others)[:, None]
    seated = (steps[:, Note.SEAT] + distances) % decisions.rules.players
    targets = decisions.all_rows[steps[:, Note.SLOT], seated].ravel()
    actors, happened, chance = (
        np.tile(x, others) for x in (decisions.rows[kept], happened, chance)
    )
    is_new = np.arange(len(targets)) < len(kept)
    zeros = np.zeros_like(targets)
    return Chances(actors, targets, happened, chance, zeros > 0, zeros, is_new)


def _first_few(decisions: Decisions, chosen: np.ndarray, apart: np.ndarray | int) -> np.ndarray:
    """The first of the `chosen` decisions, for each value of a seat's row plus `apart`."""
    order = decisions.order[chosen[decisions.order]]
    keys = (decisions.rows + apart)[order]
    by_key = np.argsort(keys, kind="stable")
    earlier = np.arange(len(order)) - np.searchsorted(keys[by_key], keys[by_key])
    return np.asarray(order[by_key[earlier < _MOST_IN_GAME]])
