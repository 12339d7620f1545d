"""What a league does beyond any other training."""

import pytest

import analyzer
from analyzer.learning.learner import initial_weights
from analyzer.strategies.families.policy.weights import About, load_weights
from analyzer.studies.search.training import league_training, reply_training, weights_of
from tests.inner import read_request
from tests.strategies.proven_lies import share_challenged


def saved(path, game="chips", seed=1, **about):
    path.write_bytes(initial_weights(About(game, **about), seed).as_file())
    return path


@pytest.mark.parametrize("game", ["chips", "cheat"])
def test_a_policy_that_had_to_challenge_proven_lies_still_does(game, tmp_path):
    bound = saved(tmp_path / "bound.npz", game, challenges_proven=True)
    share, lies = share_challenged(f"{bound}:challenge_bias=-3", game, 30)
    assert share == 1 and lies > 10
    free = saved(tmp_path / "free.npz", game)
    assert share_challenged(f"{free}:challenge_bias=-3", game, 10)[0] < 0.5


@pytest.mark.parametrize(("game", "bound"), [("chips", True), ("cheat", True), ("dice", False)])
def test_only_the_league_s_own_policy_is_bound_to_challenge(game, bound):
    setup = read_request("simulate", {"game": game, "seed": 1}).setup
    start = initial_weights(About(game, challenges_proven=bound), 1)
    own, *attackers = league_training(setup, start, 20_000).next_stage(1).learners
    assert own.about.challenges_proven == bound
    assert [one.about.challenges_proven for one in attackers] == [False, False]
    reply = reply_training(setup, setup.catalog.read_field("liar"), start, 20_000)
    assert not reply.learner.about.challenges_proven


def test_given_attackers_are_in_the_pool_and_the_first_goes_on_learning():
    setup = read_request("simulate", {"seed": 1}).setup
    start, *given = (initial_weights(About("chips"), seed) for seed in (1, 2, 3))
    stage = league_training(setup, start, 20_000, attackers=given).next_stage(1)
    assert (stage.learners[1].adam.weights == given[0].values).all()
    seated = (weights_of(one, setup) for table, _ in stage.rotation[0] for one in table.strategies)
    frozen = {one.values.tobytes() for one in seated if one and not one.learns}
    assert frozen == {one.values.tobytes() for one in given}


def test_a_result_records_its_attackers(tmp_path, no_plots):
    attacker = saved(tmp_path / "attacker.npz", "dice-strict")
    options = {"game": "dice-strict", "budget": 20_000, "seed": 1}
    result = analyzer.train(attackers=attacker, out=tmp_path / "run", **options)
    assert [row["file"] for row in result.files] == [str(attacker)]
    assert result.request["attackers"] == [str(attacker)]
    assert result.policy != analyzer.train(**options).policy
    assert load_weights(tmp_path / "run" / "policy.npz", "policy").about.moves == "usual"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--attacker liar", "must be a policy"),
        ("--attacker club", "no parameters"),
        ("--attacker expert --field liar", "joins a league"),
        ("--attacker {wide}", "has a width of 128, and the league's policy only 64"),
        ("--attacker {wide} --game dice", "trained for chips"),
    ],
)
def test_a_bad_attacker_is_refused(arguments, message, tmp_path, bluff):
    wide = saved(tmp_path / "wide.npz", width=128)
    done = bluff("train", *arguments.format(wide=wide).split())
    assert done.status == 2 and message in done.err
