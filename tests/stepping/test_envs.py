"""The environments, by their libraries' own checks and against the engine's other paths."""

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import wrappers

import analyzer
from analyzer.envs import aec_env, gym_env, vector_env
from analyzer.games import read_game, read_rules
from analyzer.network.plain import logits, softmax
from analyzer.strategies.caller import action_table
from analyzer.strategies.families.policy.expert import expert_for

GAMES = [
    ("chips", {}),
    ("dice", {"force": True, "finish": "last", "players": 3, "max_turns": 40}),
    ("cheat", {"ranks": "adjacent", "finish": "last", "players": 3, "max_turns": 40}),
]
ENDLESS = {"finish": "last", "all_pass": "pickup", "max_turns": 3}


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("game", "rules"), GAMES)
def test_pettingzoo_s_checks(game, rules):
    api_test(aec_env(game=game, rules=rules), num_cycles=200)
    seed_test(lambda: aec_env(game=game, rules=rules), num_cycles=100)
    render_test(lambda render_mode: aec_env(game=game, rules=rules, render_mode=render_mode))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "rules"), GAMES)
def test_gymnasium_s_checks(game, rules):
    check_env(gym_env(game=game, rules=rules, field={"liar": 1, "honest": 2}))


def any_legal(masks, random):
    return (random.random(masks.shape) * masks).argmax(axis=-1)


def test_the_agents_rewards_are_the_game_s():
    env, random, rewards = aec_env(), np.random.default_rng(1), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, rewards[agent], terminated, truncated, _ = env.last()
        assert not any(env.observe(a)["action_mask"].any() for a in env.agents if a != agent)
        env.step(None if terminated else any_legal(seen["action_mask"], random))
    assert sum(rewards.values()) == 0 < max(rewards.values()) and not truncated


def test_a_game_that_reaches_max_turns_is_terminated_and_not_truncated():
    env = aec_env(game="dice", rules=ENDLESS)
    env.reset(seed=1)
    while not any(env.terminations.values()):
        env.step(env.last()[0]["action_mask"].argmax())
    assert all(env.terminations.values()) and not any(env.truncations.values())
    assert all(info["unfinished"] for info in env.infos.values())

    single = gym_env(game="dice", rules=ENDLESS)
    seen, info = single.reset(seed=1)
    ends = (False, False)
    while not any(ends):
        assert not info["unfinished"]
        seen, _, *ends, info = single.step(seen["action_mask"].argmax())
    assert ends == [True, False] and info["unfinished"]


def test_a_game_is_dealt_anew_in_the_step_after_its_end():
    env, random = RecordEpisodeStatistics(vector_env(64)), np.random.default_rng(1)
    assert env.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    seen, _ = env.reset(seed=1)
    ended, count = np.zeros(64, bool), 0
    for _ in range(60):
        seen, rewards, terminated, _, info = env.step(any_legal(seen["action_mask"], random))
        assert seen in env.observation_space and seen["action_mask"].any(axis=1).all()
        assert not (terminated[ended].any() or rewards[~terminated].any() or info["illegal"].any())
        if terminated.any():
            assert (info["episode"]["r"][terminated] == rewards[terminated]).all()
        ended, count = terminated, count + terminated.sum()
    assert count > 64


WORST = [
    ({"rules": {"buy_in": 70}}, -70),
    ({"objective": "win_rate"}, 0),
    ({"game": "dice-strict", "rules": {"finish": "last"}, "objective": "loss_rate"}, -1),
]


@pytest.mark.parametrize(("options", "worst"), WORST)
def test_an_action_that_is_masked_out_ends_the_game_with_the_worst_reward(options, worst):
    env, twin = vector_env(8, **options), vector_env(8, **options)
    (before, _), _ = env.reset(seed=1), twin.reset(seed=1)
    masks, wrong = before["action_mask"], np.arange(8) % 2 == 0
    seen, rewards, terminated, truncated, info = env.step(
        np.where(wrong, masks.argmin(axis=1), masks.argmax(axis=1))
    )
    assert (rewards[wrong] == worst).all() and terminated[wrong].all() and not truncated.any()
    assert (info["illegal"] == wrong).all()
    assert (seen["observation"] == before["observation"])[wrong].all()
    assert (seen["observation"] == twin.step(masks.argmax(axis=1))[0]["observation"])[~wrong].all()
    # The action of the step that deals anew is ignored, whatever it is.
    _, rewards, terminated, _, info = env.step(np.where(wrong, 1, seen["action_mask"].argmax(1)))
    assert not (rewards[wrong].any() or terminated[wrong].any() or info["illegal"].any())


