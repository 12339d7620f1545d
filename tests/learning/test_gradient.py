"""The kernels against a plain network in NumPy, which is differentiated by finite differences."""

import numpy as np
import pytest

from analyzer.engine.play import Stop
from analyzer.engine.table import Mix
from analyzer.learning.learner import Learner, Schedule, initial_weights
from analyzer.learning.worker import RolloutWorker, Trainee
from analyzer.network.decision import KEPT, words_for
from analyzer.network.diagnostics import Diagnostics
from analyzer.network.gradient import SCALE, VALUE_COEFFICIENT, fill_lower_inputs
from analyzer.network.shape import HEAD, VALUE, VARIANTS
from analyzer.strategies.families.policy.weights import About
from tests.inner import read_request

GAMES, ENTROPY_BONUS, KL_PENALTY = 36, 0.3, 0.5
NOTES = HEAD + VARIANTS


class Played:
    """Some games of a learner against threshold, with each decision that it made."""

    def __init__(self, game, width):
        setup = read_request("simulate", {"game": game, "seed": 1}).setup
        start = initial_weights(About(game, width=width), 1)
        self.weights, self.shape, layers = start.values, start.shape, start.shape.layers
        idle = ~layers(self.weights).first.any(axis=1)
        layers(self.weights).first[idle] = np.random.default_rng(1).normal(0, 0.01, width)
        layers(self.weights).output[...] *= 20  # so that the moves are not all equally likely
        # The kernel rounds the first layer to whole 1024ths.
        layers(self.weights).first[...] = np.rint(layers(self.weights).first * 1024) / 1024
        learner = Learner.starting(
            start.about,
            self.weights,
            Schedule(0, ENTROPY_BONUS, ENTROPY_BONUS, kl_penalty=KL_PENALTY),
            1,
        )
        trainee, field = Trainee(learner, game == "chips"), setup.catalog.read_field("threshold")
        trainee.apply_schedule(0)
        self.reference = self.weights.copy()
        layers(self.reference).output[...] *= -2
        trainee.reference.fill(self.reference)
        table = setup.field_table(learner.live, field)
        worker = RolloutWorker([table], [trainee], setup.objective, Stop())
        worker.diagnoses = True
        worker.play(0, 0, GAMES)
        self.diagnostics = Diagnostics.of(worker.diagnostics)
        self.gradient = worker.gradients[0].settled().copy()
        fill_lower_inputs(self.shape, self.gradient)

        outcomes = worker._tables[0].recorder.play(0, GAMES)
        payoffs = outcomes.by_seat(setup.objective).ravel()
        rewards = payoffs / 100 if game == "chips" else 4 * payoffs - 1
        words = outcomes.arrays.decisions.reshape(-1, KEPT, words_for(width))
        self.episodes = [
            (rewards[episode], [self._read(one, game) for one in words[episode, :length]])
            for episode, length in enumerate(outcomes.arrays.decided)
            if length
        ]

    def _read(self, words, game):
        count, move, stake, moves, stakes = words[NOTES : NOTES + 5]
        inputs = np.zeros(sum(self.shape.tops))
        for highest in words[NOTES + 8 :].view(np.int16)[:count]:
            inputs[self.shape.lowest[highest] : highest + 1] = 1
        reals = words.view(np.float32)
        reward_so_far = reals[NOTES + 7] if game == "chips" else 0
        return inputs, move, moves, stake, stakes, reward_so_far, reals[:HEAD]


def outputs(shape, weights, inputs):
    net = shape.layers(weights.astype(float))
    first = np.maximum(inputs @ net.first, 0)
    second = np.maximum(first @ net.second + net.second_bias, 0)
    return net.output @ second + net.output_bias


def log_chances(logits, legal):
    places = [place for place in range(len(logits)) if int(legal) >> place & 1]
    return logits[places] - np.log(np.exp(logits[places]).sum())


def entropy_and_kl(logits, reference, legal):
    logs = log_chances(logits, legal)
    return -np.exp(logs) @ logs, np.exp(logs) @ (logs - log_chances(reference, legal))


def policy_term(logits, reference, legal, chosen, advantage):
    entropy, kl = entropy_and_kl(logits, reference, legal)
    chosen_log = log_chances(logits, legal)[(int(legal) % (1 << int(chosen))).bit_count()]
    return advantage * chosen_log + ENTROPY_BONUS * entropy - KL_PENALTY * kl


