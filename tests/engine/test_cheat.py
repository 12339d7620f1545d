"""What is particular to Cheat. The referee follows its moves in test_refereed.py."""

from collections import Counter
from itertools import pairwise

import pytest

import analyzer
from analyzer.games.cards import RANK_NAMES
from tests.referee import follow

# It challenges only what is impossible.
SURE = "counter:challenge_threshold=0.999998,endgame_threshold=1"


def events_of(players, index, game="cheat", **options):
    options = {"game": game, "seating": "fixed", "seed": 1, **options}
    return follow(analyzer.replay(players, index=index, **options).to_dict()).replay["events"]


@pytest.mark.parametrize(
    ("game", "rule"), [("cheat", "passing=true"), ("cheat-rounds", "ranks=adjacent")]
)
def test_passing_needs_rounds(game, rule):
    with pytest.raises(analyzer.InputError, match=r"needs ranks=round.*a pass gives up the rank"):
        analyzer.simulate(game=game, rules=rule)


@pytest.mark.parametrize("game", ["cheat", "cheat-rounds"])
def test_the_default_table_finishes_its_games(game):
    result = analyzer.simulate(game=game, games=5_000, seed=1)
    assert result.to_dict()["summary"]["unfinished_rate_high"] < 0.01


@pytest.mark.parametrize("game", ["cheat", "cheat-rounds"])
def test_a_counter_that_challenges_only_the_impossible_is_never_wrong(game):
    players = [SURE, "adaptive", "random", "liar:bluff_size=3"]
    counter = analyzer.simulate(players, game=game, games=2400, seed=1).players.iloc[0]
    assert counter.caught == counter.challenges > 0.2


def test_a_counter_remembers_who_picked_up_its_cards():
    needed_memory = 0
    for index in range(20):
        events = events_of([SURE, "liar:bluff_size=2"], index, rules="max_turns=100")
        laid = []
        for event, answer in pairwise(events):
            if event["kind"] == "pick_up":
                laid = []
            elif event["kind"] in ("lead", "play") and event["seat"] == 0:
                laid += event["items"]
            elif answer["kind"] == "challenge" and answer["seat"] == 0:
                assert answer["caught"]
                known = (event["hands"][0] + laid).count(event["value"])
                needed_memory += known + event["count"] <= 4
    assert needed_memory > 5


def test_random_claims_each_of_three_adjacent_ranks_as_often():
    steps = Counter()
    for index in range(10):
        events = events_of(["random"], index, rules="ranks=adjacent,challengers=next,max_turns=150")
        plays = [event for event in events if event["kind"] in ("lead", "play")]
        steps.update(
            (RANK_NAMES.index(play["value"]) - RANK_NAMES.index(last["value"])) % 13
            for last, play in pairwise(plays)
            if play["kind"] == "play"
        )
    error = (steps.total() * 2 / 9) ** 0.5
    assert set(steps) == {12, 0, 1}
    assert all(abs(count - steps.total() / 3) < 3.5 * error for count in steps.values())


@analyzer.strategy("own", base="liar:bluff_size=3", parameters={"mistake": (0, 0, 2)})
def own(view, own, move):
    if view.asked_to_challenge:
        return
    allowed = 0
    for rank in range(view.values):
        allowed += view.may_claim(rank)
        due = (view.value + view.turns_until(rank) * view.players) % view.values
        if view.rules.ranks_ascending and due != rank:
            raise ValueError("the view is wrong about when a rank is due")
    wanted = 13 if view.value == -1 else 3 if view.rules.ranks_adjacent else 1
    if allowed != wanted or view.may_pass != (view.rules.passing and not view.leads):
        raise ValueError("the view is wrong about what is legal")
    true = move.items[move.value]
    view.lay(move, true, move.items.sum() - true)
    if view.turn > 0 and not view.leads:
        if own.mistake == 1:
            move.items[:] = 0
        elif own.mistake == 2:
            move.value = (view.value + 1) % view.values


@pytest.mark.parametrize(
    ("game", "rules"), [("cheat", ""), ("cheat", "ranks=adjacent"), ("cheat-rounds", "")]
)
def test_a_plugin_sees_what_is_legal_and_lays_junk_as_its_base_does(game, rules):
    options = {"game": game, "rules": rules, "games": 240, "seed": 1, "plugins": [own]}
    with_plugin, without = (
        analyzer.simulate([name, "threshold"], **options).to_dict()["summary"]
        for name in ("own", "liar:bluff_size=3")
    )
    assert with_plugin == without


@pytest.mark.parametrize(
    ("mistake", "rules", "message"),
    [
        (1, "", "it passed, but the rules allowed no pass"),
        (2, "", r"the rules called for \w+ \(value \d+\)\."),
        (2, "ranks=adjacent", r"the rules called for (\w+ \(value \d+\)( or )?){3}\."),
    ],
)
def test_a_plugin_is_held_to_the_rules(mistake, rules, message):
    players = [f"own:mistake={mistake}", "trusting"]
    with pytest.raises(analyzer.RunError, match=message):
        analyzer.simulate(players, game="cheat", rules=rules, games=240, seed=1, plugins=[own])
