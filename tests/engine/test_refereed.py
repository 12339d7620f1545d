"""Replayed games, followed by the referee, and the tallies checked against them."""

import copy
from collections import Counter
from itertools import pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analyzer
from analyzer.strategies.families.threshold import Threshold
from tests.referee import drawn, follow

GAMES = ["chips", "dice", "cheat"]
CHALLENGERS = ["in_turn", "next", "anyone"]
RATES = {"win_rate": "won", "loss_rate": "lost", "bust_rate": "bust"}


def draw_table(data, game):
    rules = data.draw(drawn.RULES[game])
    count = rules["players"]
    players = data.draw(st.lists(drawn.strategies_of(Threshold), min_size=count, max_size=count))
    seating = data.draw(st.sampled_from(["balanced", "fixed"]))
    options = {"game": game, "rules": rules, "seating": seating, "seed": data.draw(drawn.seeds)}
    return players, options


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=120)
@given(data=st.data())
def test_every_move_is_by_the_rules(game, data):
    players, options = draw_table(data, game)
    follow(analyzer.replay(players, index=data.draw(drawn.indices), **options).to_dict())


@settings(max_examples=120)
@given(data=st.data())
def test_every_move_is_by_the_house_rules(data):
    players, options = draw_table(data, "chips")
    options["rules"] |= data.draw(drawn.house_rules())
    follow(analyzer.replay(players, index=data.draw(drawn.indices), **options).to_dict())


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=6)
@given(data=st.data())
def test_a_run_adds_up_to_its_replays(game, data):
    players, options = draw_table(data, game)
    run = analyzer.simulate(players, games=45, detail=True, **options).to_dict()
    games = run["games"]
    referees = [
        follow(analyzer.replay(players, index=i, **options).to_dict()) for i in range(games)
    ]
    seated = [
        (seat, player, referee)
        for referee in referees
        for seat, player in enumerate(referee.replay["seats"])
    ]

    def mean(values):
        return pytest.approx(sum(values) / games, rel=1e-12, abs=1e-9)

    names = [key for key in run["seats"][0] if f"{key}_low" in run["seats"][0]]
    for name, number in ((name, number) for name in names for number in range(len(players))):
        key = RATES.get(name, name)
        assert run["seats"][number][name] == mean(r.counts[number][key] for r in referees)
        own = (r.counts[seat][key] for seat, player, r in seated if player == number)
        assert run["players"][number][name] == mean(own)
    summary = run["summary"]
    assert summary["turns"] == mean(r.turns for r in referees)
    assert summary["unfinished_rate"] == mean(
        r.replay["events"][-1]["unfinished"] for r in referees
    )
    for name in ("plays", "lies", "challenges", "caught"):
        assert summary[name] == mean(r.counts[seat][name] for seat, _, r in seated)
    check_histogram(run["detail"]["lengths"], [r.turns for r in referees])
    (check_chips if game == "chips" else check_places)(run, referees, seated, mean)


def check_histogram(histogram, values, row=None):
    edges, shares = histogram["edges"], histogram["shares"]
    inside = [sum(a <= v < b for v in values) for a, b in pairwise(edges)]
    assert sum(inside) == len(values)
    assert [n / len(values) for n in inside] == (shares if row is None else shares[row])


def check_chips(run, referees, seated, mean):
    assert run["summary"]["safe"] == mean(r.final_safe for r in referees)
    assert run["summary"]["rake"] == mean(r.rake for r in referees)
    assert run["summary"]["shed_rate"] == mean(not r.hands[r.winner] for r in referees)
    stacks, buy_in = run["detail"]["stacks"], run["rules"]["buy_in"]
    for payer, flows in enumerate(run["flows"]):
        own = [(r.counts[seat], r) for seat, player, r in seated if player == payer]
        for winner, flow in enumerate(flows):
            lost = (c["safe_won"] - c["net_chips"] for c, r in own if r.replay["winner"] == winner)
            assert flow == mean(lost)
        check_histogram(run["detail"]["nets"], [c["net_chips"] for c, _ in own], payer)
        for turn, chips in list(zip(stacks["turns"], stacks["chips"][payer], strict=True))[::29]:
            assert chips == mean(buy_in - paid_by(r.replay, payer, turn) for r in referees)


def paid_by(replay, player, turn):
    seat = replay["seats"].index(player)
    return sum(
        event["amount"]
        for event in replay["events"]
        if event["kind"] in ("pass", "challenge") and event["turn"] <= turn
        if seat == event["claimant" if event.get("caught") else "seat"]
    )


def check_places(run, referees, seated, mean):
    assert ("places" in run) == (run["rules"]["finish"] == "last")
    taken = Counter((player, r.counts[seat]["place"]) for seat, player, r in seated)
    for player, shares in enumerate(run.get("places", ())):
        assert shares == [mean([taken[player, place + 1]]) for place in range(len(shares))]


@pytest.mark.parametrize(
    ("game", "kind", "change"),
    [
        ("chips", "lead", {"amount": 4}),
        ("chips", "pass", {"safe": 10**6}),
        ("chips", "stand", {"seat": 7}),
        ("chips", "play", {"items": ["A"] * 5, "count": 5}),
        ("dice", "challenge", {"caught": None}),
        ("dice", "pick_up", {"hands": [[], [], [], []]}),
        ("cheat", "play", {"value": "A"}),
        ("cheat", "challenge", {"shown": []}),
        ("cheat-rounds", "pick_up", {"count": 99}),
    ],
)
def test_the_referee_notices_a_wrong_event(game, kind, change):
    replay = copy.deepcopy(analyzer.replay(game=game, seed=1).to_dict())
    next(event for event in replay["events"] if event["kind"] == kind).update(change)
    with pytest.raises(AssertionError):
        follow(replay)


@pytest.mark.parametrize(
    ("played", "claimed"),
    [
        ({"stake_per": "card"}, {"stake_per": "play"}),
        *(({"challengers": a}, {"challengers": b}) for a, b in permutations(CHALLENGERS, 2)),
        ({"after_pass": "sits_out"}, {"after_pass": "stays"}),
        ({}, {"after_pass": "sits_out"}),
        ({"rake": 0.1}, {"rake": 0.11}),
        ({"rake": 0.1}, {"rake_cap": 3}),
    ],
)
def test_the_referee_notices_a_game_played_by_other_house_rules(played, claimed):
    replay = copy.deepcopy(analyzer.replay(rules=played, seed=1).to_dict())
    follow(replay)
    replay["rules"] |= claimed
    with pytest.raises((AssertionError, KeyError)):  # an event of another kind lacks some keys
        follow(replay)


@pytest.mark.parametrize(
    "claimed",
    [
        {"ranks": "adjacent"},
        {"ranks": "round"},
        {"challengers": "next"},
        {"after_challenge": "winner"},
        {"after_challenge": "skip_loser"},
        {"finish": "last"},
    ],
)
def test_the_referee_notices_a_game_of_cheat_played_by_other_rules(claimed):
    replay = copy.deepcopy(analyzer.replay(game="cheat", seed=1).to_dict())
    follow(replay)
    replay["rules"] |= claimed
    with pytest.raises((AssertionError, KeyError)):
        follow(replay)
