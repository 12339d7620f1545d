"""`new_game`: any legal move, no other, and exactly the game that `replay` shows."""

import random

import pytest

import analyzer
from tests.referee import follow

TABLES = [
    ("chips", {}),
    ("chips", {"players": 5, "challengers": "anyone", "stake_per": "card", "rake": 0.05}),
    ("chips", {"players": 3, "short_stack": "all_in", "buy_in": 30}),
    ("dice", {"force": True, "finish": "last", "reroll": True, "max_turns": 60}),
    ("cheat", {"players": 3, "finish": "last", "max_turns": 60}),
    ("cheat", {"ranks": "adjacent", "challengers": "next", "max_turns": 40}),
    ("cheat-rounds", {"after_challenge": "skip_loser", "max_play": 3, "max_turns": 40}),
]


def any_move(view, game, draw):
    """A random legal move, which is seldom one of the few in `legal_moves`."""
    allowed = {"challenge": view.may_challenge, "force": view.may_force}
    calls = [call for call, is_legal in allowed.items() if is_legal]
    if view.may_pass and (not view.may_play or draw.random() < 0.5):
        return draw.choice(["pass", "pass", *calls])
    items = draw.sample(view.hand, draw.randint(1, view.limit))
    value = draw.choice(view.values)
    stake = f" for {draw.randint(view.least_stake, view.most_stake)}"
    return f"{' '.join(items)} as {value}" + {"chips": stake, "dice": f" top {items[0]}"}.get(
        game, ""
    )


@pytest.mark.parametrize(("name", "rules"), TABLES)
def test_any_legal_move_is_made_and_the_referee_agrees(name, rules):
    draw = random.Random(1)
    for index in range(12):
        game = analyzer.new_game(["me", "liar", "me"], game=name, rules=rules, seed=1, index=index)
        while not game.over:
            listed = draw.random() < 0.5
            game.step(
                draw.choice(game.legal_moves()) if listed else any_move(game.view, name, draw)
            )
        result = game.outcome.to_dict()
        follow(result)
        assert game.events == result["events"]
        assert analyzer.replay(**result["request"]).to_dict()["events"] == result["events"]


def as_typed(event):
    if event["kind"] in ("lead", "play"):
        rest = (
            f"for {event.get('card_stake', event['amount'])}"
            if "amount" in event
            else f"top {event['top']}"
            if "top" in event
            else ""
        )
        return f"{' '.join(event['items'])} as {event['value']} {rest}"
    return {"bluff": "challenge", "force": "force"}.get(event.get("call"), "pass")


@pytest.mark.parametrize(("name", "rules"), TABLES[:5])
def test_a_strategy_s_own_moves_give_its_own_game(name, rules):
    for index in range(6):
        options = {"game": name, "rules": rules, "seed": 3, "index": index}
        events = analyzer.replay(["cautious:challenge_rate=0.3", "liar"], **options).to_dict()[
            "events"
        ]
        game = analyzer.new_game(["me", "liar"], **options)
        while not game.over:
            rest = events[len(game.events) or 1 :]
            # Where it let a play go, the next event is another's. A play may stand before its own.
            event = next(e for e in rest if e["kind"] != "stand" or not game.view.may_play)
            mine = event["seat"] == game.seat and (
                game.view.may_play or event["kind"] == "challenge"
            )
            game.step(as_typed(event) if mine else "pass")
        assert game.events == events


def test_nothing_hidden_is_shown_until_the_end():
    game = analyzer.new_game(["me", "liar"], seed=1)
    for _ in range(4):
        game.step(game.legal_moves()[0])
    plays = [event for event in game.events if event["kind"] in ("lead", "play")]
    assert {"items" in event for event in plays if event["seat"] != game.seat} == {False}
    assert {"items" in event for event in plays if event["seat"] == game.seat} == {True}
    assert not any("hands" in event for event in game.events) and game.outcome is None
    assert game.events[-1]["sizes"] == list(game.view.sizes)


def test_an_illegal_move_raises_and_changes_nothing():
    game = analyzer.new_game(["me", "liar"], seed=1)
    one, other = game.view.hand[0], game.view.hand[-1]
    leading = {
        "pass": "cannot pass",
        "challenge": "no play to challenge",
        f"{one} {other}": "what they are to pass for",
        f"{one} for 26": "from 5 to 25",
        f"{one} for 7.5": "whole number",
        f"{one} " * 5: "cannot lay 5",
        " ".join(game.view.hand[:5]) + " as K": "from 1 to 4",
        f"{one} top {one}": "no difference",
        f"{one} as": "Write a move",
        "": "Write a move",
        "banana": "is not cards",
    }
    for round_ in (leading, None):
        view, events = game.view, game.events
        wrong = next(value for value in "23" if value != view.value)
        following = {"force": "no call Force", f"{view.hand[0]} as {wrong}": "Only a leader"}
        for move, message in (round_ or following).items():
            with pytest.raises(analyzer.InputError, match=message):
                game.step(move)
            assert (game.view, game.events) == (view, events)
        while game.step(game.legal_moves()[0]) or not game.view.may_challenge:
            pass
    while not game.over:
        game.step(game.legal_moves()[0])
    with pytest.raises(analyzer.InputError, match="is over"):
        game.step("pass")


def test_a_long_game_outgrows_its_first_arrays():
    rules = {"finish": "last", "all_pass": "pickup", "max_turns": 600}
    timid = "trusting:bluff_rate=0,endgame_threshold=1"
    game = analyzer.new_game(
        ["me", "me", "me", timid], game="dice", rules=rules | {"dice": 6}, seed=1
    )
    while not game.over:
        game.step(game.legal_moves()[0] if game.view.leads else "pass")
    assert game.outcome.turns == 600 and game.events[-1]["unfinished"]


def test_replay_needs_every_move_and_a_seat_for_them(bluff):
    with pytest.raises(analyzer.InputError, match="not over after 0"):
        analyzer.replay(["me", "liar"], moves=[], seed=1)
    assert "Move 1, 'pass'" in bluff("replay", "me", "liar", "--seed=1", "--move=pass").err
    assert "no seat" in bluff("replay", "liar", "--seed=1", "--move=pass").err
    with pytest.raises(analyzer.InputError, match="no seat"):
        analyzer.new_game(["liar"])
    assert "Unknown strategy 'me'" in bluff("simulate", "me").err
