"""Counts, for each cell of a chart, player 0's chances to make its move and how many it took."""

from typing import ClassVar

from analyzer.engine.guide import Guide
from analyzer.engine.moves import Call, Play
from analyzer.engine.view import View
from analyzer.lanes import I16, I32, Lanes, active_lanes, element, minimum, only
from analyzer.strategies.charts import situations
from analyzer.strategies.charts.cells import CELLS, PILE_CELLS, PILE_STARTS, STARTS, Cell
from analyzer.strategies.counting import is_disproved


class CellTally(Guide):
    """A guide of `chart`. For each cell, `seen` gets the chances and then the moves made.

    All games add to the first row of `seen`.
    """

    cells: ClassVar[list[Cell]]
    starts: ClassVar[dict[str, int]]

    def _count_call(self, view: View, place: Lanes, call: Call) -> None:
        disproved = is_disproved(view)
        with only(disproved):
            self._count("certain_lie", I16(0), call.challenges)
        with only(~disproved):
            self._count("challenge", place, call.challenges)

    def _count(self, group: str, place: Lanes, taken: Lanes) -> None:
        for lane in active_lanes():
            cell = self.context.arrays.seen.after(2 * (self.starts[group] + element(place, lane)))
            cell[0] += 1
            cell[1] += I32(element(taken, lane))


class Tally(CellTally):
    """Counts the cells of `GROUPS`."""

    cells, starts = CELLS, STARTS

    def asked_to_challenge(self, view: View, call: Call, is_lie: Lanes) -> None:
        self._count_call(view, situations.of_claim(view), call)
        with only(call.challenges & view.legal.may_force):
            self._count("force", I16(0), call.force)

    def asked_to_play(self, view: View, play: Play) -> None:
        hand, size, price = view.hand, situations.of_hand(view), situations.of_price(view)
        plays = play.count > 0
        lies = plays & (play.items.held != play.value)
        # A play over an emptied hand gives the game away, so a chart never makes one.
        legal = view.legal
        follows = ~legal.picks_value & view.safe_to_follow
        held = hand.count(legal.next_value)
        with only(follows & (held == 0)):
            self._count("lie_without", price, lies)
        with only(follows & (held > 0) & (view.size > held)):
            self._count("lie_with", price, lies)
            self._count("pass_with", price, ~plays)
        with only(legal.picks_value & (view.size > hand.count(hand.most_held()))):
            self._count("lead_lie", size, lies)
            most = hand.count(hand.most_held())
            with only(hand.count(hand.fewest_held()) < most):
                self._count("lead_rarest", size, hand.count(play.value) < most)
        true, false = situations.largest_lie(view, play.value)
        with only(lies & (true + false > 1)):
            self._count("large_lie", size, 2 * play.count > 1 + true + false)
        least, most = legal.stake_range
        with only(plays & (least < most)):
            is_bold = 2 * I32(play.stake) > I32(least) + most
            self._count("top_stake", situations.of_play(view, lies), is_bold)


class PileTally(CellTally):
    """Counts the cells of `PILE_GROUPS`."""

    cells, starts = PILE_CELLS, PILE_STARTS

    def asked_to_challenge(self, view: View, call: Call, is_lie: Lanes) -> None:
        self._count_call(view, situations.of_claim_on_pile(view), call)

    def asked_to_play(self, view: View, play: Play) -> None:
        hand, legal = view.hand, view.legal
        size, pile = situations.of_hand(view), situations.of_pile(view)
        plays = play.count > 0
        lies = plays & (play.items.held != play.value)
        most, claimed = hand.count(view.default_value(hand)), hand.count(play.value)
        has_rarest = hand.count(hand.keeping(legal.values).fewest_held()) < most
        with only(legal.picks_value):
            with only(view.size > most):
                self._count("lead_lie", size, lies)
            with only(has_rarest):
                self._count("lead_rarest", size, claimed < most)
        with only(~legal.picks_value):
            with only(has_rarest & plays):
                self._count("follow_rarest", size, claimed < most)
            with only(most == 0):
                self._count("lie_without", pile, lies)
            with only((most > 0) & (view.size > most)):
                self._count("lie_with", pile, lies)
                self._count("pass_with", pile, ~plays)
        true = play.items.count(play.value)
        with only(lies & (claimed > 0) & (legal.limit > 1)):
            self._count("covered_lie", size, true > 0)
        room = minimum(view.size - claimed, legal.limit - true)
        with only(lies & (room > 1)):
            self._count("large_lie", size, 2 * (play.count - true) > 1 + room)
