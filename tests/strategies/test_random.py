"""The distribution that docs/strategies.md gives for `random`."""

from collections import Counter
from functools import cache

import pytest

from analyzer.engine.moves import EventKind
from analyzer.engine.play import play_logged
from tests.strategies.tables import table


@cache
def openings(game):
    """The first three events of many games."""
    rules = {"buy_in": 100_000, "min_stake": 100, "max_stake": 0}
    rules = rules if game == "chips" else {"force": True, "players": 2, "max_turns": 3}
    seated = table(game, ["random"], rules=rules)
    return [play_logged(seated, index)[1][:3] for index in range(600)]


def assert_shares(values, shares):
    counts = Counter(values)
    assert set(counts) <= set(shares)
    for value, share in shares.items():
        error = (share * (1 - share) / counts.total()) ** 0.5
        assert counts[value] / counts.total() == pytest.approx(share, abs=4 * error)


def evenly(values):
    return dict.fromkeys(values, 1 / len(values))


@pytest.mark.parametrize(("game", "values", "most"), [("chips", 13, 4), ("dice", 6, 5)])
def test_a_lead_has_any_value_and_size(game, values, most):
    leads = [events[0] for events in openings(game)]
    assert_shares((lead.value for lead in leads), evenly(range(values)))
    assert_shares((lead.count for lead in leads), evenly(range(1, most + 1)))


def test_it_lays_any_of_its_items():
    tops = (events[0].top for events in openings("dice"))
    assert_shares(tops, evenly(range(6)))


def test_it_stakes_any_amount():
    quarters = ((events[0].amount - 100) * 4 // 99_901 for events in openings("chips"))
    assert_shares(quarters, evenly(range(4)))


def test_each_kind_of_move_is_as_likely_with_chips():
    # A play over a lead shows first as that lead standing.
    kinds = [EventKind.CHALLENGE, EventKind.PASS, EventKind.STAND]
    assert_shares((events[1].kind for events in openings("chips")), evenly(kinds))


def test_half_of_its_calls_are_force():
    answers = [events[1] for events in openings("dice") if events[0].count < 5]
    calls = (answer.force if answer.kind is EventKind.CHALLENGE else None for answer in answers)
    assert_shares(calls, {None: 2 / 3, True: 1 / 6, False: 1 / 6})
