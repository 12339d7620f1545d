"""How much `exploit` finds of what can truly be taken, at a table that is solved exactly."""

import pytest

import analyzer
from tests.exact import TABLE
from tests.exact.players import Policy, threshold
from tests.exact.solving import best_reply, first_seat_wins

pytestmark = pytest.mark.slow

GAMES = 1_000_000


@pytest.fixture(scope="module", params=["threshold", "trained"])
def target(request, tmp_path_factory):
    """A strategy as the analyzer names it, and as the solver plays it."""
    if request.param == "threshold":
        return "threshold", threshold
    folder = tmp_path_factory.mktemp("policy")
    analyzer.train(**TABLE, budget=1e6, seed=1, out=folder)
    return folder / "policy.npz", Policy(folder / "policy.npz")


@pytest.mark.parametrize("order", [1, -1])
def test_the_solver_and_the_engine_play_the_same_game(target, order):
    names, players = zip(*[target, ("threshold", threshold)][::order], strict=True)
    exact = first_seat_wins(*players)
    played = analyzer.simulate(names, **TABLE, seating="fixed", games=GAMES, seed=1)
    assert abs(played.players.win_rate[0] - exact) < 4 * (exact * (1 - exact) / GAMES) ** 0.5


def test_exploit_finds_most_of_what_the_exact_best_reply_gains(target):
    named, player = target
    best, found = best_reply(player), analyzer.exploit(named, **TABLE, budget=2e6, seed=1)
    own, reply = found.payoff.win_rate, found.best_reply
    share = found.exploitability / (best - own)
    print(f"\n| {own:.1%} | {best:.1%} | {reply.win_rate:.1%} | {share:.0%} |")
    assert reply.win_rate - best < 4 * (best * (1 - best) / reply.games) ** 0.5
    assert share >= 0.8
