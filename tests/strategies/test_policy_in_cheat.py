"""What a policy sees and may do in Cheat."""

import numpy as np
import pytest

import analyzer
from analyzer.envs import gym_env
from analyzer.games import GAMES
from analyzer.learning.learner import initial_weights
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from analyzer.strategies.families.policy.features import features
from analyzer.strategies.families.policy.weights import About
from tests.referee import follow

RANKS = GAMES["cheat"].values
# The four on the rules page.
FORMS = {
    "America": {"game": "cheat", "rules": {}},
    "Britain": {"game": "cheat", "rules": {"ranks": "adjacent"}},
    "India": {"game": "cheat-rounds", "rules": {}},
    "Russia": {
        "game": "cheat",
        "rules": {
            "ranks": "round",
            "challengers": "next",
            "after_challenge": "skip_loser",
            "max_play": 3,
        },
    },
}


def decisions(rules, games):
    """Each decision of some random play: what the seat knows, its inputs, and its actions."""
    env, random = gym_env(game="cheat", rules=rules | {"max_turns": 40}), np.random.default_rng(1)
    for seed in range(games):
        (seen, _), over = env.reset(seed=seed), False
        while not over:
            shares = zip(features(GAMES["cheat"]), seen["observation"], strict=True)
            stepper = env._games.episodes.stepper(0)
            inputs = {one.name: round(share * one.top) for one, share in shares}
            yield stepper.view, inputs, stepper.actions()
            seen, _, over, _, _ = env.step(random.choice(np.flatnonzero(seen["action_mask"])))


def ranks_to_come(view):
    """The ranks that fall to a seat from now on, when aces were due from seat 0 at turn 0."""
    players = len(view.sizes)
    turn = view.turn + (view.seat - view.turn) % players
    return [RANKS[(turn + players * plays - 1) % 13] for plays in range(13)]


@pytest.mark.parametrize("players", [3, 4])
def test_it_sees_how_many_it_holds_of_each_rank_that_will_fall_to_it(players):
    asked = set()
    for view, inputs, _ in decisions({"players": players}, 2):
        held = [view.hand.count(rank) for rank in ranks_to_come(view)]
        assert [inputs[f"due_in_{plays}"] for plays in range(13)] == held
        to_go = 1 + np.flatnonzero(held)[-1]
        assert (inputs["plays_to_go"], inputs["rule_players"]) == (to_go, players - 2)
        assert inputs["gaps_to_go"] == min(held[:to_go].count(0), 8)
        asked.add(view.may_challenge)
    assert asked == {False, True}


def test_it_lies_with_the_rank_that_it_needs_last_or_is_rid_of_one_that_it_holds_fewest_of():
    choices = 0
    for view, _, actions in decisions({}, 3):
        junk = [rank for rank in ranks_to_come(view)[1:] if rank in view.hand]
        if junk and not view.may_challenge:
            assert actions[8].items == (junk[-1],)
            rarest = min(reversed(junk), key=view.hand.count)
            assert (23 in actions) == (rarest != junk[-1])
            if 23 in actions:
                assert actions[23].items == (rarest,) * view.hand.count(rarest)
                choices += 1
    assert choices > 5


def test_under_adjacent_ranks_it_may_claim_any_of_the_three_truly_or_falsely():
    checked = 0
    for view, _, actions in decisions({"ranks": "adjacent"}, 8):
        if not (view.leads or view.may_challenge):
            lies, truths = (
                {move.value for move in actions.values() if move.is_lie == lie}
                for lie in (True, False)
            )
            assert lies == set(view.values) and len(lies) == 3
            assert truths == lies & set(view.hand)
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("form", FORMS)
def test_every_move_is_legal_and_a_truthful_policy_lies_only_when_it_must(form, tmp_path):
    files = [tmp_path / "wide.npz", tmp_path / "truthful.npz"]
    for file in files:
        file.write_bytes(initial_weights(About("cheat", moves=file.stem), 1).as_file())
    options = FORMS[form] | {"rules": FORMS[form]["rules"] | {"max_turns": 60}, "seed": 1}
    lies = 0
    for index in range(6):
        game = analyzer.replay([*files, files[0], "liar"], seating="fixed", index=index, **options)
        follow(game.to_dict())
        hand = ()
        for event in game.to_dict()["events"]:
            is_play = event["kind"] in ("lead", "play") and event["seat"] == 1
            if is_play and set(event["items"]) != {event["value"]}:
                assert event["value"] not in hand and event["count"] == 1
                lies += 1
            hand = event["hands"][1]
    assert (lies == 0) == (form == "India")


@pytest.mark.parametrize("form", FORMS)
def test_the_expert_knows_each_form_and_finishes_its_games(form):
    result = analyzer.simulate("expert", games=480, seed=1, **FORMS[form])
    assert result.notes == []
    if form == "Russia" and 0 < result.summary.unfinished_rate < 0.01:
        pytest.xfail("A few of its games outlast max_turns, as docs/learning.md says.")
    assert result.summary.unfinished_rate == 0


def test_under_other_rules_the_result_names_all_that_it_was_trained_for():
    listed_only = FIRST_EXPERTS / "cheat.npz"
    [note] = analyzer.simulate(listed_only, game="cheat-rounds", rules="players=3", games=6).notes
    assert "trained for cheat with its default rules; with ranks=adjacent; with after" in note


def test_a_level_gets_no_note_for_its_own_leaning_on_stakes():
    options = {"game": "cheat-rounds", "rules": "players=3", "games": 6}
    assert analyzer.simulate(["club", "Ann=novice"], **options).notes == []
    [note] = analyzer.simulate("expert:stake_bias=-2", **options).notes
    assert "stake_bias plays no part" in note


def test_a_policy_for_chips_is_refused(tmp_path):
    (tmp_path / "p.npz").write_bytes(initial_weights(About("chips"), 1).as_file())
    with pytest.raises(analyzer.InputError, match="trained for chips, and cannot play cheat"):
        analyzer.simulate(tmp_path / "p.npz", game="cheat")
