"""Partners at the table of `simulate` and `replay`."""

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer.runner.jobs import AllMetrics
from tests.inner import read_request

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
    ("players", "teams", "partners", "gaps"),
    [
        (4, ["a,b"], "apart", [2]),
        (4, ["a,b"], "anywhere", [1, 2, 3]),
        (6, ["a,b"], "apart", [2, 3, 4]),
        (6, ["a,b,c", "d,e,f"], "apart", [2, 4]),
        (5, ["a,b"], "anywhere", [1, 2, 3, 4]),
    ],
)
def test_partners_sit_in_each_way_that_is_allowed_equally_often(
    players, teams, partners, gaps, tmp_path
):
    options = {"rules": {"players": players}, "team": teams, "partners": partners, "seed": 1}
    result = analyzer.simulate(NAMES[:players], games=6_000, per_game=tmp_path / "g.csv", **options)
    orders = pd.read_csv(tmp_path / "g.csv").filter(like="seat_").to_numpy()
    seats = orders.argsort(axis=1)
    assert all(np.ptp(np.bincount(column)) == 0 for column in seats.T)
    found, counts = np.unique((seats[:, 1] - seats[:, 0]) % players, return_counts=True)
    share, groups = 1 / len(gaps), len(seats) / players
    assert list(found) == gaps
    assert counts / len(seats) == pytest.approx(
        share, abs=4 * (share * (1 - share) / groups) ** 0.5
    )
    assert analyzer.replay(NAMES[:players], index=77, **options).seats == list(orders[77])
    assert f", seated {partners}, nets" in repr(result) and result.request["partners"] == partners


@pytest.mark.parametrize(("partners", "gaps"), [("apart", [2, 3]), ("anywhere", [1, 2, 3, 4])])
def test_a_pair_is_trained_in_every_seating_that_is_allowed(partners, gaps):
    setup = read_request("train", {"team": 2, "partners": partners, "rules": "players=5"}).setup
    seats = setup.field_table(*[setup.catalog.read_field("liar")] * 2).orders.argsort(axis=1)
    assert sorted(zip(seats[:, 0], (seats[:, 1] - seats[:, 0]) % 5, strict=True)) == [
        (seat, gap) for seat in range(5) for gap in gaps
    ]


def test_totals_are_kept_apart_by_where_partners_sat():
    options = {"strategies": NAMES[:4], "team": "a,b", "seed": 1}
    places = ("together", "apart", "anywhere")
    tables = (read_request("simulate", options | {"partners": one}).table for one in places)
    assert len({AllMetrics(table, 24).fingerprint() for table in tables}) == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate --partners apart", "Give --team too"),
        ("simulate a=liar b=liar --team a,b --partners apart --seating fixed", "Give only one"),
        ("simulate a=liar b=liar --team a,b --partners across", "together, apart, anywhere"),
        ("train --team 2 --partners apart --rule players=3", "takes 4 players"),
        ("train --team 2 --partners apart --also players=3", "takes 4 players"),
        ("exploit liar --partners anywhere", "Give --team too"),
        ("audit --partners apart --vary players=3,4", "takes 4 players"),
    ],
)
def test_partners_who_cannot_sit_so(bluff, words, message):
    done = bluff(*words.split())
    assert done.status == 2 and message in done.err


def test_a_policy_that_was_trained_in_a_team_says_when_it_sits_otherwise(tmp_path, no_plots):
    trained = analyzer.train(team=2, partners="apart", budget=2e4, seed=1, out=tmp_path)
    assert "the colluding pair, seated apart, nets" in repr(trained)
    pair = [f"{name}={tmp_path / 'policy.npz'}" for name in "ab"]

    def notes(*others, **options):
        return " ".join(analyzer.simulate([*pair, *others], games=24, **options).notes)

    assert notes("liar", team="a,b", partners="apart") == ""
    assert "trained with partners apart, and here they sit together" in notes("liar", team="a,b")
    assert "without a partner" in notes("liar")
    assert "without a partner" in notes(team="a,b", partners="apart")
    assert "without a partner" in analyzer.compare(pair[0], "liar", games=8).notes[0]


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


@pytest.mark.parametrize("team", ["a,c", "b,a", "d,a", ["a,c", "b,d"]])
def test_fixed_seats_stay_as_listed(team):
    # A policy that never had a partner ignores one, in whichever seat.
    players = ["a=expert", "b=honest", "c=expert", "d=liar"]
    options = {"seating": "fixed", "seed": 1}
    alone = analyzer.simulate(players, games=200, **options)
    assert analyzer.simulate(players, team=team, games=200, **options).players.equals(alone.players)
    assert analyzer.replay(players, team=team, index=7, **options).seats == [0, 1, 2, 3]


@analyzer.strategy("across")
def across(view, own, move):
    if view.seat == 2 and view.is_partner(0) and not view.is_partner(1):
        raise ValueError("across the table")


def test_partners_who_sit_apart_know_each_other_and_are_replayed_so():
    with pytest.raises(analyzer.RunError, match=r"team=\['seat0,seat2'\]") as failed:
        players = {"a": "liar", "x": "honest", "b": across, "y": "honest"}
        analyzer.simulate(players, team="a,b", seating="fixed", games=8, seed=1)
    call = str(failed.value).partition("To see that game: ")[2].partition(", with")[0]
    with pytest.raises(analyzer.RunError, match=r"seat2 raised ValueError: across the table"):
        eval(call.replace("(", "(plugins=[across], ", 1))


@pytest.mark.parametrize(
    ("seating", "team", "saved", "same_games"),
    [
        ("fixed", "a,b", "6804641e62ffb3b4", True),
        ("fixed", "d,a", "8dc913a2ee6a50f7", True),
        ("balanced", "a,c", "d6e4cd8f3d61beea", True),
        ("fixed", "a,c", "12497ad95e199fb2", False),
        ("fixed", "b,a", "f0ed5a6d9f51088e", False),
    ],
)
def test_saved_totals_are_found_only_if_their_players_sat_the_same(
    seating, team, saved, same_games
):
    options = {"strategies": NAMES[:4], "team": team, "seating": seating, "seed": 1}
    job = AllMetrics(read_request("simulate", options).table, 24)
    assert (job.fingerprint() == saved) == same_games
