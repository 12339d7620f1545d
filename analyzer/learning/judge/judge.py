"""A judge that has been learned, and the prices that it gives."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from analyzer.engine.kernels import network_kernel
from analyzer.learning.judge.case import Case
from analyzer.learning.judge.positions import Positions
from analyzer.network.action_values import PRICE_DTYPES, Price, price_steps
from analyzer.network.packing import Packed
from analyzer.network.shape import MOVES, VARIANTS, Shape
from analyzer.network.steps import NONE, Step
from analyzer.strategies.families.policy.moves import USUAL_STAKES
from analyzer.strategies.judging.inputs import judge_shape
from analyzer.strategies.judging.noting import Note, Proof

# A chance of 0 or 1 is kept for what counting proves.
_LEAST_DOUBT = 0.001


@dataclass(frozen=True)
class Prices:
    """What the judge says of each of some positions, in the units of the objective.

    A *worth* is how much better a move is than `expert`'s own choice there, so a cost is minus a
    worth. Every figure is NaN where the seat's hand is not known.
    """

    # The result that the seat can expect, if it goes on as `expert` does.
    prospects: np.ndarray
    # Of the move that was made. NaN if there was none, or if its items are not known.
    worth: np.ndarray
    # That the open play has a false item. NaN if no play is open.
    lie_chance: np.ndarray
    # [position, numbered move, stake] -> the chance that `expert` makes it, and its worth, which is
    # NaN unless it is legal. A move with no choice of stake is at stake 0.
    chances: np.ndarray
    worths: np.ndarray


@dataclass(frozen=True, eq=False)
class Judge:
    """The network for one case, as a flat array of `values`, learned from so many `games`."""

    case: Case
    values: np.ndarray = field(repr=False)
    games: int

    @property
    def shape(self) -> Shape:
        return judge_shape(self.case.rules.game, self.case.expert.about.width)

    @cached_property
    def _packed(self) -> Packed:
        return Packed(self.shape, self.values, ())

    def price(self, positions: Positions, each_move: bool = True) -> Prices:
        """Without `each_move` it is much faster, and `chances` and `worths` are empty."""
        case, words = self.case, Price.WORDS if each_move else Price.CHANCES
        raw = np.zeros((len(positions), words), np.float32)
        addresses = np.array([case.expert.address, self._packed.address, words], PRICE_DTYPES[0])
        kernel = network_kernel(price_steps, PRICE_DTYPES, self.shape.width)
        kernel((addresses, positions.log, raw.ravel()))
        known = positions[Note.HAND_KNOWN] != 0
        raw[~known] = np.nan

        sign, fair = case.objective.merit(1), case.rules.fair_share(case.objective)
        so_far = positions[Step.REWARD_SO_FAR].view(np.float32).astype(float) * case.counts_chips
        prospects = fair + sign * case.unit * (so_far + raw[:, Price.VALUE])
        worth = np.where(positions[Step.MOVE] == NONE, np.nan, raw[:, Price.WORTH_MADE] * case.unit)
        # To concede ends the game at once, with no win and no more chips.
        conceded = np.minimum(sign * (case.unit * so_far - prospects), 0)
        worth = np.where(positions[Note.CONCEDES] != 0, conceded, worth)

        if case.objective.is_rate:
            prospects = np.clip(prospects, 0, 1)

        doubted = np.clip(raw[:, Price.LABEL_CHANCE].astype(float), _LEAST_DOUBT, 1 - _LEAST_DOUBT)
        proof, unasked = positions[Note.PROOF], ~known | (positions[Note.IS_OPEN] == 0)
        cases = [unasked, proof == Proof.LIE, proof == Proof.TRUTH]
        lie_chance = np.select(cases, [np.nan, 1.0, 0.0], doubted)
        chances, worths = _of_each_move(positions, raw) if each_move else np.zeros((2, 0))
        return Prices(prospects, worth, lie_chance, chances, worths * case.unit)


def _of_each_move(positions: Positions, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The chance and the worth of each numbered move at each stake."""

    def has_move(word: Step) -> np.ndarray:
        return np.asarray(positions[word][:, None, None] >> np.arange(MOVES)[:, None] & 1 != 0)

    def by_stake(start: Price) -> np.ndarray:
        found = raw[:, start : start + MOVES * VARIANTS].reshape(-1, MOVES, VARIANTS)
        return found[:, :, :USUAL_STAKES]

    has_stakes, first = has_move(Step.VARIED_MOVES), np.arange(USUAL_STAKES) == 0
    of_stake = np.where(has_stakes, by_stake(Price.VARIANT_CHANCES), first)
    chances = raw[:, Price.CHANCES : Price.CHANCES + MOVES, None] * of_stake
    worths = raw[:, Price.WORTHS : Price.WORTHS + MOVES, None] + by_stake(Price.VARIANT_WORTHS)
    return chances, np.where(has_move(Step.LEGAL_MOVES) & (has_stakes | first), worths, np.nan)
