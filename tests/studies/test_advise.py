"""`advise`, against a second opinion in C and against what must be so."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import analyzer
from analyzer.engine.kernels import capacity_for
from analyzer.engine.log import read_events
from analyzer.engine.moves import EventKind
from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Stop
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.strategies.probe.words import SET_UP_ONLY, WAS_LIE, Choice, Condition
from analyzer.studies.advice.candidates import candidates_for
from analyzer.studies.advice.levels import encoded, levels_of, placed_in_words
from analyzer.studies.advice.lie_share import lie_chance, to_play_on
from analyzer.studies.advice.matches import Finder, Matches, Pilot, Search
from analyzer.studies.advice.trials import Trials
from tests import baseline
from tests.inner import read_request, stopped
from tests.samples import differences

PLAIN = {"as_": "threshold", "field": "liar", "seed": 1}
POSITION = {"hand": "K 9 9 9 7 7 2", "claim": "1 K", "left": 6, "chips": 80, "safe": 45}


def words(result):
    return " ".join(repr(result).split())


def error(row, name):
    return (row[f"{name}_high"] - row[f"{name}_low"]) / 2 / 1.96


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
@pytest.mark.parametrize("rules", [{}, {"rake": 0.1, "pass_price": 2}])
def test_it_agrees_with_the_c_program(rules):
    # With one other card, a hand has no shape for the C program to be blind to.
    result = analyzer.advise("K 7", "1 K", rules=rules, games=400_000, precision=0.1, **PLAIN)
    second = baseline.play(
        "chips", 1_000_000, rules | {"rake_cap": 0, "ask": "2,1,1"}, [{}, {"bluff_rate": 0.8}]
    )
    assert not result.loosened and result.matched > 2_000
    both = (1 + 0.4) ** 0.5  # its sample is larger
    share = second["matched"] / 1_000_000
    assert abs(result.matched / 400_000 - share) < 4 * both * (share / 400_000) ** 0.5
    assert abs(result.lie_rate - second["lie_rate"]) < 4 * both * error(
        result.to_dict(), "lie_rate"
    )
    for kind in ("challenge", "pass"):
        [row] = result.moves[result.moves.kind == kind].to_dict("records")
        assert abs(row["net_chips"] - second[kind]) < 4 * both * error(row, "net_chips")


def test_no_play_is_tried_over_an_emptied_hand():
    result = analyzer.advise("K 7", "1 K", left=0, games=100_000, **PLAIN)
    assert sorted(result.moves.kind) == ["challenge", "pass"]


def test_a_sure_lie_is_seen_to_be_one_and_every_size_of_lie_is_tried():
    result = analyzer.advise("K K K K 2 3 4 5 6 7 8 9 10", "1 K", games=40_000, **PLAIN)
    assert result.lie_rate == 1 and result.moves.behind[0] == 0
    assert result.moves.net_chips.is_monotonic_decreasing
    behind = result.moves.net_chips[0] - result.moves.net_chips
    assert list(result.moves.behind) == pytest.approx(list(behind))
    assert set(result.moves.kind) == {"challenge", "pass", "truth", "lie"}
    assert set(result.moves["items"][result.moves.kind == "lie"]) == {1, 2, 3, 4}


def test_it_finds_the_sure_win_of_the_published_dice_game():
    result = analyzer.advise("6 6 2 3 4", game="dice", games=8_000, **PLAIN)
    assert (result.moves.move[0], result.moves.win_rate[0]) == ("lead 6 6 4 3 2 as five sixes", 1)
    assert "Your best move is to lead" in repr(result) and result.lie_rate is None


def test_with_dice_a_call_and_a_play_are_two_questions():
    options = {"game": "dice-strict", "rules": "force=true", "games": 20_000, **PLAIN}
    assert set(analyzer.advise("6 6 2 3 4", "1 6", **options).moves.kind) == {
        "challenge",
        "force",
        "pass",
    }
    assert set(analyzer.advise("6 6 2 3 4", round=6, **options).moves.kind) == {
        "pass",
        "truth",
        "lie",
    }


def test_a_move_that_the_strategy_would_make_anyway_changes_no_game():
    """Its only move here is to challenge, so the two sets of games are the same."""
    always = {
        "as_": "threshold:challenge_rate=1",
        "field": "threshold",
        "seating": "fixed",
        "seed": 1,
    }
    rules = {"players": 3, "dice": 1, "reveal": "play"}
    result = analyzer.advise("6", game="dice", rules=rules, games=600, **always)
    assert (result.matched, list(result.moves.win_rate)) == (600, [1.0])


def test_the_stake_is_never_dropped_so_its_tell_is_read():
    tells = PLAIN | {"field": "liar:stake=25,bluff_stake=5", "games": 20_000}
    low, high = (analyzer.advise("9 7 7 2", "1 K", stake=stake, **tells) for stake in (5, 25))
    assert low.lie_rate > 0.99 and high.lie_rate_high < 0.9
    assert "a stake of 25" in high.conditions and not high.loosened


def test_the_hand_the_chips_and_the_safe_are_put_in_place():
    request = read_request("advise", POSITION | PLAIN)
    level, rules = levels_of(request.position)[-1], request.table.rules
    assert placed_in_words(request.position, level) == ["your hand", "your chips", "the safe"]
    conditions = encoded(request.position, [level])
    job = Search(request.table, 4_000, conditions=conditions, for_any_seat=conditions)
    found = job.found(job.play(0, 4_000, Stop()))[0]
    assert len(found) > 40
    for index in found[:40]:
        logs = []
        for challenges in (0, 1):
            game = PickedGames(request.table, 1, len(Choice), 2, log=2_000)
            game.look_for(np.array(job.conditions))
            game.indices[0], game.given[0, [Choice.TRIAL, Choice.CHALLENGES]] = (
                index,
                (1, challenges),
            )
            me = list(game.play(1).seating[0]).index(0)
            logs.append(read_events(game.arrays.log, capacity_for(rules).pack, 4))
        # The games part where one has a pass and the other a challenge.
        at = next(n for n, event in enumerate(logs[1]) if logs[0][n : n + 1] != [event])
        event, hands = logs[1][at], np.array(logs[1][at].hands)
        assert (event.kind, event.seat, hands[me, event.value]) == (EventKind.CHALLENGE, me, 1)
        assert sorted(hands[me][hands[me] > 0]) == [1, 1, 2, 3] and hands.sum(axis=0).max() <= 4
        assert event.safe == 45 + event.amount and event.chips[me] == 80 - 5 * (not event.caught)
        assert sum(event.chips) + event.safe + 5 * (not event.caught) == 400
        others = np.array(logs[1][at - 1].hands).sum(axis=1)
        others[event.other] += event.caught
        assert (np.delete(hands.sum(axis=1), me) == np.delete(others, me)).all()


@pytest.mark.parametrize("position", [POSITION, {"hand": "K 7 2"}, POSITION | {"seen": "K"}])
def test_looking_at_all_seats_at_once_finds_what_looking_at_each_does(position):
    request = read_request("advise", position | PLAIN | {"as_": "liar"})
    level = levels_of(request.position)[-1]
    conditions = encoded(request.position, [level])
    ranges = {name: limits for name, limits in level.ranges.items() if name != "seen"}
    unseen = encoded(request.position, [replace(level, ranges=ranges)])
    job = Search(request.table, 2_000, conditions=conditions, for_any_seat=unseen)
    each = np.flatnonzero(job.seen(np.arange(4 * 2_000), SET_UP_ONLY, Stop())[:, 0])
    assert list(job.found(job.play(0, 2_000, Stop()))[0]) == list(each)
    assert set(each % 4) == {0, 1, 2, 3}


def test_closer_matches_set_the_share_of_lies_if_they_contradict_the_rest():
    def matches(count, one_in):
        return Matches(None, (), 0, np.arange(count), np.arange(count) % one_in == 0, 0, 0, 0)

    loose = matches(4_000, 5)
    for close, share in [(matches(200, 10), 0.1), (matches(204, 6), 0.2), (matches(50, 50), 0.2)]:
        played = to_play_on([close, loose])
        assert lie_chance([close, loose]).value == loose.is_lie[played].mean() == share
        assert len(np.unique(played)) == played.size > 3_000
        assert len(played) == (200 if share == 0.1 else 4_000)


def test_close_moves_are_called_close():
    # No one challenges, so the last card wins at any stake.
    result = analyzer.advise("K", games=10_000, **PLAIN | {"field": "trusting:endgame_threshold=1"})
    assert "lead one king for 5 or lead one king for 25: either will do" in words(result)


def test_playing_the_matches_on_again_narrows_the_intervals():
    request = read_request("advise", {"hand": "K 7 2", "claim": "1 K", **PLAIN})
    runner, position = Runner(Threads(1)), request.position
    found = Finder(runner, request.table, position, 4_000).find(1_000)[-1]
    parts = (found.conditions, found.indices[:, None], candidates_for(position))
    widths = []
    for most in (0, 10**6):
        trials = Trials(request.table, *parts, request.setup.objective)
        trials.play(runner, 0.01, most)
        widths.append(np.mean([row.behind.high - row.behind.low for row in trials.rows()]))
    assert widths[1] < 0.8 * widths[0]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"hand": "K K K 7 2"}, "you hold three kings"),
        ({"hand": "K 7 2", "seen": "K K"}, "you hold one king and have seen two kings"),
    ],
)
def test_a_certain_lie_is_said_to_be_one_with_the_reason(position, reason):
    options = PLAIN | {"field": "trusting:bluff_size=2", "games": 20_000}
    result = analyzer.advise(claim="2 K", **position, **options)
    assert f"certain lie, as the game has only four kings, and {reason}." in words(result)
    assert (result.lie_rate_low, result.lie_rate) == (1, 1) and result.matched >= 30


def test_cards_that_were_seen_make_a_lie_likelier():
    options = PLAIN | {"field": "trusting:bluff_size=2", "games": 40_000}
    none, two = (analyzer.advise("9 7 4 2", "2 K", seen=s, **options) for s in ("3", "K K"))
    assert two.lie_rate_low > none.lie_rate_high and "two kings seen elsewhere" in two.conditions
    assert none.loosened == ["the cards seen of other ranks to be anywhere"] and not two.loosened


@pytest.mark.parametrize("game", ["chips", "cheat", "cheat-rounds"])
def test_cards_that_count_as_seen_were_never_in_the_claimants_hand(game):
    loose = "trusting:bluff_size=2,challenge_rate=0.1"
    options = {"hand": "2 3 4 5 6 7 8 9", "claim": "2 K", "seen": "K K K", "game": game}
    request = read_request("advise", options | {"as_": loose, "field": loose, "seed": 1})
    conditions = list(encoded(request.position, levels_of(request.position)[-1:]))
    conditions[Condition.ONLY_LIES] = 0
    found = Pilot(request.table, 0, conditions=tuple(conditions)).seen(np.arange(6_000), 0, Stop())[
        :, 0
    ]
    assert np.count_nonzero(found) == np.count_nonzero(found & WAS_LIE) > 30


def test_a_field_that_never_makes_such_a_lie_is_said_to():
    result = analyzer.advise("K K 7 2", "2 K", games=20_000, **PLAIN)
    assert "This field never makes such a lie" in words(result) and result.false_claims == 0
    assert "never" not in words(analyzer.advise("K K 7 2", "1 K", games=2_000, **PLAIN))
    certain = words(analyzer.advise("K K K 2", "2 K", games=20_000, **PLAIN))
    assert "So challenge it" in certain and "never makes such a lie" in certain


@pytest.mark.parametrize("position", [{"claim": "4 K"}, {"claim": "1 K", "stake": 7}])
def test_a_position_that_never_arises_gets_no_advice(position):
    result = analyzer.advise("K 2", games=2_000, **position, **PLAIN)
    assert result.matched == 0 and result.moves.empty and not result.plot()
    assert "was not reached" in words(result)


def test_it_stops_on_the_width_and_resumes_to_the_same_result(tmp_path, no_plots):
    options = {"hand": "K7", "claim": "K", "precision": 3, "games": 3 * 10**6, **PLAIN}
    whole = analyzer.advise(**options)
    assert whole.stopped_by == "precision" and whole.games < 10**6
    assert (whole.moves.behind_high - whole.moves.behind).max() <= 3
    stopped("advise", options | {"out": tmp_path}, after=15_000)
    resumed = analyzer.advise(**options, out=tmp_path, resume=True, threads=1)
    assert not list(differences(whole.to_dict(), resumed.to_dict()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "needs the cards"),
        ("--hand KKKKK", "five kings"),
        ("--hand KsKs", "Ks is there 2 times"),
        ("--hand 23456789TJQKA2", "none can have over 13"),
        ("--hand K2 --claim 5K", "from 1 to 4"),
        ("--hand K2 --claim 1K --stake 26", "from 1 to 25"),
        ("--hand K2 --claim 2K --left 12", "from 0 to 11"),
        ("--hand K2 --stake 5", "it is your lead"),
        ("--hand K2 --chips 101", "from 1 to 100"),
        ("--hand K2 --chips 40 --safe 10", "paid 60"),
        ("--hand K2 --claim 1K --round K", "Leave out --round"),
        ("--hand K2 --claim 1K --pile 3", "no meaning in chips"),
        ("--hand 66 --game dice --claim 6 --stake 5", "no meaning in dice"),
        ("--hand 66666 --game dice --claim 6 --left 9 --pile 9", "23 dice"),
        ("--hand K2 --precision 0", "precision"),
        ("--hand KK2 --claim 1K --seen KKK", "five kings"),
        ("--hand 66 --game dice --seen 6", "no meaning in dice"),
        ("--hand K2 --player Ann", "names someone in a --record"),
    ],
)
def test_an_impossible_position_names_the_cause(bluff, arguments, message):
    done = bluff("advise", *arguments.split())
    assert done.status == 2 and message in " ".join(done.err.split())