@pytest.mark.parametrize(("options", "worst"), WORST)
def test_an_agent_s_illegal_action_pays_as_in_pettingzoo_s_classic_games(options, worst):
    def rewards_of(env):
        env.reset(seed=1)
        for choose in (np.argmax, np.argmin):
            offender = env.agent_selection
            env.step(choose(env.last()[0]["action_mask"]))
        rewards = {}
        for agent in env.agent_iter():
            _, rewards[agent], terminated, _, _ = env.last()
            assert terminated
            env.step(None)
        assert rewards[offender] == worst
        return rewards

    classic = wrappers.TerminateIllegalWrapper(aec_env(**options), worst)
    assert rewards_of(aec_env(**options)) == rewards_of(classic)


@pytest.mark.parametrize("make", [aec_env, gym_env])
def test_an_action_is_whatever_the_action_space_holds(make):
    env = make(render_mode="ansi")
    with pytest.raises(ResetNeeded):
        env.step(4)
    texts = set()
    for action in (4, np.array(4), np.uint8(4), np.array(4, np.int32)):
        env.reset(seed=1)
        for wrong in (56, -1, 4.0, "4", None, np.array([4, 4])):
            with pytest.raises(analyzer.InputError, match="one whole number from 0 to 55"):
                env.step(wrong)
        env.step(action)
        texts.add(env.render())
    assert len(texts) == 1 and "illegal" not in texts.pop()


