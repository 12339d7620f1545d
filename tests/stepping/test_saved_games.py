"""`bluff play --out`: what it refuses, what it replaces, and whom it keeps out."""

import io

import pytest

import analyzer
from analyzer.cli.sitting import Sitting

pytestmark = pytest.mark.usefixtures("no_plots")
# A move that is not allowed is asked for again, so these get through any game.
MOVES = "\n".join([*"23456789TJQKA", "c", "p"] * 2_000)


@pytest.fixture
def play(bluff, tmp_path, monkeypatch):
    def run(*arguments, typed=MOVES):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return bluff("play", "liar", "--out", tmp_path, *arguments)

    return run


def seeds(folder):
    return {path.parent.name: analyzer.load(path).seed for path in folder.glob("*/result.json")}


def test_a_saved_game_is_replaced_only_with_overwrite(play, tmp_path):
    analyzer.replay(seed=7, out=tmp_path / "game-2")
    done = play("--games=1")
    assert done.status == 2 and "game-2 already holds a result" in done.err
    assert seeds(tmp_path) == {"game-2": 7}


def test_another_kind_of_result_is_never_taken_for_a_game(play, tmp_path):
    analyzer.simulate(games=24, seed=7, out=tmp_path / "game-1")
    assert "is not one" in play("--games=1", "--overwrite").err
    assert seeds(tmp_path) == {"game-1": 7}


def test_one_who_quits_is_told_that_the_game_is_not_saved(play, tmp_path):
    assert "Game 1 was not finished, so it is not saved." in play(typed="quit").out
    assert seeds(tmp_path) == {}


def test_overwrite_leaves_no_game_of_the_earlier_sitting(play, tmp_path):
    play("--games=3", "--seed=1")
    (tmp_path / "game-3" / "notes.txt").write_text("mine")
    play("--seed=2", "--overwrite", typed="quit")
    assert seeds(tmp_path) == {"game-1": 1, "game-2": 1, "game-3": 1}
    play("--games=1", "--seed=2", "--overwrite")
    assert seeds(tmp_path) == {"game-1": 2} and analyzer.load(tmp_path).seed == 2
    assert (tmp_path / "game-3" / "notes.txt").read_text() == "mine"


def test_other_runs_are_kept_out_for_the_whole_sitting(play, tmp_path, monkeypatch):
    ask, tried = Sitting._ask, []

    def meanwhile(sitting, question):
        if not tried or "another game" in question:
            with pytest.raises(analyzer.InputError, match="Another run is writing") as refused:
                analyzer.simulate(games=24, out=tmp_path, overwrite=True)
            tried.append(refused)
        return ask(sitting, question)

    monkeypatch.setattr(Sitting, "_ask", meanwhile)
    assert play("--games=2").status == 0 and len(tried) == 2
