"""Partners at the table of `simulate` and `replay`."""

import numpy as np
import pandas as pd
import pytest

import analyzer

NAMES = ["a=liar", "b=honest", "c=skeptic", "d=cautious", "e=trusting", "f=liar"]


@pytest.mark.parametrize(
    ("players", "teams"),
    [(3, ["c,a"]), (4, ["d,b"]), (4, ["a,c", "d,b"]), (5, ["e,a,c"]), (6, ["f,b", "a,d"])],
)
def test_partners_sit_side_by_side_and_each_has_every_seat(players, teams, tmp_path):
    options = {"rules": {"players": players}, "team": teams, "seed": 1}
    result = analyzer.simulate(NAMES[:players], games=6_000, per_game=tmp_path / "g.csv", **options)
    games = pd.read_csv(tmp_path / "g.csv")
    seats = games.filter(like="seat_").to_numpy().argsort(axis=1)
    assert all(np.ptp(np.bincount(column)) == 0 for column in seats.T)
    for team, row in zip(teams, result.teams.itertuples(), strict=True):
        assert row.players == ["abcdef".index(name) for name in team.split(",")]
        assert (np.diff(seats[:, row.players]) % players == 1).all()
        joint = games[[f"net_{player}" for player in row.players]].sum(axis=1)
        assert row.net_chips == pytest.approx(joint.mean())
        assert row.win_rate == pytest.approx(games.winner.isin(row.players).mean())
        # At a table of four, the two who are not in the one team can sit in either order.
        group = 8 if players == 4 and len(teams) == 1 else players
        error = joint.groupby(games.index // group).mean().sem()
        assert (row.net_chips_high - row.net_chips) / 1.96 == pytest.approx(error, rel=0.002)

    assert analyzer.simulate(NAMES[:players], games=6_000, **options).teams.equals(result.teams)
    again = analyzer.replay(NAMES[:players], index=77, **options)
    assert again.seats == list(games.filter(like="seat_").iloc[77])


@pytest.mark.parametrize(
    ("team", "players"),
    [
        ("honest,honest", [2, 3]),
        (["Honest #2", "x"], [3, 0]),
        ("liar:stake=9,caution=1, x", [1, 0]),
        ([["x", "honest"]], [0, 2]),
    ],
)
def test_players_are_named_as_a_result_names_them(team, players):
    result = analyzer.simulate(["x=liar", "liar:stake=9,caution=1", "honest"], team=team, games=8)
    assert result.teams.players[0] == players
    assert analyzer.simulate(**result.request).teams.equals(result.teams)


@pytest.mark.parametrize(
    ("team", "message"),
    [
        ("a,z", "'z', who is not at the table"),
        ("a", "two players"),
        ("a,a", "twice"),
        ("a,b,c,d", "leave"),
    ],
)
def test_a_bad_team(bluff, team, message):
    done = bluff("simulate", *NAMES[:4], "--team", team)
    assert done.status == 2 and message in done.err


@analyzer.strategy("cheat", base="threshold")
def cheat(view, own, move):
    """The first partner sheds all that it may, and the second lays over it at once."""
    first = view.is_partner((view.seat + 1) % view.players)
    if view.asked_to_challenge:
        move.challenge = not first and not view.is_partner(view.claimant)
        return
    covers = not view.leads and view.is_partner(view.claimant)
    count = min(view.limit, view.size) if first else int(covers or view.leads)
    true = min(view.hand[move.value], count)
    view.lay(move, true, count - true)
    move.stake = view.least_stake


def test_a_plugin_knows_its_partner_and_the_two_win_every_game():
    players = {"a": cheat, "b": cheat, "c": "trusting:challenge_threshold=0,bluff_rate=0"}
    result = analyzer.simulate(players, team="a,b", games=800, seed=1)
    assert (
        result.players.win_rate[0]
        > 0.99
        > 0.5
        > analyzer.simulate(players, games=800, seed=1).players.win_rate[0]
    )
    assert "The team of a and b nets" in repr(result)


@analyzer.strategy("clumsy")
def clumsy(view, own, move):
    if not view.asked_to_challenge and view.seat == 3 and view.is_partner(0):
        move.items[0] = 99


def test_the_game_in_which_a_partner_went_wrong_can_be_replayed():
    with pytest.raises(analyzer.RunError, match=r"team=\['seat3,seat0'\]") as failed:
        analyzer.simulate([clumsy, clumsy, "liar"], team="clumsy,clumsy", games=80, seed=1)
    call = str(failed.value).partition("To see that game: ")[2].partition(", with")[0]
    with pytest.raises(analyzer.RunError, match="seat3"):
        eval(call.replace("(", "(plugins=[clumsy], ", 1))
