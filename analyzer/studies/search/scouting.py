"""A wide, rough look for places from which to climb."""

from collections.abc import Sequence

import numpy as np

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.studies.search.arena import Arena, distinct
from analyzer.studies.search.space import Space

_GAMES_EACH = 800
_FEWEST, _MOST = 24, 3_000
# Two strategies play alike if the roots of their moves a game are all this close.
_ALIKE = 0.3
_PLACES_BACK = 8


def scout(
    arena: Arena, spaces: Sequence[Space], field: Mix, games: float, known: Sequence[Strategy]
) -> list[Strategy]:
    """Known strategies and random ones, then variations on those. The best of each style lead.

    Style is judged by play and not by parameters, of which many may be idle. Without it the
    broadest hill would take every start, and a narrow peak would be missed.
    """
    random, by_family = arena.budget.random, {space.base.family: space for space in spaces}
    count = min(max(int(games / 3 / _GAMES_EACH), _FEWEST), _MOST)
    each = -(-count // len(spaces))
    drawn = [
        space.strategy(at) for space in spaces for at in random.random((each, len(space.axes)))
    ]
    ranked = _by_style(arena, [*known, *drawn], field, 0.4 * games)
    parents = [s for s in ranked if s.family in by_family][: max(4, count // 10)]
    varied = []
    for number in range(count):
        parent = parents[number % len(parents)]
        space = by_family[parent.family]
        point = space.point(parent)
        # A jump along an axis or two crosses the plateaus on which a climber would stall.
        point[random.integers(len(point), size=2)] = random.random(2)
        varied.append(space.strategy(point))
    ranked = _by_style(arena, [*ranked[: count // 4], *parents, *varied], field, 0.35 * games)
    front = max(8, count // 5)
    return _by_style(arena, ranked[:front], field, 0.25 * games) + ranked[front:]


def _by_style(arena: Arena, strategies: list[Strategy], field: Mix, games: float) -> list[Strategy]:
    """Best first, but each is put back for every better one that plays like it."""
    strategies = distinct(strategies)
    merits, moves = arena.watch(strategies, field, games)
    order = np.argsort(-merits, kind="stable")
    styles = np.sqrt(moves[order])
    # The rank of each one's style, and how many of that style are better.
    ranks, behind = np.full(len(order), -1), np.zeros(len(order))
    number = 0
    while (free := np.flatnonzero(ranks < 0)).size:
        alike = free[np.abs(styles[free] - styles[free[0]]).max(axis=1) <= _ALIKE]
        ranks[alike], behind[alike] = number, np.arange(len(alike))
        number += 1
    places = ranks + _PLACES_BACK * behind
    return [strategies[order[place]] for place in np.argsort(places, kind="stable")]
