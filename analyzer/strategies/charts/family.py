"""Plays by a chart. Its parameters are the cells, as shares."""

from dataclasses import replace
from typing import ClassVar

from analyzer.engine.family import Family
from analyzer.engine.moves import Call, Play
from analyzer.engine.seating import lineup
from analyzer.engine.view import View
from analyzer.lanes import BOOL, F32, I16, I32, Lanes, Store, active_lanes, element, minimum, where
from analyzer.rules.options import Option
from analyzer.strategies.charts import situations
from analyzer.strategies.charts.cells import CELLS, PILE_CELLS, PILE_STARTS, STARTS, Cell
from analyzer.strategies.counting import is_disproved
from analyzer.strategies.laying import lay

# The purposes of its random draws.
_CHALLENGE, _FORCE, _RAREST, _LIE, _LARGE, _STAKE, _COVERED = range(7)


class ByCells(Family):
    """A family whose parameters are the cells of one layout."""

    cells: ClassVar[list[Cell]]
    starts: ClassVar[dict[str, int]]

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        share = Option("", 0.0, 0, 1)
        cells = [share] * len(cls.cells)
        # Below 0, the chart lacks this cell, and looks a certain lie up like any other claim.
        cells[cls.starts["certain_lie"]] = Option("", -1.0, -1, 1)
        return tuple(replace(cell, name=f"cell_{place}") for place, cell in enumerate(cells))

    def _shares(self, view: View, **places: Lanes) -> list[Lanes]:
        """Look up, in this seat's chart, the cell at the given place of each named group."""
        found, slot = [Store(F32, 0, 0, self.context.players) for _ in places], view.slot
        for lane in active_lanes():
            seat = lineup(self.context, I32(element(slot, lane)), element(view.seat, lane))
            _, shares = self.context.strategy(seat[1])
            for cell, (group, place) in zip(found, places.items(), strict=True):
                cell.write([], shares[self.starts[group] + element(place, lane)])
        return [cell.read([]) for cell in found]


class Chart(ByCells):
    name = "chart"
    summary = "Looks each decision up in a chart."
    cells, starts = CELLS, STARTS

    def challenge(self, view: View) -> Call:
        challenge, force, certain = self._shares(
            view, challenge=situations.of_claim(view), force=I16(0), certain_lie=I16(0)
        )
        challenge = where(is_disproved(view) & (certain >= 0), certain, challenge)
        return Call(view.chance(challenge, _CHALLENGE), view.chance(force, _FORCE))

    def play(self, view: View) -> Play:
        hand, size, price = view.hand, situations.of_hand(view), situations.of_price(view)
        lie_without, lie_with, pass_with, rarest, lead_lie, large = self._shares(
            view,
            **dict.fromkeys(("lie_without", "lie_with", "pass_with"), price),
            **dict.fromkeys(("lead_rarest", "lead_lie", "large_lie"), size),
        )
        led = where(view.chance(rarest, _RAREST), hand.fewest_held(), hand.most_held())
        legal = view.legal
        value = where(legal.picks_value, led, legal.next_value)
        held, luck = hand.count(value), view.draw(_LIE).uniform()

        # One draw settles it: lies at the bottom, passes at the top, and the truth between.
        lying = where(legal.picks_value, lead_lie, where(held > 0, lie_with, lie_without))
        lies = (luck < lying) & (view.size > held)
        passes = legal.may_pass & (luck >= 1 - pass_with)
        true, false = situations.largest_lie(view, value)
        is_large = view.chance(large, _LARGE)
        false = where(lies, where(is_large, false, 1), 0)
        true = where(lies, where(is_large, true, 0), where(passes, 0, minimum(held, legal.limit)))

        least, most = legal.stake_range
        if view.has.stakes:
            [bold] = self._shares(view, top_stake=situations.of_play(view, lies))
            least = where(view.chance(bold, _STAKE), most, least)
        return lay(view, hand, value, true, false, least)


class PileChart(ByCells):
    name = "pile-chart"
    summary = "Looks each decision up in a chart that goes by the size of the pile."
    cells, starts = PILE_CELLS, PILE_STARTS

    def challenge(self, view: View) -> Call:
        challenge, certain = self._shares(
            view, challenge=situations.of_claim_on_pile(view), certain_lie=I16(0)
        )
        challenge = where(is_disproved(view) & (certain >= 0), certain, challenge)
        return Call(view.chance(challenge, _CHALLENGE), force=BOOL(False))

    def play(self, view: View) -> Play:
        hand, legal = view.hand, view.legal
        by_size = ("follow_rarest", "lead_rarest", "lead_lie", "covered_lie", "large_lie")
        lie_without, lie_with, pass_with, *others = self._shares(
            view,
            **dict.fromkeys(("lie_without", "lie_with", "pass_with"), situations.of_pile(view)),
            **dict.fromkeys(by_size, situations.of_hand(view)),
        )
        follow_rarest, lead_rarest, lead_lie, covered, large = others
        rarest = hand.keeping(legal.values).fewest_held()
        wants_rarest = view.chance(where(legal.picks_value, lead_rarest, follow_rarest), _RAREST)
        value = where(wants_rarest & (rarest != 0), rarest, view.default_value(hand))
        held, luck = hand.count(value), view.draw(_LIE).uniform()

        # One draw settles it: lies at the bottom, passes at the top, and the truth between.
        lying = where(legal.picks_value, lead_lie, where(held > 0, lie_with, lie_without))
        lies = ((luck < lying) | ((held == 0) & ~legal.may_pass)) & (view.size > held)
        passes = legal.may_pass & (luck >= 1 - pass_with)
        cover = where(view.chance(covered, _COVERED), minimum(held, legal.limit - 1), 0)
        room = minimum(view.size - held, legal.limit - cover)
        false = where(lies, where(view.chance(large, _LARGE), room, 1), 0)
        true = where(lies, cover, where(passes, 0, minimum(held, legal.limit)))
        return lay(view, hand, value, true, false, legal.stake_range[0])
