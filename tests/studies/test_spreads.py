"""Standard deviations, and the intervals of flows and ratios."""

import math

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer.engine.play import play_outcomes, play_totals
from analyzer.engine.products import ratios_of
from analyzer.rules import metrics
from tests.inner import read_request

RATIOS = ("got_through", "cost_per_lie", "called_right")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seating": "fixed", "rules": "rake=10%"},
        {"rules": "players=8,buy_in=1e6,min_stake=1e5,max_stake=0"},
        {"game": "dice-strict"},
    ],
)
def test_the_products_are_those_of_the_games_themselves(options):
    table = read_request("simulate", options | {"seed": 1}).table
    outcomes, totals = play_outcomes(table, 0, 4800), play_totals(table, 0, 4800)

    def grouped(values):
        return values.reshape(-1, table.group, *values.shape[1:]).sum(axis=1).astype(object)

    for place, pair in enumerate(ratios_of(table.rules.game).values()):
        part, whole = (grouped(outcomes.by_player(metric)) for metric in pair)
        assert (totals["ratio_products"][:, place] == (part * whole).sum(axis=0)).all()
    if table.rules.game.has.stakes:
        paid = sum(outcomes.by_player(metric) for metric in table.rules.game.payments)
        flows = grouped(paid[:, :, None] * outcomes.by_player(metrics.WIN_RATE)[:, None, :])
        assert (totals["flow_squares"] == (flows**2).sum(axis=0)).all()


def test_the_standard_deviation_is_that_of_single_games(tmp_path):
    result = analyzer.simulate(games=4800, seed=1, per_game=tmp_path / "games.csv")
    nets = pd.read_csv(tmp_path / "games.csv").filter(like="net_")
    assert list(result.players.net_chips_sd) == pytest.approx(list(nets.std()), rel=1e-12)
    assert "net_chips_sd" not in analyzer.simulate(game="dice", games=48).players


def test_a_session_of_one_game_has_the_spread_of_one_game(tmp_path):
    options = {"games": 4000, "seed": 1, "seating": "fixed"}
    table = analyzer.simulate(["liar", "threshold"], **options)
    alone = analyzer.bankroll("liar", length=1, **options)
    assert alone.player.net_chips_sd == pytest.approx(table.players.net_chips_sd[0])


@pytest.mark.slow
def test_the_intervals_of_ratios_and_flows_cover(trials=4000):
    truth = analyzer.simulate(games=trials * 20_000, seed=2**40).to_dict()
    runs = [analyzer.simulate(games=2400, seed=n, threads=1).to_dict() for n in range(trials)]
    shares = {
        (name, place): np.mean(
            [
                r["players"][place][f"{name}_low"]
                <= row[name]
                <= r["players"][place][f"{name}_high"]
                for r in runs
            ]
        )
        for place, row in enumerate(truth["players"])
        for name in RATIOS
        if row[name] is not None
    }
    lows, highs = (np.array([run[f"flows_{end}"] for run in runs]) for end in ("low", "high"))
    flows = ((lows <= truth["flows"]) & (highs >= truth["flows"])).mean(axis=0)
    print(f"ratios {min(shares.values()):.1%} to {max(shares.values()):.1%}")
    print(f"flows {flows.min():.1%} to {flows.max():.1%}")
    margin = 3.5 * math.sqrt(0.95 * 0.05 / trials)
    assert min(flows.min(), *shares.values()) > 0.95 - margin
    assert max(np.median(flows), np.median([*shares.values()])) < 0.95 + margin


def test_a_few_tries_leave_a_wide_interval_however_many_the_games():
    rare = "honest:bluff_rate=0.00001"
    row = analyzer.simulate(
        [rare, "trusting:endgame_threshold=1"], games=48_000, seed=1
    ).players.iloc[0]
    assert 0 < row.lies * 48_000 < 20 and row.got_through == 1
    assert row.got_through_low < 0.85 and row.cost_per_lie_high > 5


def test_a_smaller_risk_needs_a_bankroll_that_keeps_ruin_under_it():
    options = {"strategy": "threshold", "length": 10, "games": 100_000, "seed": 1}
    usual, careful = analyzer.bankroll(**options), analyzer.bankroll(risk="1%", **options)
    assert (usual.risk, careful.risk) == (0.05, 0.01)
    assert "under 1% takes" in " ".join(repr(careful).split())
    needed = careful.bankroll_needed
    ruin = [analyzer.bankroll(bankroll=n, **options).ruin_rate for n in (needed - 1, needed)]
    assert needed > usual.bankroll_needed and ruin[1] < 0.01 <= ruin[0]
    with pytest.raises(analyzer.InputError, match="or 1%, not '5'"):
        analyzer.bankroll(risk=5)
