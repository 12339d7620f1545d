from collections import Counter
from math import sqrt

import numpy as np
import pytest

import analyzer
from analyzer.engine.play import Stop
from analyzer.report.terminal import result_text
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.schema.codec import to_json
from analyzer.studies.bankroll import into_sessions
from tests.inner import page_of, read_request

# The leader stakes everything and is always challenged, so wins the buy-in just when honest.
COIN = {
    "strategy": "threshold:bluff_rate=0.45",
    "field": "threshold:challenge_rate=1",
    "rules": "players=2,buy_in=5",
    "seating": "fixed",
}


def ruin(stakes, length, wins=0.55):
    """The gambler's ruin within `length` games, from the chance of each number of stakes held."""
    chances = Counter({stakes: 1.0})
    for _ in range(length):
        before, chances = chances, Counter({0: chances.pop(0, 0)})
        for held, chance in before.items():
            chances[held + 1] += chance * wins
            chances[held - 1] += chance * (1 - wins)
    return chances[0]


def test_real_games_give_the_gamblers_ruin():
    result = analyzer.bankroll(**COIN, bankroll=15, length=40, games=400_000, seed=1)
    for game in (3, 10, 40):
        true = ruin(3, game)
        error = sqrt(true * (1 - true) / result.sessions)
        assert result.path.ruin_rate[game - 1] == pytest.approx(true, abs=4 * error)
    assert result.ruin_rate == result.path.ruin_rate.iloc[-1]
    stakes = next(stakes for stakes in range(1, 40) if ruin(stakes, 40) < 0.05)
    assert result.bankroll_needed_low <= 5 * stakes <= result.bankroll_needed_high < 5 * stakes + 10


def test_the_bankroll_needed_is_the_least_that_keeps_ruin_under_five_percent():
    options = {"length": 20, "games": 40_000, "seed": 2}
    needed = analyzer.bankroll(**options).bankroll_needed
    less, enough = (analyzer.bankroll(bankroll=b, **options) for b in (needed - 1, needed))
    assert less.ruin_rate >= 0.05 > enough.ruin_rate


@pytest.mark.parametrize("length", [1, 6, 8])
def test_sessions_move_round_the_table_and_start_from_every_seat(length):
    games = np.arange(2 * 4 * length)
    sessions = into_sessions(games, 4, length)
    assert sorted(sessions.ravel()) == list(games)
    assert list(sessions[:, 0] % 4) == [0, 1, 2, 3] * 2
    assert (np.diff(sessions) % 4 == 1).all()


def test_without_ruin_the_mean_gain_is_that_of_the_games():
    result = analyzer.bankroll("liar", bankroll=10**6, length=7, games=30_000, seed=3)
    assert (result.games, result.sessions, result.ruin_rate) == (30_016, 4_288, 0)
    assert result.final["mean"] - 10**6 == pytest.approx(7 * result.player["net_chips"])


def test_threads_change_nothing(bluff):
    command = ("bankroll", "--length", 9, "--games", 50_000, "--seed", 4, "--format", "json")
    one, two = (bluff(*command, "--threads", threads).json | {"timing": 0} for threads in (1, 2))
    assert one == two
    assert [row["game"] for row in one["path"]] == list(range(1, 10))


def test_one_session_has_no_intervals(bluff, tmp_path):
    done = bluff("bankroll", "--games", 1, "--seating", "fixed", "--out", tmp_path)
    assert "too few sessions" in done.out
    assert analyzer.load(tmp_path).ruin_rate_low is None
    assert (tmp_path / "bankroll.png").exists()


def test_a_run_stopped_before_any_game_still_prints():
    request, stop, pool = read_request("bankroll", {}), Stop(), Threads(1)
    stop.set()
    answer = request.play(Runner(pool, stop=stop))
    pool.close()
    assert (answer.ruin_rate.value, answer.path) == (None, [])
    assert "PARTIAL" in result_text(page_of(to_json(answer)))


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("--game dice", "played without chips"),
        ("--bankroll 99", "at least 100"),
        ("--length 0", "from 1 to 100,000"),
        ("--length 1e6", "from 1 to 100,000"),
        ("liar honest", "--field"),
    ],
)
def test_bad_input(bluff, arguments, told):
    done = bluff("bankroll", *arguments.split())
    assert done.status == 2
    assert told in done.err
