"""Cheat in `new_game` and `play`, which speak of it in its own terms."""

import io
import re
from dataclasses import replace

import pytest
from rich.console import Console

import analyzer
from analyzer.cli import drawing
from analyzer.games import GAMES

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def after_a_lead(rules):
    """A game in which seat 0 has led an ace, no one has challenged, and seat 1 is to move."""
    game = analyzer.new_game(["me"], game="cheat", rules=rules, deal=[RANKS] * 4)
    game.step("A")
    assert (game.view.values, game.view.may_pass, game.view.claimed_value) == ((), True, "A")
    with pytest.raises(analyzer.InputError, match="Challenge it, or let it go"):
        game.step("2")
    while not game.view.may_play:
        game.step("let it go")
    return game


@pytest.mark.parametrize(
    ("rules", "values", "refused"),
    [
        ({}, ("2",), {"pass": "no passing", "7 as 7": "must claim twos", "": "move as the cards"}),
        (
            {"ranks": "adjacent"},
            ("K", "A", "2"),
            {"7": "pass for: kings, aces or twos", "K A": "pass for", "Q as Q": "must claim kings"},
        ),
        ({"ranks": "round"}, ("A",), {"pass": "no passing", "2 as 2": "this round is aces"}),
        ({"ranks": "round", "passing": True}, ("A",), {"force": "no call Force"}),
    ],
)
def test_the_view_and_the_errors_say_what_may_be_claimed(rules, values, refused):
    game = after_a_lead(rules)
    assert (game.view.values, game.view.may_pass) == (values, "passing" in rules)
    assert ("pass" in map(str, game.legal_moves())) == game.view.may_pass
    for move, message in refused.items():
        with pytest.raises(analyzer.InputError, match=message):
            game.step(move)
    game.step("K")
    assert game.events[-1]["value"] == ("K" if len(values) > 1 else values[0])


def screen_of(bluff, monkeypatch, typed, *arguments):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    done = bluff("play", "threshold", "--seed=1", *arguments)
    assert done.status == 0, done.err
    return done.out


def test_play_offers_no_pass_where_there_is_none(bluff, monkeypatch):
    screen = screen_of(bluff, monkeypatch, "help\nA\nn\n", "--game=cheat")
    assert "Pile 0, aces are due" in screen and "You may challenge or let it go." in screen
    assert "the rank that is due" in screen and "pass" not in screen.lower()
    assert "pass, or let a play go" in screen_of(
        bluff, monkeypatch, "help\n", "--game=cheat-rounds"
    )


def test_a_large_hand_fits_a_narrow_terminal():
    game = after_a_lead({"ranks": "adjacent"})
    view, console = replace(game.view, hand=(*RANKS * 3, "10")), Console(width=36, record=True)
    console.print(drawing.table(view, game.names, GAMES["cheat"]))
    screen = console.export_text()
    assert tuple(re.findall(r"\[(\w+)\]", screen)) == view.hand and "kings, aces or twos" in screen
    assert max(map(len, screen.splitlines())) <= 36


def test_play_takes_a_move_back_and_tells_the_game_so_far(bluff, monkeypatch):
    typed = "undo\nA A\nundo\nhistory\n3\nhistory\n"
    _, *answers = screen_of(bluff, monkeypatch, typed, "--game=cheat").split("\n> ")
    assert "no move to take back" in answers[0] and "You lead two aces" in answers[1]
    assert "[A] [A]" in answers[2] and "No one has moved" in answers[3]
    assert answers[5].startswith("history\nYou lead one ace (a lie: 3).\n")
