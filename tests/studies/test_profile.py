"""`profile`, on the sample record, whose players are known."""

import html
import json

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer.strategies.families.policy.weights import load_weights
from scripts import sample_record
from scripts.sample_record import ACCOUNTS, PAIR

RECORD = pd.read_csv(sample_record.PATH, dtype=str)
NUMBERS = RECORD.game.astype(int)
AWKWARD = ("<b>x</b>", "=1+1", "../../x", "{target}", "\x1b[31m", "$\\x$", "CON", "Åsa 詐欺師")
NAMES = dict(zip([*PAIR, *sorted(set(ACCOUNTS) - set(PAIR))], AWKWARD, strict=False))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("profile") / "out"


@pytest.fixture(scope="module")
def result(folder):
    """With names that are markup, formulas and paths, and the planted pair among them."""
    record = RECORD.assign(player=RECORD.player.replace(NAMES))
    return analyzer.profile(record, player=["../../x", "CON"], out=folder, threads=3)


def first_games(count):
    return RECORD[count >= NUMBERS].copy()


def by_name(result):
    return result.players.replace({"name": {new: old for old, new in NAMES.items()}}).set_index(
        "name"
    )


def test_it_finds_the_kinds_of_player_and_the_planted_pair(result):
    players = by_name(result)
    kinds = pd.crosstab(players.group, players.index.map(ACCOUNTS))
    assert kinds.shape == (4, 4) and (kinds.max() == 6).all()
    assert result.groups.weight.sum() == pytest.approx(1) and result.groups.name.is_unique
    [pair] = result.pairs.query("flagged").itertuples()
    assert {pair.a, pair.b} == {NAMES[name] for name in PAIR} and pair.games == 60
    assert pair.kind == "challenges_withheld" and " challenged 0 of " in pair.evidence
    assert result.pairs.p_value.is_monotonic_increasing


def test_the_figures_of_an_account_are_those_of_its_rows(result):
    players, seats = by_name(result), analyzer.read_record(RECORD).players.groupby("player")
    sums, plays = seats.sum(numeric_only=True).astype(float), RECORD.query("move == 'play'")
    for name, wanted in {
        "games": seats.size(),
        "net_chips": sums.net_chips / seats.size(),
        "win_rate": sums.won / seats.size(),
        "lie_share": sums.lies / sums.plays,
        "got_through": 1 - sums.lies_caught / sums.lies,
        "called_right": sums.caught / sums.challenges,
        "mean_stake": plays.stake.astype(int).groupby(plays.player).mean(),
    }.items():
        assert players[name][wanted.index].to_numpy() == pytest.approx(wanted.to_numpy()), name


def test_costs_and_chances_to_challenge_are_those_of_a_review():
    record = first_games(12)
    players = analyzer.profile(record).players.set_index("name")
    review = analyzer.review(record)
    costs = review.moves.groupby("player").cost.sum() / players.games
    assert players.cost[costs.index].to_numpy() == pytest.approx(costs.to_numpy(), abs=0.01)
    asked = review.moves.dropna(subset="lie_chance")
    shares = (asked.move == "challenge").groupby(asked.player).mean()
    assert players.challenge_share[shares.index].to_numpy() == pytest.approx(shares.to_numpy())


def test_only_accounts_with_enough_games_are_ranked(result):
    players = by_name(result)
    assert ACCOUNTS[players["rank"].idxmin()] == "expert"
    few = analyzer.profile(first_games(12))
    assert few.players["rank"].isna().all() and "cost least" not in repr(few)
    assert few.fit.empty and "too few whole games" in repr(few) and "rough likeness" in repr(few)


@pytest.mark.xfail(reason="The judge charges expert a little, as docs/review.md says.", strict=True)
def test_the_moves_of_experts_cost_nothing(result):
    experts = result.groups.set_index("name").loc[by_name(result).group["player01"]]
    assert abs(experts.cost) < 2 * (experts.cost_high - experts.cost)


def test_the_field_can_be_named_and_plays_as_the_held_out_games(result, folder):
    played = analyzer.simulate([folder / "field.csv"], games=2_400, seed=1).summary
    for row in result.fit.itertuples():
        error = np.hypot(row.record_high - row.record, row.fitted_high - row.fitted) / 1.96
        assert abs(row.fitted - row.record) < 4 * error, row.figure
        errors = row.drawn_high - row.drawn, played[f"{row.figure}_high"] - played[row.figure]
        assert abs(row.drawn - played[row.figure]) < 4 * np.hypot(*errors) / 1.96
    assert result.held_out == 120 and len(result.fit) == 6


