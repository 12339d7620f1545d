"""`train`, as its users meet it."""

import hashlib
import pickle

import pytest

import analyzer
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from analyzer.strategies.families.policy.features import inputs_of
from analyzer.strategies.families.policy.weights import load_weights
from tests.inner import stopped
from tests.samples import differences

SMALL = {"budget": 20_000, "seed": 1}
LEAGUE = {"game": "dice-strict", **SMALL}


@pytest.fixture(scope="module")
def reply(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reply")
    return analyzer.train(field="threshold", budget=60_000, seed=1, out=folder), folder


def test_it_learns_to_beat_a_field_better_than_its_family_can(reply):
    result, _ = reply
    # The best reply that `optimize` knows of nets +197.
    assert result.best.net_chips_low > 200
    assert result.progress.net_chips_high.iloc[0] < result.progress.net_chips_low.iloc[-1] - 50
    assert result.training_games < result.games <= 60_000


def test_the_saved_policy_plays_as_was_reported_and_is_recorded_by_its_hash(reply):
    result, folder = reply
    file = folder / result.policy["file"]
    assert hashlib.sha256(file.read_bytes()).hexdigest() == result.policy["sha256"]
    table = analyzer.simulate([file, "threshold"], games=4_800, seed=2)
    found, told = table.players.iloc[0], result.best
    errors = [(row.net_chips_high - row.net_chips) / 1.96 for row in (found, told)]
    assert abs(found.net_chips - told.net_chips) < 4 * sum(e * e for e in errors) ** 0.5
    assert table.files == [{"file": str(file), "sha256": result.policy["sha256"]}]


def test_the_policy_goes_wherever_its_result_does(reply, tmp_path, no_plots):
    result, folder = reply
    for number, copy in enumerate([analyzer.load(folder), pickle.loads(pickle.dumps(result))]):
        copy.save(tmp_path / str(number))
        saved = tmp_path / str(number) / "policy.npz"
        assert saved.read_bytes() == (folder / "policy.npz").read_bytes()
    saved.write_bytes(b"something else")
    with pytest.warns(UserWarning, match=r"policy\.npz was missing or changed"):
        analyzer.load(saved.parent).save(tmp_path / "third")
    assert not (tmp_path / "third" / "policy.npz").exists()


@pytest.mark.parametrize(
    "options", [{"field": "liar", **SMALL}, LEAGUE, LEAGUE | {"hyperparameters": "optimizer=soap"}]
)
def test_threads_and_stops_change_nothing(options, tmp_path, no_plots):
    whole = analyzer.train(**options, threads=1).to_dict()
    assert not list(differences(whole, analyzer.train(**options, threads=3).to_dict()))
    part = stopped("train", options | {"out": tmp_path}, after=9_000)
    assert 0 < part.training_games < whole["training_games"] and part.plot()
    resumed = analyzer.train(**options, out=tmp_path, resume=True, threads=2)
    assert not list(differences(whole, resumed.to_dict()))
    assert analyzer.train(**options | {"seed": 2}).policy != whole["policy"]


def test_it_finds_the_leader_s_sure_win_in_the_published_dice_game():
    result = analyzer.train(game="dice", budget=100_000, seed=1)
    assert result.seats.win_rate_low[0] > 0.97
    assert "flatter" in repr(result)


def test_it_goes_on_from_a_policy_and_records_the_rules(reply, tmp_path, no_plots):
    start = reply[1] / "policy.npz"
    result = analyzer.train(
        field="threshold", start=start, rules="players=3", out=tmp_path, **SMALL
    )
    anew = analyzer.train(field="threshold", rules="players=3", **SMALL)
    assert result.progress.net_chips_low[0] > anew.progress.net_chips_high[0]
    assert not result.notes and result.files[0]["file"] == str(start)
    [note] = analyzer.simulate([tmp_path / "policy.npz", "liar"], games=24).notes
    assert "trained for chips with players=3" in note and "as its start" in note


def test_it_widens_a_policy_of_format_1_and_learns_only_the_rules_that_vary(tmp_path, no_plots):
    start = FIRST_EXPERTS / "cards.npz"
    options = {"field": "liar", "start": start, "width": 128, "budget": 40_000, "seed": 1}
    result = analyzer.train(**options, also={"players": 2}, out=tmp_path)
    assert result.request["also"] == ["players=2"] and "2 sets of rules" in result.notes[-1]
    # The curve is of the table of four alone, where a player can win three buy-ins and not one.
    assert result.progress.net_chips_low.iloc[-1] > 150

    weights = load_weights(tmp_path / "policy.npz", "policy")
    layers = weights.shape.layers(weights.values)
    assert (weights.about.width, weights.about.ties) == (128, "random")
    assert layers.output[:, 64:].any()
    names = ("value", "rule_players", "rule_max_play")
    learned = [layers.first[inputs_of(weights.game, [name])].any() for name in names]
    assert learned == [True, True, False]
    for players, notes in ((2, 0), (3, 1)):
        table = analyzer.simulate(tmp_path / "policy.npz", rules={"players": players}, games=6)
        assert len(table.notes) == notes
    with pytest.raises(analyzer.InputError, match="cannot be made narrower"):
        analyzer.train(start=tmp_path / "policy.npz", width=64)


def test_across_rules_it_knows_which_it_was_trained_for(tmp_path, no_plots):
    across = {"players": "3:5", "pass_price": [0, 4]}
    result = analyzer.train(field="liar", across=across, budget=60_000, seed=1, out=tmp_path)
    assert "many sets of rules" in result.notes[-1]
    file = tmp_path / "policy.npz"
    weights = load_weights(file, "policy")
    first = weights.shape.layers(weights.values).first
    names = ("rule_players", "rule_pass_price", "rule_max_play")
    assert [first[inputs_of(weights.game, [name])].any() for name in names] == [True, True, False]

    within = analyzer.simulate(file, rules="players=5,pass_price=2", games=120)
    assert within.notes == [] and "untrained" not in within.to_dict()
    beyond = analyzer.simulate(file, rules="players=6,pass_price=2", games=720)
    assert beyond.untrained == [str(file)] and "but not for players=6. There" in beyond.notes[0]
    headline = " ".join(repr(beyond).split("\n\n")[0].split())
    assert headline.endswith("was not trained for these rules, so this may not show adapted play.")


def test_a_penalty_holds_it_near_its_last_stage_and_a_bonus_keeps_its_moves_mixed(reply):
    def diagnostics(**given):
        result = analyzer.train(field="threshold", hyperparameters=given, **SMALL)
        assert result.request["hyperparameters"] == (given or None)
        return result.diagnostics

    usual, held = diagnostics(), diagnostics(kl_penalty=1.0)
    mixed = diagnostics(first_entropy_bonus=0.5, last_entropy_bonus=0.5)
    assert 0 < held.kl.sum() < usual.kl.sum() / 2
    assert 0 < usual.entropy.iloc[-1] < mixed.entropy.iloc[-1] / 2
    assert 0 < usual.explained_variance.iloc[-1] < 1
    assert "diagnostics" in reply[0].plot() and (reply[1] / "diagnostics.csv").exists()


def test_a_pair_learns_to_win_together():
    result = analyzer.train(field="trusting", team=2, budget=40_000, seed=1)
    assert result.best.win_rate_low > 0.9
    assert result.best.net_chips == pytest.approx(result.players.net_chips[:2].sum())
    assert "The second partner" in " ".join(repr(result).split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--budget 100", "at least 20,000"),
        ("--start liar", "--start takes expert"),
        ("--start club", "no parameters"),
        ("--start nowhere.npz", "Cannot read the policy nowhere.npz"),
        ("--width 100", "one of 64, 128, 192, 256"),
        ("--also ranks=round", "ranks is a rule option of cheat"),
        ("--also min_stake=50", "At min_stake=50: min_stake (50) is above max_stake"),
        ("--also players=3 --budget 30000", "at least 40,000"),
        ("--also players=2 --team 2", "no opponent"),
        ("--across players=2:9", "players"),
        ("--across min_stake=5,50", "At min_stake=50: min_stake (50) is above max_stake"),
        ("--across players=3 --across players=5", "players is given twice"),
        ("--across players=3:5 --budget 30000", "at least 40,000"),
        ("--hyperparameter rate=0.1", "learning_rate"),
        ("--hyperparameter learning_rate=2", "learning_rate"),
        ("--hyperparameter optimizer=sgd", "one of adam, soap"),
        ("--team 3", "team"),
        ("--team 2 --rule players=2", "no opponent"),
        ("--team 2 --opponent liar", "2 other seats"),
        ("--seating fixed", "needs --field"),
        ("--field liar --opponent liar", "Give only one"),
    ],
)
def test_bad_input(bluff, arguments, message):
    done = bluff("train", *arguments.split())
    assert done.status == 2 and message in done.err
