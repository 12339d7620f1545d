"""`advise` at the end of a record."""

import io
from pathlib import Path

import pandas as pd
import pytest

import analyzer
from tests.samples import differences

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "record.csv"
DICE = """player,move,items,count,value
Ann,deal,1 2 6 6 6,,
Bo,deal,,,
Cy,deal,,,
Di,deal,,,
Ann,play,6,,6
Bo,pass,,,
Cy,play,,1,6
Di,play,,1,6
"""


def words(result):
    return " ".join(repr(result).split())


def rows(text):
    return pd.read_csv(io.StringIO(text), dtype=str)


def test_three_sevens_laid_make_two_more_a_certain_lie(tmp_path, no_plots):
    path = tmp_path / "game.csv"
    pd.read_csv(EXAMPLE, dtype=str)[:-1].to_csv(path, index=False)
    result = analyzer.advise(record=path, out=tmp_path / "out")
    assert (result.advised, result.lie_rate, result.moves.kind[0]) == ("Ann", 1, "challenge")
    assert "certain lie" in words(result) and result.moves.chance.sum() == pytest.approx(1, 1e-3)
    assert not list(differences(result.to_dict(), analyzer.load(tmp_path / "out").to_dict()))


def test_the_cards_of_others_in_a_complete_record_change_nothing():
    game = analyzer.new_game(["me"] * 4, seed=1)
    while not game.over:
        game.step(game.legal_moves()[-1] if game.view.leads else "pass")
    whole = game.record[:5]
    own = whole.assign(items=whole["items"].where(whole.player == whole.player[1]))
    full, partial = analyzer.advise(record=whole), analyzer.advise(record=own)
    assert full.moves.equals(partial.moves) and 0 < full.lie_rate == partial.lie_rate < 1
    with pytest.raises(analyzer.InputError, match="game is over"):
        analyzer.advise(record=game.record)


@pytest.mark.slow
def test_out_of_turn_it_says_whether_to_call_and_then_what_to_play():
    result = analyzer.advise(record=rows(DICE), game="dice-strict")
    assert set(result.moves.move) == {"challenge", "let it go"}
    assert "lay 6 6" in set(result.next_moves.move) and "then your turn" in words(result)
    earlier = analyzer.advise(record=rows(DICE)[:-1], game="dice-strict", player="ann")
    assert set(earlier.moves.move) == {"challenge", "let it go"} and earlier.next_moves.empty


@pytest.mark.slow
def test_a_play_of_the_last_dice_is_still_open():
    record = rows(DICE.replace("Di,play,,1", "Di,play,,5"))
    result = analyzer.advise(record=record, game="dice-strict")
    assert result.moves.kind[0] == "challenge" and result.next_moves.empty


@pytest.mark.parametrize(
    ("length", "options", "message"),
    [
        (5, {"player": "Ann"}, "for 'Bo' to decide, and not for 'Ann'"),
        (5, {}, "'Bo' to decide, whose hand it does not give"),
        (8, {"player": "Anne"}, "Ann"),
        (8, {"stake": 5}, "is for a summary"),
        (8, {"rules": "max_stake=5"}, "stake is 10"),
    ],
)
def test_a_question_that_the_record_cannot_answer_names_the_cause(length, options, message):
    with pytest.raises(analyzer.InputError, match=message):
        analyzer.advise(record=pd.read_csv(EXAMPLE, dtype=str)[:length], **options)
