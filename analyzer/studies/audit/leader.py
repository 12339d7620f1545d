"""Can the first leader force a win? Best replies for the leader and the defence alternate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analyzer.engine.family import Strategy
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix
from analyzer.rules import metrics
from analyzer.studies.search.evaluator import Evaluator, Trial, distinct
from analyzer.studies.search.replies import best_replies
from analyzer.studies.search.sensitivity import simplified
from analyzer.studies.search.space import Space

_ROUNDS = 3


@dataclass(frozen=True)
class LeaderContest:
    """The strongest first leader that was found, and how it did against the best defence."""

    leader: Strategy
    # The defence against which it won least, with the leader's figures on fresh games.
    defence: Trial
    # The games in which the leader met the finalists among the defences, and whether it won all.
    games: int
    won_all: bool
    # Every leader that was tried, including the strategies known at the start.
    leaders: Sequence[Strategy]


def contest_lead(
    evaluator: Evaluator, spaces: Sequence[Space], known: Sequence[Strategy], games: float
) -> LeaderContest:
    """Search in turn for a leader in seat 0, and for a defence that fills the other seats.

    The defence plays only to lower the leader's win rate.
    """
    attack = _from_seat_0(evaluator)
    defend = replace(attack, defending=True)
    round_games = 0.9 * games / _ROUNDS
    defences, leaders, defended = distinct(known), list[Strategy](), list[Trial]()
    found: list[Strategy] = []
    for _ in range(_ROUNDS):
        # After the first round, a leader must beat the defences that stopped the earlier ones.
        field = Mix.of(*(found or defences))
        leader = best_replies(attack, spaces, field, 0.45 * round_games, [*leaders, *known])[0]
        for space in (space for space in spaces if space.base.family is leader.family):
            leader = simplified(attack, space, leader, field, 0.15 * round_games)
        leaders.append(leader)
        found += best_replies(
            defend, spaces, Mix.of(leader), 0.35 * round_games, [*found, *defences]
        )[:1]
        defended += defend.trials(found[-1:], Mix.of(leader), 0.05 * round_games)

    # For a defender more merit is a lower win rate, so the least is the leader that stood up best.
    leader = min(zip(leaders, defended, strict=True), key=lambda pair: pair[1].merit)[0]
    tried = defend.trials(distinct([*found, *defences]), Mix.of(leader), 0.06 * games)
    hardest = max(tried, key=lambda trial: trial.merit).strategy
    [defence] = defend.trials([hardest], Mix.of(leader), 0.03 * games)
    trials = [*tried, defence]
    played = sum(trial.games for trial in trials)
    won_all = all(trial.estimate.value == 1 for trial in trials)
    return LeaderContest(leader, defence, played, won_all, distinct([*leaders, *known]))


def best_leader(
    evaluator: Evaluator, leaders: Sequence[Strategy], defence: Strategy, games: float
) -> Trial:
    """The trial, on fresh games, of the leader that does best against one `defence`."""
    attack, field = _from_seat_0(evaluator), Mix.of(defence)
    merits = attack.merits(leaders, field, games / 2)
    return attack.trials([leaders[int(merits.argmax())]], field, games / 2)[0]


def _from_seat_0(evaluator: Evaluator) -> Evaluator:
    """An evaluator that keeps player 0 in seat 0, and scores its win rate."""
    setup = replace(evaluator.setup, seating=Seating.FIXED, chosen_objective=metrics.WIN_RATE)
    return replace(evaluator, setup=setup)
