"""A policy's inputs, which are worked out for all lanes at once and read one lane at a time."""

from collections.abc import Iterator

import numpy as np

from analyzer.lanes import I16, I64, Buffer, Lanes, Local, lane_numbers, steps
from analyzer.network.decision import INPUTS, Decision
from analyzer.network.shape import MOST_FEATURES
from analyzer.rules.spec import GameSpec
from analyzer.strategies.families.policy.features import features, levels, shape_for
from analyzer.strategies.families.policy.groups import MOST_IN_GROUP, groups, inputs_by_row
from analyzer.strategies.families.policy.info_state import InfoState

# The groups that one pass of a loop reads.
_AT_ONCE = 4


class Inputs:
    """For each group of features, the row of weights that each lane adds up."""

    def __init__(self, game: GameSpec) -> None:
        self._game, self._lanes = game, lane_numbers().width
        self._rows = Buffer.scratch(I16, (MOST_FEATURES + _AT_ONCE) * self._lanes)
        self._count = Local(I64, shared=True)

    def clear(self) -> None:
        self._count.value = 0

    def add(self, state: InfoState, places: range) -> None:
        """Work out the features at some `places`, which must hold whole groups."""
        found, count = levels(state, places), self._count.value
        for group in (one for one in groups(self._game) if one.places[0] in found):
            row = I16(0)
            for place in group.places:
                row = row * (features(self._game)[place].top + 1) + found[place]
            self._of_group(count).put_row((row + group.first_row).spread(self._lanes))
            count += 1
        for spare in range(_AT_ONCE - 1):
            self._of_group(count + spare).put_row(I16(-1).spread(self._lanes))
        self._count.value = count

    def of_lane(self, lane: Lanes) -> Iterator[Lanes]:
        """Loop over one lane's rows of weights, where -1 is none."""
        for first in steps(self._count.value, step=_AT_ONCE):
            yield from (self._of_group(first + more)[lane] for more in range(_AT_ONCE))

    def keep(self, lane: Lanes, decision: Decision) -> None:
        """Write into a decision those of a lane's inputs that are on."""
        table, first_row = inputs_by_row(self._game), sum(shape_for(self._game).tops)
        inputs = Buffer.constant("inputs_by_row", table)
        counts = Buffer.constant("inputs_in_row", (table >= 0).sum(axis=1, dtype=np.int16))
        count = Local(I64, shared=True)
        for group in steps(self._count.value):
            row = I64(self._of_group(group)[lane]) - first_row
            some = inputs.after(row * MOST_IN_GROUP).row(MOST_IN_GROUP)
            decision.inputs.after(count.value).put_row(some)
            count.value += counts[row]
        decision.notes[INPUTS] = count.value

    def _of_group(self, number: Lanes) -> Buffer:
        return self._rows.after(number * self._lanes)
