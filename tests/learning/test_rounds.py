"""Hardening a policy in rounds of attack and defence."""

import numpy as np
import pytest

import analyzer
from analyzer.engine.play import Stop
from analyzer.learning import rounds
from analyzer.learning.learner import initial_weights
from analyzer.strategies.families.policy.weights import About, load_weights
from analyzer.studies.search.training import Choices, league_training
from analyzer.version import LEARNER
from tests.inner import read_request, stopped

pytestmark = pytest.mark.usefixtures("no_plots")
OPTIONS = {"game": "dice-strict", "start": "expert", "rounds": 2, "budget": 40_000, "seed": 1}


def begun(attackers):
    """A training that has let in the attack of its first round, untrained."""
    setup = read_request("simulate", {"game": "dice-strict", "seed": 1}).setup
    start, *given = (initial_weights(About("dice-strict"), seed) for seed in range(1 + attackers))
    training = league_training(setup, start, 40_000, Choices(rounds=2), given)
    training.weigh(np.arange(attackers) % 7)
    training.admit(training.next_attack())
    return training


def pooled(training):
    """The games that an update gives to the pool, and the share of each member that has any."""
    for table, games in training.next_stage(1).rotation[0]:
        mix = table.players[0]
        if any(mix.strategies[0] is one for one in training.pool):
            places = {id(one): place for place, one in enumerate(training.pool)}
            return games, dict(
                zip((places[id(s)] for s in mix.strategies), mix.shares, strict=True)
            )
    return 0, {}


def weights_in(result, folder):
    result.save(folder)
    return load_weights(folder / "policy.npz", "policy")


def test_the_games_go_to_the_attackers_that_still_gain():
    training = begun(2)
    training.weigh([0.4, 0.1, 0.3])
    assert pooled(training) == (120, pytest.approx({0: 8 / 9, 2: 1 / 9}))
    training.weigh([0.05, -0.5, -0.5])
    assert pooled(training) == (60, {0: 1})
    # To go on beating them would only open it to others.
    training.weigh([-0.2, -0.5, -0.16])
    assert pooled(training) == (0, {})


def test_a_full_pool_loses_its_weakest():
    training = begun(25)
    given = [initial_weights(About("dice-strict"), seed).values for seed in range(1, 26)]
    kept = [any(np.allclose(one.data.values, old) for one in training.pool) for old in given]
    assert len(training.pool) == 24 and [n for n, is_kept in enumerate(kept) if not is_kept] == [
        0,
        7,
    ]


def test_the_reference_trails_the_policy_and_every_second_attack_goes_on_from_the_best():
    training = begun(2)
    for _ in range(rounds.STAGES_A_ROUND):
        training.weigh([0.0, 0.3, 0.1])
        stage, before = training.next_stage(1), training.learner.reference
        training.finish(stage, stage.play(stage.first, stage.games, Stop()))
        after = training.learner
        assert not np.array_equal(after.reference, before)
        assert np.allclose(after.reference, 0.95 * before + 0.05 * after.adam.weights, atol=1e-6)
    attacker = training.next_attack().learner
    assert np.array_equal(attacker.adam.weights, training.pool[1].data.values)
    assert (attacker.about.moves, training.learner.about.moves) == ("wide", "usual")


def test_it_gives_the_same_policy_when_stopped_and_on_any_threads(tmp_path):
    whole = analyzer.train(**OPTIONS, threads=1)
    assert whole.request["rounds"] == 2 and 0.9 * 40_000 < whole.games <= 40_000
    assert len(whole.diagnostics) == 2 * rounds.STAGES_A_ROUND
    options = OPTIONS | {"out": tmp_path / "run", "resume": True}
    partial = stopped("train", options, after=24_000)
    # What a stop leaves is the policy, although an attacker was in training.
    assert weights_in(partial, tmp_path / "stopped").about.moves == "usual"
    assert analyzer.train(**options, threads=2).policy == whole.policy


def test_the_least_budget_serves_for_the_largest_table_and_a_full_pool(tmp_path):
    (tmp_path / "one.npz").write_bytes(initial_weights(About("dice-strict"), 1).as_file())
    options = {"rules": {"players": 8, "max_turns": 20}, "attackers": [tmp_path / "one.npz"] * 24}
    result = analyzer.train(**OPTIONS | options | {"rounds": 1, "budget": 20_000})
    assert result.training_games > 15_000


@pytest.mark.filterwarnings("ignore:The run has left the path")
@pytest.mark.parametrize("after", [5_000, 24_000])
def test_a_later_learner_goes_on_from_the_policy_and_not_an_attacker(after, tmp_path, monkeypatch):
    options = OPTIONS | {"out": tmp_path / "run", "resume": True}
    partial = stopped("train", options, after)
    for module in ("migrations.learners", "saved_job"):
        monkeypatch.setattr(f"analyzer.storage.{module}.LEARNER", LEARNER + 1)
    result = analyzer.train(**options)
    if after == 5_000:
        assert partial.training_games == 0 and result.policy == analyzer.train(**OPTIONS).policy
    else:
        # Too little of the budget is left to train on.
        assert np.array_equal(
            weights_in(result, tmp_path / "ended").values,
            weights_in(partial, tmp_path / "stopped").values,
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--rounds 2", "Name one with --start"),
        ("--rounds 2 --start expert --field liar", "is for a league"),
        ("--rounds 2 --start expert --team 2", "is for a league"),
        ("--rounds 0 --start expert", "rounds must be"),
        ("--rounds 101 --start expert", "rounds must be"),
        ("--rounds 3 --start expert --budget 50000", "at least 60,000; the default is 4,500,000"),
    ],
)
def test_bad_rounds_are_refused(arguments, message, bluff):
    done = bluff("train", *arguments.split())
    assert done.status == 2 and message in done.err


def test_the_attackers_have_the_policy_s_optimizer_and_none_of_its_other_settings():
    setup = read_request("simulate", {"game": "dice-strict", "seed": 1}).setup
    choices = Choices(rounds=2, hyperparameters={"optimizer": "soap", "learning_rate": 0.09})
    training = league_training(setup, initial_weights(About("dice-strict"), 1), 40_000, choices)
    training.admit(attack := training.next_attack())
    training.weigh([0.1])
    schedules = [one.schedule for one in (*training.next_stage(1).learners, attack.learner)]
    assert [one.optimizer for one in schedules] == ["soap"] * 3
    assert [one.learning_rate == 0.09 for one in schedules] == [True, False, False]
