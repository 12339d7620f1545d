"""A sweep's first seat's advantage and its length of a long game, against the games themselves."""

import numpy as np
import pandas as pd
import pytest

import analyzer

GAMES = 2400


def point(strategy="threshold", rules=None, **options):
    rules = {"players": 4} | (rules or {})
    vary = {"players": [rules.pop("players")]}
    result = analyzer.sweep(strategy, vary=vary, rules=rules, games=GAMES, seed=1, **options)
    return result.points.iloc[0]


@pytest.mark.parametrize(
    ("game", "rules", "objective", "sign"),
    [
        ("chips", {"rake": 0.2}, "net_chips", 1),
        ("dice-strict", {"players": 3}, "win_rate", 1),
        ("dice-strict", {"finish": "last"}, "loss_rate", -1),
    ],
)
def test_the_advantage_is_over_the_mean_of_the_seats(game, rules, objective, sign):
    shared = {"game": game, "rules": rules, "objective": objective}
    seats = analyzer.simulate("threshold", games=GAMES, seed=1, **shared).seats[objective]
    for seating in ("balanced", "fixed"):
        found = point(seating=seating, **shared)
        assert found.first_seat_advantage == pytest.approx(sign * (seats[0] - seats.mean()))


def test_the_interval_of_the_advantage_is_that_of_the_first_seat_when_seats_add_up_to_nothing():
    seat = analyzer.simulate("threshold", games=GAMES, seed=1, seating="fixed").seats.iloc[0]
    assert point(seating="fixed").first_seat_advantage_low == pytest.approx(seat.net_chips_low)


def test_skill_does_not_pass_for_the_advantage_of_a_fixed_seat():
    assert pd.isna(point("liar", seating="fixed").first_seat_advantage)
    assert pd.notna(point("liar").first_seat_advantage)


@pytest.mark.parametrize("game", ["chips", "cheat"])
def test_nine_games_in_ten_end_within_the_length(game, tmp_path):
    shared = {"game": game, "rules": {"max_turns": 2000} if game == "cheat" else {}}
    analyzer.simulate("threshold", games=GAMES, seed=1, per_game=tmp_path / "games.csv", **shared)
    turns = pd.read_csv(tmp_path / "games.csv").turns
    exact = np.quantile(turns, 0.9, method="inverted_cdf")
    assert exact <= point(**shared).turns_p90 <= (exact if exact < 256 else 1.01 * exact)


def test_an_unfinished_game_has_no_length():
    result = analyzer.sweep(game="cheat", vary="max_turns=50,60", games=240, plot="turns_p90")
    assert result.points.turns_p90.isna().all()
    assert "No point has a value for the length" in str(result)


def test_the_figures_do_not_depend_on_how_the_games_are_cut():
    found = [
        analyzer.sweep(vary="players=4", games=70_000, seed=1, threads=threads).points
        for threads in (1, 3)
    ]
    assert found[0].equals(found[1])
