"""The dynamics, on games whose answers are known."""

from itertools import islice, permutations

import numpy as np
import pytest

from analyzer.stats.dynamics import Companies, fixation_chance, replicator, whole_counts
from analyzer.stats.moran import moran_paths
from analyzer.studies.evolve.dynamics import Dynamics, Process


def game(strategies, seats, payoff):
    companies = Companies(strategies, seats - 1)
    rows = [[payoff(own, company) for company in companies.all] for own in range(strategies)]
    return companies, np.array(rows, float)


def matrix(rows):
    return game(len(rows), 2, lambda own, company: rows[own][company[0]])


def volunteers(seats, cost):
    """The volunteer's dilemma: all get 1 if anyone volunteers, as strategy 0 does, at a cost."""
    return game(2, seats, lambda own, company: 1 - cost if own == 0 else 0 in company)


def shares_after(generations, played, start, mutation=0.0):
    return next(islice(replicator(*played, np.array(start), mutation), generations, None))


def test_hawks_and_doves_settle_at_the_prize_over_the_cost():
    prize, cost = 1, 4
    played = matrix([[(prize - cost) / 2, prize], [0, prize / 2]])
    assert shares_after(500, played, [0.9, 0.1])[0] == pytest.approx(prize / cost)


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_the_volunteers_dilemma_settles_at_its_equilibrium(seats):
    share = shares_after(2000, volunteers(seats, 0.2), [0.5, 0.5])[0]
    assert share == pytest.approx(1 - 0.2 ** (1 / (seats - 1)))


def test_a_stag_hunt_ends_on_the_side_where_it_starts():
    played = matrix([[4, 0], [3, 3]])
    assert shares_after(200, played, [0.76, 0.24])[0] == pytest.approx(1)
    assert shares_after(200, played, [0.74, 0.26])[0] == pytest.approx(0)


def test_rock_paper_scissors_goes_round_and_mutation_brings_it_to_rest():
    played, start = matrix(0.1 * np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])), [0.6, 0.2, 0.2]
    leaders = [shares_after(n, played, start).argmax() for n in range(0, 120, 5)]
    assert [one for n, one in enumerate(leaders) if one != leaders[n - 1] or not n] == [0, 1, 2, 0]
    assert shares_after(2000, played, start, 0.02) == pytest.approx([1 / 3] * 3)


def test_a_constant_advantage_gives_the_logistic_curve_and_the_absent_stay_absent():
    shares = shares_after(10, game(3, 4, lambda own, _: [0.3, 0, 9][own]), [0.1, 0.9, 0])
    assert shares[0] == pytest.approx(1 / (1 + 9 * np.exp(-3)))
    assert shares[2] == 0


@pytest.mark.parametrize("advantage", [-50, -0.1, 0, 0.05, 2])
def test_fixation_follows_morans_formula(advantage):
    played, size = game(3, 4, lambda own, _: advantage * (own == 2)), 12
    known = np.expm1(-advantage) / np.expm1(-advantage * size) if advantage else 1 / size
    assert fixation_chance(*played, 2, 0, size) == pytest.approx(known, rel=1e-9)


def test_fixation_follows_the_one_third_law():
    """Under weak selection, a stag hunter beats chance if the unstable point is below a third."""
    for point, favoured in ((0.30, True), (0.36, False)):
        played = matrix(1e-4 * np.array([[1 - point, -point], [0, 0]]))
        assert (fixation_chance(*played, 0, 1, 1000) > 1 / 1000) == favoured


@pytest.mark.slow
def test_runs_of_the_process_end_as_the_formula_says():
    companies, payoffs = Companies(3, 3), np.random.default_rng(1).normal(size=(3, 10))
    random, runs, size = np.random.default_rng(2), 4000, 6
    for mutant, resident in permutations(range(3), 2):
        start = np.bincount([mutant] + [resident] * (size - 1), minlength=3)
        ends = moran_paths(companies, payoffs, start, 0, np.array([0, 9999]), runs, random)[:, 1]
        chance = fixation_chance(companies, payoffs, mutant, resident, size)
        assert set(ends.max(axis=1)) == {size}
        error = np.sqrt(chance * (1 - chance) / runs)
        assert abs((ends[:, mutant] == size).mean() - chance) < 4 * error


def test_under_mutation_alone_the_mean_share_decays_at_the_known_rate():
    size, mutation, runs = 20, 0.1, 4000
    start, marks, random = np.array([size, 0]), np.array([0, 5]), np.random.default_rng(1)
    paths = moran_paths(*game(2, 4, lambda *_: 0), start, mutation, marks, runs, random)
    shares, known = paths[:, 1, 0] / size, 0.5 + 0.5 * (1 - mutation / size) ** (5 * size)
    assert abs(shares.mean() - known) < 4 * shares.std() / np.sqrt(runs)


def test_a_population_is_made_of_whole_players():
    assert whole_counts(np.array([0.29, 0.71]), 100).tolist() == [29, 71]
    assert whole_counts(np.array([0.5, 0.26, 0.24, 0]), 6).tolist() == [3, 2, 1, 0]


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_intervals_cover_the_truth_when_the_payoffs_are_measured_with_noise():
    (companies, payoffs), trials, random = volunteers(4, 0.2), 600, np.random.default_rng(1)
    share = shares_after(10, (companies, payoffs), [0.8, 0.2])[0]
    chance, hits = fixation_chance(companies, payoffs, 0, 1, 10), np.zeros(2)
    for seed in range(trials):
        blocks = payoffs + random.normal(0, 0.1, (20, *payoffs.shape))
        endless, finite = (
            Dynamics(Process((0.8, 0.2), 10, size, 0), companies, blocks, seed)
            for size in (None, 10)
        )
        hits += covers(endless.path(bool)[-1][0], share), covers(finite.fixation()[0, 1], chance)
    assert abs(hits / trials - 0.95).max() < 3 * np.sqrt(0.95 * 0.05 / trials)


def test_runs_with_the_same_luck_differ_only_by_what_the_payoffs_do():
    def ends(advantage):
        played, marks = game(2, 4, lambda own, _: advantage * (own == 0)), np.array([0, 50])
        random = np.random.default_rng(1)
        return moran_paths(*played, np.array([5, 5]), 0, marks, 500, random)[:, 1, 0]

    gains = ends(0.05) - ends(0)
    assert gains.min() == 0 < gains.max()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("played", "process", "noise"),
    [
        *((volunteers(4, 0.2), Process((0.8, 0.2), 5, 10, 0), noise) for noise in (0, 0.05, 0.3)),
        # The games cannot tell which is better, and the answer swings from none to all.
        (matrix([[0.1, 0.1], [0, 0]]), Process((0.5, 0.5), 10, 40, 0), 1),
    ],
)
def test_the_mean_of_moran_runs_is_covered_at_least_as_often_as_it_says(played, process, noise):
    (companies, payoffs), trials, random = played, 1000, np.random.default_rng(1)
    size, marks = process.population, np.array([0, process.generations])
    start = whole_counts(np.array(process.start), size)
    truth = moran_paths(companies, payoffs, start, 0, marks, 10**6, random)[:, 1, 0].mean()
    hits = 0
    for seed in range(trials):
        blocks = payoffs + random.normal(0, noise, (20, *payoffs.shape))
        path = Dynamics(process, companies, blocks, seed).path(bool)
        hits += covers(path[-1][0], truth / size)
    print(f"noise {noise}: {hits / trials:.1%} cover")
    assert hits / trials > 0.95 - 3 * np.sqrt(0.95 * 0.05 / trials)