def objective(played, weights):
    """The function whose gradient the kernel takes. Advantages and value targets are held fixed."""
    total = 0.0
    for lambda_return, decisions in played.episodes:
        for inputs, move, moves, stake, stakes, reward_so_far, head in reversed(decisions):
            advantage = lambda_return - head[VALUE] - reward_so_far
            found = outputs(played.shape, weights, inputs)
            reference = outputs(played.shape, played.reference, inputs)
            total += policy_term(found[:HEAD], reference[:HEAD], moves, move, advantage)
            total -= VALUE_COEFFICIENT / 2 * (lambda_return - reward_so_far - found[VALUE]) ** 2
            if stakes:
                own = slice(HEAD + move * VARIANTS, HEAD + (move + 1) * VARIANTS)
                total += policy_term(found[own], reference[own], stakes, stake, advantage)
            lambda_return = head[VALUE] + reward_so_far + Schedule.gae_lambda * advantage
    return total


@pytest.fixture(scope="module", params=[("chips", 64), ("dice-strict", 64), ("chips", 128)])
def played(request):
    return Played(*request.param)


def test_the_forward_pass_is_that_of_the_plain_network(played):
    decisions = [one for _, some in played.episodes for one in some]
    assert len(decisions) > 100
    for inputs, _, moves, *_, head in decisions:
        used = [place for place in range(HEAD) if int(moves) >> place & 1 or place == VALUE]
        expected = outputs(played.shape, played.weights, inputs)
        np.testing.assert_allclose(head[used], expected[used], atol=1e-4)


def test_the_gradient_of_each_layer_is_right(played):
    random, layers = np.random.default_rng(1), played.shape.layers
    for place, found in enumerate(layers(played.gradient / SCALE)):
        for along in (found, found * random.random(found.shape)):
            step = np.zeros(len(played.weights))
            layers(step)[place][...] = along / np.linalg.norm(along)
            ahead, behind = (objective(played, played.weights + h * step) for h in (1e-7, -1e-7))
            # The kernel adds in fixed point, and truncates each term.
            assert played.gradient / SCALE @ step == pytest.approx(
                (ahead - behind) / 2e-7, rel=0.01
            )
        assert np.linalg.norm(found) > 0.1


def test_the_diagnostics_are_those_of_the_plain_network(played):
    rows = []
    for reward, decisions in played.episodes:
        for inputs, _, moves, *_, reward_so_far, head in decisions:
            reference = outputs(played.shape, played.reference, inputs)[:HEAD]
            error = reward - reward_so_far - head[VALUE]
            rows.append((*entropy_and_kl(head, reference, moves), reward, error))
    entropy, kl, rewards, errors = np.transpose(rows)
    expected = entropy.mean(), kl.mean(), 1 - errors.var() / rewards.var()
    # The kernel adds in fixed point.
    assert played.diagnostics == pytest.approx(expected, rel=1e-4, abs=2e-4)


def test_moves_are_drawn_with_the_chances_of_a_softmax(played):
    surprise = variance = 0.0
    for _, decisions in played.episodes:
        for _, move, moves, *_, head in decisions:
            places = [place for place in range(HEAD) if int(moves) >> place & 1]
            chances = np.exp(head[places]) / np.exp(head[places]).sum()
            surprise += head[move] - chances @ head[places]
            variance += chances @ head[places] ** 2 - (chances @ head[places]) ** 2
    assert abs(surprise) < 4 * variance**0.5


def test_a_gradient_too_large_for_32_bits_is_added_up_exactly():
    setup = read_request("simulate", {"game": "dice-strict", "seed": 1}).setup
    start = initial_weights(About("dice-strict"), 1)
    # A value that is far too high gives every decision a large error of the same sign.
    start.shape.layers(start.values).second_bias[...] = 4
    start.shape.layers(start.values).output[VALUE] = 1
    learner = Learner.starting(start.about, start.values, Schedule(0, 0, 0), 1)
    trainee, table = Trainee(learner, False), setup.table([Mix.of(learner.live)] * 4)
    trainee.apply_schedule(0)
    whole, parts = (RolloutWorker([table], [trainee], setup.objective, Stop()) for _ in range(2))
    whole.play(0, 0, 960)
    for game in range(0, 960, 4):
        parts.play(0, game, 4)
        parts.gradients[0].settled()
    found = whole.gradients[0].settled()
    assert found.min() < -(2**31) and np.array_equal(found, parts.gradients[0].settled())
