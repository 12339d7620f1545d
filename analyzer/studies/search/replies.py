"""The search for the best reply to a field: scout widely, climb from several places, then race."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analyzer.backend import import_matplotlib
from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.studies.search.arena import Arena, distinct
from analyzer.studies.search.scouting import scout
from analyzer.studies.search.space import Space

# Shares of the games. If few strategies are known, climbing gets what recalling would have.
_RECALLING, _SCOUTING, _CLIMBING, _RACING = 0.15, 0.17, 0.53, 0.14
_BROOD = 12
_GENERATIONS = 12
# Each stage has half the climbers of the one before, with twice the games for each.
_STAGES = 3
# With fewer games to a candidate, more time would go to Python than to play.
_FAIR_TRIAL = 1_500
_MOST_CLIMBERS = 48
_FEW_KNOWN = 12


@dataclass
class _Climber:
    """One run of CMA-ES (Hansen and Ostermeier, 2001)."""

    space: Space
    optimizer: Any
    # A running mean of how its better candidates did.
    level: float = 0.0

    @property
    def strategy(self) -> Strategy:
        # The mean of the distribution, unlike its best sample, was not picked by luck.
        return self.space.strategy(self.optimizer.mean)


def best_replies(
    arena: Arena,
    spaces: Sequence[Space],
    field: Mix,
    games: float,
    known: Sequence[Strategy] = (),
    tell: Callable[[Strategy, float], None] = lambda *_: None,
) -> list[Strategy]:
    """Good replies, best first. `known` are tried too, and `tell` hears of the best so far."""
    spaces = [space for space in spaces if space.axes]
    known = distinct([*known, *(space.base for space in spaces)])
    if not spaces:
        return arena.race(known, field, games)
    climbing, recalled = (_CLIMBING + _RECALLING) * games, known
    if len(known) > _FEW_KNOWN:
        # Near an equilibrium many are close to the best, and a scout's few games cannot rank them.
        climbing, recalled = _CLIMBING * games, arena.race(known, field, _RECALLING * games)
    candidates = climbing / _STAGES / _FAIR_TRIAL
    wanted = min(max(round(candidates / (_BROOD * _GENERATIONS)), 2), _MOST_CLIMBERS)
    scouts = scout(arena, spaces, field, _SCOUTING * games, recalled)
    climbers = [_start(arena, space, at) for space, at in _starts(spaces, scouts, wanted)]
    generations = min(max(round(3 * candidates / (_BROOD * len(climbers))), 4), _GENERATIONS)
    finalists = [*recalled[:3], *scouts[: max(2, wanted // 2)]]
    for _ in range(_STAGES):
        for _ in range(generations):
            _climb(arena, climbers, field, climbing / _STAGES / generations)
            best = max(climbers, key=lambda climber: climber.level)
            tell(best.strategy, arena.sign * best.level)
        climbers.sort(key=lambda climber: -climber.level)
        finalists += [climber.strategy for climber in climbers]
        del climbers[(len(climbers) + 1) // 2 :]
    return arena.race(finalists, field, _RACING * games)


def _starts(
    spaces: Sequence[Space], scouts: Sequence[Strategy], wanted: int
) -> list[tuple[Space, Strategy]]:
    """The first scouts, with one of each family among them if there is room."""
    by_family = {space.base.family: space for space in spaces}
    searchable = [strategy for strategy in scouts if strategy.family in by_family]
    leaders = {strategy.family: strategy for strategy in reversed(searchable)}
    first = [s for s in scouts if leaders.get(s.family) is s][: (wanted + 1) // 2]
    return [(by_family[s.family], s) for s in distinct([*first, *searchable])[:wanted]]


def _start(arena: Arena, space: Space, strategy: Strategy) -> _Climber:
    import_matplotlib()  # as cma does
    import cma

    options = {
        "popsize": _BROOD,
        # With no seed and its own source of draws, it leaves NumPy's global state alone.
        "seed": math.nan,
        "randn": lambda *shape: arena.budget.random.standard_normal(shape),
        # Whole and yes/no parameters would freeze under a smaller step.
        "minstd": 0.01,
        "verbose": -9,
        "verb_log": 0,
        "signals_filename": "",
    }
    point = space.point(strategy)
    # CMA-ES needs two dimensions, and a space ignores those that it lacks.
    point = np.append(point, [0.5] * (2 - len(point)))
    # Some peaks are broad and some are narrow.
    spread = 0.25 / 3 ** arena.budget.random.random()
    return _Climber(space, cma.CMAEvolutionStrategy(point, spread, options))


def _climb(arena: Arena, climbers: Sequence[_Climber], field: Mix, games: float) -> None:
    """One generation of every climber, all on the same deals."""
    broods = [climber.optimizer.ask() for climber in climbers]
    pairs = list(zip(climbers, broods, strict=True))
    strategies = [climber.space.strategy(point) for climber, brood in pairs for point in brood]
    merits = arena.merits(strategies, field, games).reshape(len(climbers), _BROOD)
    for (climber, brood), found in zip(pairs, merits, strict=True):
        better = float(np.sort(found)[_BROOD // 2 :].mean())
        climber.level = (climber.level + better) / 2 if climber.optimizer.countiter else better
        climber.optimizer.tell(brood, (-found).tolist())
