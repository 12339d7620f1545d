"""Features in small groups, so that the first layer has fewer rows to add up.

A group has a row of weights for each combination of its features' levels, which is the sum of their
own rows. Sums of integers are exact, so the network's outputs are the same.
"""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from math import prod

import numpy as np

from analyzer.rules.spec import GameSpec
from analyzer.strategies.families.policy.features import basic_features, features, shape_for

MOST_IN_GROUP = 4
# With more rows for a group, too few of those in use would stay in the processor's nearest cache.
_MOST_ROWS = 64


@dataclass(frozen=True)
class Group:
    """The `places` of some features, all basic or none, that are on in the same decisions."""

    places: tuple[int, ...]
    # Its rows come after those of the network's inputs, and count up from its last feature.
    first_row: int


@cache
def groups(game: GameSpec) -> tuple[Group, ...]:
    listed, basic = features(game), len(basic_features(game))
    found: list[list[int]] = []

    def rows(places: list[int]) -> int:
        return prod(listed[place].top + 1 for place in places)

    def fits(place: int, places: list[int]) -> bool:
        alike = (place < basic, listed[place].when) == (places[0] < basic, listed[places[0]].when)
        return alike and len(places) < MOST_IN_GROUP and rows([*places, place]) <= _MOST_ROWS

    # Each goes into the first group that has room, from the one with most levels.
    for place in sorted(range(len(listed)), key=lambda place: -listed[place].top):
        if group := next((places for places in found if fits(place, places)), None):
            group.append(place)
        else:
            found.append([place])
    firsts = accumulate(map(rows, found), initial=sum(shape_for(game).tops))
    return tuple(Group(tuple(places), first) for places, first in zip(found, firsts, strict=False))


@cache
def inputs_by_row(game: GameSpec) -> np.ndarray:
    """[row of any group] -> the highest input of each feature that is on, and then -1s."""
    shape, rows = shape_for(game), []
    for group in groups(game):
        firsts = [shape.firsts[place] for place in group.places]
        for levels in product(*(range(shape.tops[place] + 1) for place in group.places)):
            on = [first + level - 1 for first, level in zip(firsts, levels, strict=True) if level]
            rows.append(on + [-1] * (MOST_IN_GROUP - len(on)))
    return np.array(rows, np.int16)
