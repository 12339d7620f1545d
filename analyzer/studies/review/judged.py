"""Some games of a record, with a cost for each decision that can be judged."""

import math
from functools import cached_property

import numpy as np

from analyzer.learning.judge.judge import Judge
from analyzer.learning.judge.positions import Positions
from analyzer.network.steps import NONE, Step
from analyzer.records.record import LegalGames
from analyzer.schema.review import MARKS, ReviewedMove, mark_costs
from analyzer.strategies.caller import Laid
from analyzer.strategies.families.policy.moves import DECLINE
from analyzer.strategies.judging.noting import Note
from analyzer.studies.judging.moves import hand_at, move_made, recommended, said

# Costs are rounded to this many decimals, and added up as whole numbers.
DECIMALS = 4


class JudgedGames:
    """Each array has an item for each of the `positions`. With a `player`, only theirs count."""

    def __init__(
        self, games: LegalGames, positions: Positions, judge: Judge, player: str | None
    ) -> None:
        self.games, self.positions, self._prices = games, positions, judge.price(positions)
        self.slots, self.seats = positions[Note.SLOT], positions[Note.SEAT]
        wanted = np.ones(games.players.shape, bool) if player is None else games.players == player
        has_move = (positions[Step.MOVE] != NONE) | (positions.steps[:, Note.MADE + Laid.COUNT] > 0)
        made, priced = wanted[self.slots, self.seats] & has_move, ~np.isnan(self._prices.worth)
        self.is_judged, self.is_unjudged = made & priced, made & ~priced
        self.costs = np.where(self.is_judged, -self._prices.worth.astype(float), 0).round(DECIMALS)
        # 0 for no mark, and otherwise 1 more than its place in MARKS.
        least = mark_costs(judge.case.rules, judge.case.objective)
        self.marks = np.searchsorted(least, self.costs, side="right")

    @cached_property
    def decisions(self) -> list[np.ndarray]:
        """[game] -> the positions that are judged, in order."""
        judged = np.flatnonzero(self.is_judged)
        judged = judged[np.argsort(self.slots[judged], kind="stable")]
        return np.split(
            judged, np.searchsorted(self.slots[judged], range(1, len(self.games.names)))
        )

    def lets_go(self, at: int) -> bool:
        """Whether a position's move was to let a play go out of turn, which is no event."""
        return bool(self.positions.steps[at, Step.MOVE] == DECLINE)

    def row(self, at: int) -> ReviewedMove:
        positions, prices, slot = self.positions, self._prices, self.slots[at]
        made, better = move_made(positions, at), recommended(positions, prices, at)
        best = better.move if better.worth > prices.worth[at] else made
        lie_chance = float(prices.lie_chance[at])
        return ReviewedMove(
            game=self.games.names[slot],
            turn=int(positions.steps[at, Note.TURN]) + self._is_a_turn(at),
            player=self.games.players[slot, self.seats[at]],
            move=said(made, positions, at),
            best=said(best, positions, at),
            cost=float(self.costs[at]) + 0.0,  # never -0.0
            mark=MARKS[self.marks[at] - 1] if self.marks[at] else None,
            lie_chance=None if math.isnan(lie_chance) else round(lie_chance, DECIMALS),
            prospects=round(float(prices.prospects[at]), DECIMALS),
            hand=" ".join(hand_at(positions, at)),
        )

    def _is_a_turn(self, at: int) -> bool:
        """Whether a move counts as a turn. Out of turn, only a challenge for chips does."""
        out_of_turn = self.positions.steps[at, Step.LEGAL_MOVES] >> DECLINE & 1
        has_stakes = self.games.scripts.rules.game.has.stakes
        return not out_of_turn or (has_stakes and not self.lets_go(at))
