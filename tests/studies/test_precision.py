"""`simulate` and `sweep` stop at a precision, and their intervals still cover."""

import math

import pytest

import analyzer
from analyzer.stats.stopping import LEAST_SAMPLE


def reach(rows, name="net_chips"):
    return (rows[f"{name}_high"] - rows[name]).combine(rows[name] - rows[f"{name}_low"], max)


def test_a_table_stops_at_the_first_look_at_which_every_player_is_known_well_enough():
    result = analyzer.simulate(precision=0.6, seed=1)
    assert result.stopped_by == "precision" and "±0.6 was reached" in repr(result)
    assert reach(result.players).max() <= 0.6
    assert result.players.equals(analyzer.simulate(games=result.games, seed=1).players)
    earlier = analyzer.simulate(games=result.games - 10_008, seed=1)
    assert reach(earlier.players).max() > 0.6


def test_each_point_stops_by_itself():
    result = analyzer.sweep(vary="bluff_rate=0,1", objective="win_rate", precision="0.4%", seed=1)
    assert result.stopped_by == "precision"
    assert reach(result.points, "win_rate").max() <= 0.004
    assert result.points.games.nunique() == 2 and result.points.games.sum() == result.games


@pytest.mark.parametrize(("command", "own"), [("simulate", {}), ("sweep", {"vary": "stake=5,9"})])
def test_when_the_games_run_out_the_advice_is_enough(command, own):
    study, options = getattr(analyzer, command), own | {"precision": 0.4, "seed": 1}
    result = study(games=12_000, **options)
    assert result.stopped_by == "games"
    advised = repr(result).split("games=")[1].split(".")[0]
    assert study(games=advised, **options).stopped_by == "precision"


def test_a_file_of_games_ends_with_the_run(tmp_path):
    result = analyzer.simulate(precision=1, seed=1, per_game=tmp_path / "games.csv")
    assert len((tmp_path / "games.csv").read_text().splitlines()) == result.games + 1
    assert result.players.equals(analyzer.simulate(precision=1, seed=1).players)


@pytest.mark.parametrize("command", ["simulate", "sweep"])
@pytest.mark.parametrize(
    ("objective", "trials", "reference"),
    [
        ("net_chips", 150, 10**6),
        pytest.param("net_chips", 1_000, 10**7, marks=pytest.mark.slow),
        pytest.param("win_rate", 1_000, 10**7, marks=pytest.mark.slow),
    ],
)
def test_the_interval_covers_under_stopping(command, objective, trials, reference):
    """The precision is the width expected at the first look, so that luck decides each end."""

    def widest(**options):
        own = {"vary": "stake=5"} if command == "sweep" else {}
        result = getattr(analyzer, command)(objective=objective, threads=1, **own, **options)
        return result.to_dict()["points" if own else "players"], result.games

    known, _ = widest(games=reference, seed=2**40)
    place = max(
        range(len(known)), key=lambda n: known[n][f"{objective}_high"] - known[n][objective]
    )
    truth = known[place][objective]
    precision = (known[place][f"{objective}_high"] - truth) * math.sqrt(reference / LEAST_SAMPLE)
    runs = [widest(games=10**6, seed=seed, precision=precision) for seed in range(trials)]
    rows, games = [rows[place] for rows, _ in runs], {games for _, games in runs}
    share = (
        sum(row[f"{objective}_low"] <= truth <= row[f"{objective}_high"] for row in rows) / trials
    )
    print(f"{command}, {objective}: {share:.1%} of {trials:,} cover, after {sorted(games)} games")
    assert len(games) > 1
    assert abs(share - 0.95) <= 3 * math.sqrt(0.05 * 0.95 / trials)
