"""One parameter at a time: tidying a strategy, and measuring what each parameter is worth."""

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.rules.options import as_float
from analyzer.stats.estimates import Estimate
from analyzer.studies.search.arena import Arena, Trial
from analyzer.studies.search.space import Axis, Space

# A parameter matters if its worst value costs this many tolerances.
MATTERS = 2


def tidied(arena: Arena, space: Space, strategy: Strategy, field: Mix, games: float) -> Strategy:
    """Each parameter moves to a better value, or to a plainer one that does as well."""
    for axis in space.axes:
        name, grid = axis.option.name, axis.grid()
        usual, found = space.base.values[name], strategy.values[name]
        usual = grid[0] if isinstance(usual, str) else usual
        plainest_first = list(dict.fromkeys([usual, grid[0], grid[-1], *grid, found]))
        variants = [strategy.changed({name: value}) for value in plainest_first]
        trials = arena.trials(variants, field, games / len(space.axes))
        best = max(trials, key=lambda trial: trial.merit)
        slack = min((best.estimate.error or 0) / 2, arena.tolerance / 10)
        strategy = next(trial.strategy for trial in trials if trial.merit >= best.merit - slack)
    return strategy


def profiles(
    arena: Arena, space: Space, strategy: Strategy, field: Mix, games: float
) -> dict[Axis, list[Trial]]:
    """How it does as each parameter goes from end to end, with the others held."""
    variants = {}
    for axis in space.axes:
        name = axis.option.name
        values = sorted({*axis.grid(), strategy.values[name]}, key=as_float)
        variants[axis] = [strategy.changed({name: value}) for value in values]
    trials = iter(arena.trials([s for some in variants.values() for s in some], field, games))
    return {axis: [next(trials) for _ in some] for axis, some in variants.items()}


def worst_costs(
    arena: Arena, strategy: Strategy, found: dict[Axis, list[Trial]], field: Mix, games: float
) -> dict[Axis, tuple[Strategy, Estimate]]:
    """The worst of each profile, and its loss. That is measured again, as luck helped pick it."""
    worst = [min(trials, key=lambda trial: trial.merit).strategy for trials in found.values()]
    kept, *changed = arena.trials([strategy, *worst], field, games)
    return {
        axis: (trial.strategy, arena.gain(kept.estimate, trial.estimate))
        for axis, trial in zip(found, changed, strict=True)
    }


def is_felt(arena: Arena, gain: Estimate) -> bool | None:
    """Whether a difference is large enough to matter, or None if its interval cannot say."""
    bar = MATTERS * arena.tolerance
    if gain.value is None or gain.low is None or gain.high is None:
        return None
    # A gain below 0 shows a search that fell short, and is no stronger evidence than one of 0.
    if gain.high - min(gain.value, 0) < bar:
        return False
    return True if gain.value >= bar and gain.low > 0 else None