def test_names_stay_text_and_never_become_paths(result, folder):
    policies = [f"group_{n}.npz" for n in range(1, 5)] + ["player_1.npz", "player_2.npz"]
    assert sorted(path.name for path in folder.parent.rglob("*.npz")) == policies
    assert by_name(result).strategy.dropna().count() == 2
    assert load_weights(folder / "player_1.npz", "it").about.game == "chips"
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "<b>x</b>" not in page and html.escape("<b>x</b>") in page
    assert "\x1b" not in page + repr(result)
    for file, column in (("players", "name"), ("pairs", "evidence")):
        assert not pd.read_csv(folder / f"{file}.csv")[column].str.startswith("=").any()


def test_a_saved_profile_opens_with_its_strategies(result, folder, tmp_path, no_plots):
    loaded = analyzer.load(folder)
    assert repr(loaded) == repr(result)
    loaded.save(tmp_path)
    assert (tmp_path / "group_2.npz").read_bytes() == (folder / "group_2.npz").read_bytes()


def test_threads_and_the_order_of_the_rows_of_other_games_change_nothing():
    record = first_games(110)
    interleaved = record.iloc[np.argsort(record.groupby("game").cumcount(), kind="stable")]
    one, other = analyzer.profile(record, threads=1), analyzer.profile(interleaved, threads=3)
    assert one.clones == other.clones and one.fit.equals(other.fit) and len(one.fit)
    assert one.pairs.equals(other.pairs) and one.players.equals(other.players)


def test_lies_that_were_turned_up_are_not_taken_for_a_sample():
    record = first_games(60)
    whole = by_name(analyzer.profile(record))
    # This log has the cards of a play only if the next row challenges it, and one player's all.
    is_kept = (record.move.shift(-1) == "challenge") & (record.move == "play")
    is_kept |= (record.player == "player01") | (record.move == "challenge")
    record.loc[~is_kept, "items"] = None
    result = analyzer.profile(record)
    players, others = by_name(result), whole.index.drop("player01")
    for known in ("net_chips", "challenge_share", "called_right", "mean_stake"):
        assert players[known].equals(whole[known])
    assert (
        players.loc[others, ["lies", "lie_share", "got_through", "cost", "group"]]
        .isna()
        .all(axis=None)
    )
    assert players.cost["player01"] == whole.cost["player01"]
    assert result.field.empty and "not a fair sample" in " ".join(repr(result).split())
    with pytest.raises(analyzer.InputError, match="does not show all the cards that 'player02'"):
        analyzer.profile(record, player="PLAYER02")


def test_a_record_with_no_hands_tells_results_alone(tmp_path):
    record = first_games(10)
    record.loc[record.move != "challenge", "items"] = None
    result = analyzer.profile(record, out=tmp_path)
    assert result.groups.empty and result.players.net_chips.notna().all()
    assert "hides the cards" in repr(result) and not (tmp_path / "field.csv").exists()


def test_bad_and_stopped_games_are_told_of(bluff, tmp_path):
    record = first_games(20).iloc[:-5]
    record.loc[record.query("game == '3' and move == 'play'").index[0], "stake"] = "1"
    record.to_csv(tmp_path / "moves.csv", index=False)
    done = bluff("profile", tmp_path / "moves.csv", "--format", "json")
    assert (done.json["games"], done.json["stopped"], len(done.json["left_out"])) == (19, 1, 1)
    assert "Left out: 1 game" in " ".join(bluff("profile", tmp_path / "moves.csv").out.split())


def test_a_stopped_run_says_so(monkeypatch):
    def stop(runner):
        runner.stopped = True
        return True

    monkeypatch.setattr("analyzer.runner.runner.Runner.should_stop", stop)
    with pytest.raises(KeyboardInterrupt) as stopped:
        analyzer.profile(first_games(5))
    assert "was stopped" in repr(stopped.value.result) and json.dumps(
        stopped.value.result.to_dict()
    )


@pytest.mark.slow
def test_the_script_makes_the_sample_record(tmp_path, monkeypatch):
    monkeypatch.setattr(sample_record, "PATH", tmp_path / "server.csv.gz")
    sample_record.main()
    assert pd.read_csv(sample_record.PATH, dtype=str).equals(RECORD)
