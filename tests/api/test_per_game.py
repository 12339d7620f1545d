import pandas as pd
import pytest

import analyzer

READERS = {"csv": pd.read_csv, "csv.gz": pd.read_csv, "parquet": pd.read_parquet}


@pytest.mark.parametrize("kind", READERS)
def test_the_rows_add_up_to_the_summary(tmp_path, kind):
    path = tmp_path / f"games.{kind}"
    result = analyzer.simulate(games=20_000, seed=1, per_game=path)
    rows, games = READERS[kind](path), result.games
    assert [file.name for file in tmp_path.iterdir()] == [path.name]
    assert list(rows["index"]) == list(range(games))
    assert " ".join(rows.columns[:9]) == "index winner turns seat_0 seat_1 seat_2 seat_3 safe net_0"
    for name in ("turns", "safe"):
        assert rows[name].sum() / games == result.summary[name]
    for number, player in result.players.iterrows():
        assert rows[f"net_{number}"].sum() / games == player["net_chips"]
        assert (rows["winner"] == number).sum() / games == player["win_rate"]
    plain = analyzer.simulate(games=20_000, seed=1)
    pd.testing.assert_frame_equal(result.players, plain.players)

    row, replay = rows.iloc[12_345], analyzer.replay(seed=1, index=12_345)
    assert (row["winner"], row["turns"]) == (replay.winner, replay.turns)
    assert [row[f"seat_{seat}"] for seat in range(4)] == replay.seats


def test_an_unfinished_game_has_an_empty_winner(tmp_path):
    path = tmp_path / "games.csv"
    result = analyzer.simulate(
        game="dice", rules={"max_turns": 4}, games=240, seed=1, per_game=path
    )
    rows = pd.read_csv(path)
    assert list(rows["winner"].isna()) == list(rows["unfinished"] == 1)
    assert 0 < rows["unfinished"].mean() == result.summary["unfinished_rate"]


def test_the_bytes_do_not_depend_on_the_threads(tmp_path):
    for threads in (1, 3):
        analyzer.simulate(
            games=60_000, seed=1, threads=threads, per_game=tmp_path / f"{threads}.csv.gz"
        )
    assert (tmp_path / "1.csv.gz").read_bytes() == (tmp_path / "3.csv.gz").read_bytes()


def test_a_file_is_replaced_only_on_request(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text("mine")
    with pytest.raises(analyzer.InputError, match="overwrite=True"):
        analyzer.simulate(games=24, per_game=path)
    assert path.read_text() == "mine"
    analyzer.simulate(games=24, per_game=path, overwrite=True)
    assert len(pd.read_csv(path)) == 24
