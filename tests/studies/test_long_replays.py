"""Replays of games that go on and on."""

import tracemalloc

import pytest

import analyzer
from analyzer.errors import InputError


def stuck(turns):
    """A game in which every turn is a lie, a challenge and a pick-up, until it is cut off."""
    rules = {"all_pass": "pickup", "max_turns": turns, "dice": 15, "max_play": 1}
    player = "threshold:bluff_rate=1,challenge_rate=1"
    return analyzer.replay([player], game="dice", rules=rules, seed=1)


def test_a_game_that_is_too_long_is_refused_before_it_is_read():
    stuck(1)  # loads the kernel
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"300,002 events.* at most 50,000.*max_turns"):
            stuck(100_000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 50e6


def test_the_limit_counts_the_events_of_the_result(monkeypatch):
    monkeypatch.setattr("analyzer.studies.replay.MOST_EVENTS", 32)
    assert len(stuck(10).events) == 32
    with pytest.raises(InputError, match="35 events"):
        stuck(11)


def test_a_long_game_is_listed_in_part_and_its_data_is_whole(monkeypatch):
    monkeypatch.setattr("analyzer.report.pages.replay.MOST_STEPS", 10)
    game = stuck(10)
    assert repr(game).count(" picks up ") == 3 and len(game.events) == 32
    assert "The first 10 of 32 events. result.events has them all." in repr(game)
