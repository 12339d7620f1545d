"""`advise`, against a second opinion in C and against what must be so."""

import shutil

import pytest

import analyzer
from tests import baseline
from tests.inner import stopped
from tests.samples import differences

PLAIN = {"as_": "threshold", "field": "liar", "seed": 1}


def error(row, name):
    return (row[f"{name}_high"] - row[f"{name}_low"]) / 2 / 1.96


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
@pytest.mark.parametrize("rules", [{}, {"rake": 0.1, "pass_price": 2}])
def test_it_agrees_with_the_c_program(rules):
    # With one other card, a hand has no shape for the C program to be blind to.
    result = analyzer.advise("K 7", "1 K", rules=rules, games=400_000, precision=0.01, **PLAIN)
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


def test_it_says_what_it_loosened_and_names_no_stake_that_it_dropped():
    result = analyzer.advise("K K 7 2", "1 K", stake=25, safe=3, games=100_000, **PLAIN)
    assert {"any stake", "any safe"} <= set(result.loosened)
    assert any("at the same stake" in move for move in result.moves.move)
    assert "Too few games matched exactly" in " ".join(repr(result).split())


def test_a_position_that_never_arises_gets_no_advice():
    result = analyzer.advise("K 2", "4 K", games=2_000, **PLAIN)
    assert result.matched == 0 and "too few to" in repr(result) and not result.plot()


def test_it_stops_on_the_width_and_resumes_to_the_same_result(tmp_path, no_plots):
    options = {"hand": "K7", "claim": "K", "precision": 3, "games": 10**6, **PLAIN}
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
    ],
)
def test_an_impossible_position_names_the_cause(bluff, arguments, message):
    done = bluff("advise", *arguments.split())
    assert done.status == 2 and message in done.err