@pytest.mark.parametrize("mode", AutoresetMode)
def test_vector_env_resets_as_gymnasium_s_own_does(mode):
    # Some of these games end before the learner's first move, and some reach max_turns.
    options = {"game": "dice", "rules": {"dice": 2, "max_turns": 5}, "field": "liar"}
    ours, random = vector_env(6, autoreset_mode=mode, **options), np.random.default_rng(1)
    theirs = SyncVectorEnv([lambda: gym_env(**options)] * 6, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode

    def reset(seed, mask):
        seen, info = ours.reset(seed=seed, options={"reset_mask": mask})
        expected, their_info = theirs.reset(seed=seed, options={"reset_mask": mask})
        assert data_equivalence(seen, expected, exact=True) and info.keys() == their_info.keys()
        assert all((info[key] == their_info[key])[mask].all() for key in info)
        assert (info["_action_mask"] == mask).all()
        return seen

    seen, ends = reset([5, 3, 8, 1, 9, 2], np.ones(6, bool)), 0
    for step in range(90):
        actions = any_legal(seen["action_mask"] + 0.55 * (step % 5 == 0), random)
        seen, _, terminated, *_ = found = ours.step(actions)
        assert data_equivalence(found, theirs.step(actions), exact=True)
        ends += terminated.sum()
        if step % 4 == 0:
            seed = (None, step, [step, None] * 3)[step % 3]
            seen = reset(seed, np.arange(6) % 3 == random.integers(3))
        if mode is AutoresetMode.DISABLED and terminated.any():
            seen = reset(None, terminated)
    assert ends > 50


def test_one_seed_starts_afresh_and_a_reset_mask_leaves_the_other_games_alone():
    env, mask = vector_env(4), np.array([True, False, False, True])
    first, _ = env.reset(seed=1)
    env.reset(seed=np.arange(4))
    assert data_equivalence(env.reset(seed=np.int64(1))[0], first)
    before = env.step(first["action_mask"].argmax(axis=1))[0]["observation"]
    after = env.reset(options={"reset_mask": mask})[0]["observation"]
    assert ((after != before).any(axis=1) == mask).all()


def test_vector_env_names_what_is_wrong():
    env = vector_env(2, autoreset_mode="disabled")
    with pytest.raises(ResetNeeded, match="first reset"):
        env.reset(options={"reset_mask": np.array([True, False])})
    seen, _ = env.reset(seed=1)
    for arguments, message in [
        ({"seed": [1]}, "one for each of the 2 games"),
        ({"seed": [1, -1]}, "A seed is"),
        ({"seed": "12"}, "A seed is"),
        ({"options": {"reset_mask": np.array([0, 1])}}, "True or False"),
        ({"options": {"reset_mask": np.array([True])}}, "True or False"),
        ({"options": {"resetmask": None}}, "Did you mean 'reset_mask'"),
    ]:
        with pytest.raises(analyzer.InputError, match=message):
            env.reset(**arguments)
    with pytest.raises(analyzer.InputError, match="from 0 to 55"):
        env.step(np.full(2, 56))
    env.step(seen["action_mask"].argmin(axis=1))
    with pytest.raises(ResetNeeded, match="autoreset is disabled"):
        env.step(np.zeros(2, int))
    with pytest.raises(analyzer.InputError, match="Choose from: NextStep"):
        vector_env(2, autoreset_mode="later")


@pytest.mark.filterwarnings("error")
def test_gymnasium_makes_the_environments_by_name():
    made = gymnasium.make("analyzer.envs:Bluff-v0", field="liar", render_mode="ansi_list")
    assert data_equivalence(made.reset(seed=1), gym_env(field="liar").reset(seed=1))
    assert "You hold" in made.render()[0]
    many = gymnasium.make_vec("Bluff-v0", 3, field="liar", autoreset_mode="same_step")
    assert data_equivalence(many.reset(seed=1), vector_env(3, field="liar").reset(seed=1))
    assert many.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(analyzer.InputError, match="Did you mean 'field'"):
            make("Bluff-v0", feild="liar")
    with pytest.raises(analyzer.InputError, match="Unknown render_mode"):
        gym_env(render_mode="rgb_array")


@pytest.mark.parametrize("make", [aec_env, gym_env, lambda **mode: vector_env(2, **mode)])
def test_rendering_needs_a_mode_and_a_game(make):
    with pytest.warns(UserWarning, match="nothing to render"):
        assert make().render() is None
    with pytest.raises(ResetNeeded, match="before render"):
        make(render_mode="ansi").render()


def test_the_text_shows_the_learner_s_own_game_and_hides_others_lies_until_the_end():
    env, random = gym_env(field="liar", render_mode="ansi"), np.random.default_rng(1)
    (seen, _), terminated = env.reset(seed=2), False

    def liars():
        return {line.split()[0] for line in env.render().splitlines() if "(a lie" in line}

    while not terminated:
        listed = env.render().partition("may choose:\n")[2].splitlines()
        assert [int(line.split()[0]) for line in listed] == seen["action_mask"].nonzero()[
            0
        ].tolist()
        assert liars() <= {"You"}
        seen, reward, terminated, _, _ = env.step(any_legal(seen["action_mask"], random))
    last = env.render().splitlines()[-1]
    assert "Seat" in liars() and "from the safe" in last and last.startswith("You") == (reward > 0)

    many = vector_env(2, field="liar", render_mode="ansi")
    seen, _ = many.reset(seed=[7, 2])
    env.reset(seed=2)
    assert many.render()[1] == env.render()
    many.step(seen["action_mask"].argmin(axis=1))
    assert many.render()[1].endswith("You take an illegal action, which ends the game")


@pytest.mark.parametrize(
    "game", ["chips", "dice-strict", pytest.param("cheat", marks=pytest.mark.slow)]
)
def test_the_expert_scores_through_an_environment_as_it_does_in_the_engine(game):
    """This shows that the observations and the actions are those of `train`."""
    weights, random = expert_for(read_rules(read_game(game), {})), np.random.default_rng(1)
    table, env = action_table(weights.game.has), vector_env(600, game=game, field="cautious")

    def action(shares, mask):
        moves, stakes = logits(weights.shape, weights.values, np.rint(shares * weights.shape.tops))
        legal = np.unique(table[mask > 0, 0])
        move = random.choice(legal, p=softmax(moves[legal].astype(float)))
        among = np.flatnonzero((mask > 0) & (table[:, 0] == move))
        return random.choice(among, p=softmax(stakes[move, : len(among)].astype(float)))

    seen, _ = env.reset(seed=1)
    scores = np.full(600, np.nan)
    while (playing := np.flatnonzero(np.isnan(scores))).size:
        actions = np.zeros(600, int)
        actions[playing] = [action(seen["observation"][n], seen["action_mask"][n]) for n in playing]
        seen, rewards, terminated, truncated, _ = env.step(actions)
        scores = np.where(np.isnan(scores) & (terminated | truncated), rewards, scores)
    result = analyzer.simulate(["expert", "cautious"], game=game, games=12_000, seed=1)
    error = scores.std() * (1 / 600 + 1 / 12_000) ** 0.5
    assert abs(scores.mean() - result.players[result.objective][0]) < 4 * error
