"""Symmetric equilibria of games with any number of players, from payoffs that may be sampled.

When all others draw from a mixture, a strategy's payoff is a polynomial in the weights, of a degree
one less than the players. Its whole table is out of reach, but its tangent at one mixture is a
square matrix. So this is Newton's method: measure the tangent, solve it, and measure again there.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

# A mean over few meetings is pulled toward the strategy's overall mean, as if by this many more.
_PRIOR_MEETINGS = 20
# Each step starts with this much weight spread evenly, so that any strategy can come in.
_FOOTHOLD = 0.02
# A step while cooling waits takes this share of what is left, and one wait has at most so many.
_WAITING, _MOST_WAITS = 0.005, 300
_MOST_STEPS = 600
_CORRECTIONS = 5
_TOLERANCE = 1e-7


@dataclass(frozen=True)
class Step:
    """One step of the method."""

    # A strategy that pays this much less than another gets 1/e of its weight. At 0 this would be
    # Nash's equilibrium; keep it near the noise of the payoffs.
    temperature: float
    # How much weight may move. A tangent is true only nearby.
    reach: float = 0.35


def solve(
    tangent_at: Callable[[np.ndarray, int], np.ndarray], start: np.ndarray, steps: Iterable[Step]
) -> np.ndarray:
    """The mixture after these steps. `tangent_at` gets a mixture and the number of the step."""
    mixture = start
    for number, step in enumerate(steps):
        mixture = logit_response(tangent_at(mixture, number), _inside(mixture), step)
    return mixture


def anneal(
    tangent_at: Callable[[np.ndarray, float, float], np.ndarray],
    start: np.ndarray,
    temperatures: Sequence[float],
    effort: float = 1.0,
) -> np.ndarray:
    """Cool toward Nash's equilibrium. `tangent_at` gets a mixture, a temperature and some `effort`.

    Where each best reply is only a little further on than the last, a step for each temperature is
    too few. So from half way, cooling waits for as long as the steps use all their reach.
    """
    shares = np.geomspace(1, 5, len(temperatures))  # later steps are finer, and get more
    mixture, moving = start, False
    for number, temperature in enumerate(temperatures):
        for _ in range(_MOST_WAITS if number >= len(temperatures) // 2 else 0):
            if not moving:
                break
            spent = _WAITING * effort * shares[number:].sum() / shares.sum()
            effort *= 1 - _WAITING
            matrix = tangent_at(mixture, temperature, float(spent))
            mixture, moving = _respond(matrix, _inside(mixture), Step(temperature))
        matrix = tangent_at(mixture, temperature, effort * shares[number] / shares.sum())
        mixture, moving = _respond(matrix, _inside(mixture), Step(temperature))
    return mixture


def tangent(
    totals: np.ndarray, meetings: np.ndarray, mixture: np.ndarray, players: int
) -> np.ndarray:
    """The matrix that gives each strategy's payoff, when multiplied by a mixture near this one.

    `meetings[i, j]` is how often a player of i met a player of j while the rest of the table drew
    from the mixture, and `totals[i, j]` is what the players of i got on those occasions.
    """
    played = meetings.sum(axis=1, keepdims=True)
    overall = totals.sum() / max(meetings.sum(), 1)
    usual = (totals.sum(axis=1, keepdims=True) + overall) / (played + 1)
    means = (totals + _PRIOR_MEETINGS * usual) / (meetings + _PRIOR_MEETINGS)
    payoffs = (means @ mixture)[:, None]
    return np.asarray(payoffs + (players - 1) * (means - payoffs))


def logit_response(matrix: np.ndarray, start: np.ndarray, step: Step) -> np.ndarray:
    """The logit equilibrium of a matrix (McKelvey and Palfrey, 1995), or a step toward it.

    It follows the curve `logits = (1 - t) log(start) + t payoffs / temperature` from t = 0 to 1 by
    arc length, as Turocy (2005) does, since the curve may turn back. Unlike learning by repeated
    play, this does not circle around the equilibrium of a game like rock-paper-scissors.
    """
    return _respond(matrix, start, step)[0]


def _inside(mixture: np.ndarray) -> np.ndarray:
    return np.asarray((1 - _FOOTHOLD) * mixture + _FOOTHOLD / len(mixture))


def _respond(matrix: np.ndarray, start: np.ndarray, step: Step) -> tuple[np.ndarray, bool]:
    """With whether it ran out of reach on the way."""
    curve = _Curve(matrix, np.log(start), step.temperature)
    point = np.append(curve.origin, 0.0)
    along_t = np.eye(len(point))[-1]
    heading, length = curve.heading(point, along_t), 0.3
    for _ in range(_MOST_STEPS):
        to_end = (curve.end - point[-1]) / heading[-1] if heading[-1] > 0 else np.inf
        last = to_end <= length
        ahead = point + min(length, to_end) * heading
        found = curve.corrected(ahead, along_t if last else heading, length)
        turned = heading if found is None else curve.heading(found, heading)
        if found is None or turned @ heading < 0.9:
            length = min(length, to_end) / 2
            continue
        if np.abs(_softmax(found[:-1]) - start).sum() / 2 > step.reach:
            if np.abs(_softmax(found[:-1]) - _softmax(point[:-1])).sum() < step.reach / 2:
                return _softmax(point[:-1]), True
            length = min(length, to_end) / 2
            continue
        point, heading, length = found, turned, 1.6 * length
        if last:
            break
    return _softmax(point[:-1]), False


class _Curve:
    """Its points are the logits and then t, stretched so that both move at a like pace."""

    def __init__(self, matrix: np.ndarray, origin: np.ndarray, temperature: float) -> None:
        # What all strategies gain alike against an opponent changes no choice.
        self._matrix = (matrix - np.exp(origin) @ matrix) / temperature
        self.origin = origin
        self.end = max(1.0, float(np.abs(self._matrix).mean()))

    def heading(self, point: np.ndarray, earlier: np.ndarray) -> np.ndarray:
        _, slopes = self._miss(point)
        heading = np.linalg.solve(np.vstack([slopes, earlier]), np.eye(len(point))[-1])
        return np.asarray(heading / np.linalg.norm(heading))

    def corrected(self, guess: np.ndarray, across: np.ndarray, within: float) -> np.ndarray | None:
        """The point of the curve beside `guess`, if Newton's method finds one close by."""
        point = guess
        for _ in range(_CORRECTIONS):
            miss, slopes = self._miss(point)
            if np.abs(miss).max() < _TOLERANCE * self.end:
                return point
            point = point - np.linalg.solve(np.vstack([slopes, across]), np.append(miss, 0.0))
            if not np.linalg.norm(point - guess) < within / 2:
                break
        return None

    def _miss(self, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        logits, t = point[:-1], point[-1] / self.end
        mixture = _softmax(logits)
        payoffs = self._matrix @ mixture
        by_logits = np.eye(len(logits)) - t * (self._matrix - payoffs[:, None]) * mixture
        by_t = (self.origin - payoffs) / self.end
        return logits - (1 - t) * self.origin - t * payoffs, np.column_stack([by_logits, by_t])


def _softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())
