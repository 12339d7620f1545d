"""What the engine writes is read back to the same results, whole or as one seat saw it."""

import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import analyzer
from tests.referee.drawn import RULES, seeds

PLAYERS = ["random", "threshold:challenge_rate=0.2,force_rate=0.3,disguise=true"]
TABLES = [
    ("chips", {"players": 3, "buy_in": 40, "rake": 0.1}),
    (
        "dice",
        {"force": True, "reroll": True, "reveal": "random", "finish": "last", "max_turns": 40},
    ),
    ("dice", {"players": 5, "force": True, "all_pass": "pickup", "max_play": 3}),
]


def written(folder, game, rules, seed=1, games=120):
    """A run's record and what is read from it, checked against its per-game file and totals."""
    files = {"per_move": folder / "moves.parquet", "per_game": folder / "games.csv"}
    options = {"game": game, "rules": rules, "seed": seed, "games": games, "overwrite": True}
    result = analyzer.simulate(PLAYERS, threads=1, **files, **options)
    read = analyzer.read_record(files["per_move"], game=game, rules=rules)
    rows, seats = pd.read_csv(files["per_game"]), rules.get("players", 4)
    assert list(read.games.game) == list(map(str, rows["index"])) and not read.games.stopped.any()
    for name in {"turns", "safe", "rake", "unfinished"} & set(rows):
        assert list(read.games[name]) == list(rows[name])
    player = rows.filter(like="seat_").to_numpy()
    figure, prefix = ("net_chips", "net_") if game == "chips" else ("place", "place_")
    by_seat = np.take_along_axis(rows.filter(like=prefix).to_numpy(), player, axis=1)
    assert list(read.players[figure]) == list(by_seat.ravel())
    means = read.players.drop(columns=["game", "player"]).groupby(player.ravel()).mean()
    for name in ("plays", "lies", "challenges", "caught", "lies_caught"):
        assert (
            list(means[name]) == pytest.approx(list(result.players[name])) and len(means) == seats
        )
    return pd.read_parquet(files["per_move"]), read


def assert_same_results(record, whole, game, rules):
    read = analyzer.read_record(record, game=game, rules=rules)
    for found, expected in ((read.games, whole.games), (read.players, whole.players)):
        lies = [name for name in ("lies", "lies_caught") if name in found]
        pd.testing.assert_frame_equal(found.drop(columns=lies), expected.drop(columns=lies))
        assert (found[lies] == expected[lies]).fillna(True).all(axis=None)
    return read


def assert_parts_suffice(record, whole, game, rules):
    # One player's view.
    seen, calls = record.copy(), record.move.isin(["challenge", "force"])
    seen.loc[~calls & (seen.player != "random"), seen.columns.intersection(["items", "top"])] = None
    players = assert_same_results(seen, whole, game, rules).players
    assert list(players.lies.isna()) == list((players.player != "random") & (players.plays > 0))

    # A forgetful player's, with the games interleaved.
    forgotten = record.copy()
    forgotten.loc[np.random.default_rng(1).random(len(record)) < 0.4, "items"] = None
    place = forgotten.groupby("game").cumcount()
    assert_same_results(forgotten.loc[place.sort_values(kind="stable").index], whole, game, rules)

    # A server's, without what follows from the rest.
    bare = record.drop(columns="count")
    if not rules.get("reroll"):
        bare = bare[bare.move != "pick_up"].copy()
    if rules.get("reveal") != "random":
        bare.loc[calls, ["items", "result"]] = None
    if rules.get("ranks", "ascending") == "ascending" and game == "cheat":
        bare["value"] = None
    assert assert_same_results(bare, whole, game, rules).players.equals(whole.players)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_record_is_read_back_whole_or_in_part(tmp_path, game, rules):
    assert_parts_suffice(*written(tmp_path, game, rules), game, rules)


@pytest.mark.slow
@pytest.mark.parametrize("game", RULES)
def test_so_it_is_under_any_rules(tmp_path, game):
    @settings(max_examples=60)
    @given(RULES[game], seeds)
    def run(rules, seed):
        assert_parts_suffice(*written(tmp_path, game, rules, seed, games=48), game, rules)

    run()


@pytest.mark.parametrize("ending", ["csv", "csv.gz"])
def test_names_stay_text_and_the_bytes_do_not_depend_on_the_threads(tmp_path, ending):
    players = ["@home=liar", "threshold:stake=10,bluff_rate=0.1", "honest"]
    paths = [tmp_path / f"{threads}.{ending}" for threads in (1, 3)]
    for threads, path in zip((1, 3), paths, strict=True):
        analyzer.simulate(players, games=600, seed=1, threads=threads, per_move=path)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert pd.read_csv(paths[0]).player[0] == "'@home"
    names = ["@home", players[1], "honest #1", "honest #2"]
    assert list(analyzer.read_record(paths[0]).players.player[:4]) == names


def test_a_file_is_replaced_only_on_request(tmp_path):
    path = tmp_path / "moves.csv"
    path.write_text("mine")
    with pytest.raises(analyzer.InputError, match="overwrite=True"):
        analyzer.simulate(games=24, per_move=path)
    with pytest.raises(analyzer.InputError, match="name one file"):
        analyzer.simulate(games=24, per_move=path, per_game=path, overwrite=True)
    assert path.read_text() == "mine" and len(list(tmp_path.iterdir())) == 1


def test_a_game_s_record_hides_what_its_seat_did_not_see():
    game, draw = analyzer.new_game(["me", "liar"], seed=1), random.Random(1)
    assert list(game.record["items"].dropna()) == [" ".join(game.view.hand)]
    for _ in range(8):
        game.step(draw.choice(game.legal_moves()))
    record = game.record
    shown = record[record["items"].notna() & (record.move != "challenge")]
    assert set(shown.player) == {"me"} and len(set(record[record.move == "play"].player)) > 1
    read = analyzer.read_record(record)
    assert read.headline == "Read 1 game, with 1 stopped before the end."
    assert read.games.turns[0] == game.view.turn and read.players.net_chips.isna().all()


def test_a_play_over_the_last_cards_is_written_and_a_saved_game_is_a_record(tmp_path, no_plots):
    game = analyzer.new_game(["me"], rules={"players": 8, "max_play": 6}, seed=1)
    game.step(f"{' '.join(game.view.hand)} as K")
    card, name = game.view.hand[0], game.names[1]
    game.step(f"{card} for 7")
    assert list(game.record.iloc[-1][1:7]) == [name, "play", card, 1, "K", 7]
    assert game.events[-2]["kind"] == "stand" and game.events == game.outcome.to_dict()["events"]
    game.outcome.save(tmp_path)
    for read in (
        analyzer.read_record(game.record, rules={"max_play": 6}),
        analyzer.read_record(tmp_path),
    ):
        assert read.games.turns[0] == 2 and list(read.players.won) == [True] + [False] * 7


@pytest.mark.parametrize(("game", "rules"), TABLES[:2])
def test_the_games_of_a_sitting_are_a_record(tmp_path, no_plots, game, rules):
    options = {"game": game, "rules": rules, "seed": 1, "seating": "fixed"}
    games = [
        analyzer.replay(PLAYERS, index=n, out=tmp_path / f"game-{n}", **options) for n in (9, 10)
    ]
    read = analyzer.read_record(tmp_path)
    assert list(read.games.game) == ["9", "10"]
    for name in ("won", "lies", "caught"):
        assert list(read.players[name]) == [one for saved in games for one in saved.players[name]]
    with pytest.raises(analyzer.InputError, match="brings its own"):
        analyzer.read_record(tmp_path, game="cheat")
