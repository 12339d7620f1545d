"""Can the first leader force a win? Leaders and defenders are searched in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analyzer.engine.family import Strategy
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix
from analyzer.rules import metrics
from analyzer.studies.search.arena import Arena, Trial, distinct
from analyzer.studies.search.profiles import tidied
from analyzer.studies.search.replies import best_replies
from analyzer.studies.search.space import Space

_BOUTS = 3


@dataclass(frozen=True)
class Duel:
    leader: Strategy
    # The defence that held it lowest, with the leader's figures against it on fresh games.
    defence: Trial
    # The games in which the leader met the finalists among the defences, and whether it won all.
    games: int
    won_all: bool
    # Every leader that was tried, the first known ones included.
    leaders: Sequence[Strategy]


def duel(arena: Arena, spaces: Sequence[Space], known: Sequence[Strategy], games: float) -> Duel:
    """The leader has seat 0, and one defence fills the rest, playing only to stop it."""
    attack = _from_seat_0(arena)
    guard = replace(attack, defending=True)
    bout = 0.9 * games / _BOUTS
    defences, leaders, held = distinct(known), list[Strategy](), list[Trial]()
    found: list[Strategy] = []
    for _ in range(_BOUTS):
        # After the first bout, it must beat the defences that stopped the leaders before it.
        field = Mix.of(*(found or defences))
        leader = best_replies(attack, spaces, field, 0.45 * bout, [*leaders, *known])[0]
        for space in (space for space in spaces if space.base.family is leader.family):
            leader = tidied(attack, space, leader, field, 0.15 * bout)
        leaders.append(leader)
        found += best_replies(guard, spaces, Mix.of(leader), 0.35 * bout, [*found, *defences])[:1]
        held += guard.trials(found[-1:], Mix.of(leader), 0.05 * bout)

    # For a defender more merit is a lower win rate, so the least is the leader that stood up best.
    leader = min(zip(leaders, held, strict=True), key=lambda pair: pair[1].merit)[0]
    tried = guard.trials(distinct([*found, *defences]), Mix.of(leader), 0.06 * games)
    hardest = max(tried, key=lambda trial: trial.merit).strategy
    [defence] = guard.trials([hardest], Mix.of(leader), 0.03 * games)
    trials = [*tried, defence]
    played = sum(trial.games for trial in trials)
    won_all = all(trial.estimate.value == 1 for trial in trials)
    return Duel(leader, defence, played, won_all, distinct([*leaders, *known]))


def best_rival(arena: Arena, fought: Duel, games: float) -> Trial:
    """The leader that does best against the duel's defence, which was fitted to another."""
    attack, defence = _from_seat_0(arena), Mix.of(fought.defence.strategy)
    merits = attack.merits(fought.leaders, defence, games / 2)
    return attack.trials([fought.leaders[int(merits.argmax())]], defence, games / 2)[0]


def _from_seat_0(arena: Arena) -> Arena:
    setup = replace(arena.setup, seating=Seating.FIXED, chosen_objective=metrics.WIN_RATE)
    return replace(arena, setup=setup)
