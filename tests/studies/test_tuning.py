"""For a table's designer: what a sweep tells of the table, price tiers, and named opponents."""

import shlex

import numpy as np
import pytest

import analyzer
from analyzer.engine.play import play_outcomes
from analyzer.report.remake import command_line
from analyzer.rules import metrics
from tests.inner import read_request

TIERS = "buy_in+min_stake+max_stake=100+5+25,1000+50+250"
FRIENDS = ["liar", "skeptic", "high-roller"]
FEW = {"games": 2_400, "seed": 1}


@pytest.mark.parametrize("game", ["chips", "dice"])
def test_a_point_has_the_figures_of_its_table(game):
    options = {"game": game, "seating": "fixed", **FEW}
    point = analyzer.sweep("liar", field="skeptic", vary="bluff_size=1", **options).points.iloc[0]
    played = analyzer.simulate(["liar", "skeptic"], **options)
    table = played.summary
    assert point.lie_share == pytest.approx(table.lies / table.plays)
    assert point.challenged_share == pytest.approx(table.challenges / table.plays)
    assert ("safe" in point) == (game == "chips")
    for end in ("", "_low", "_high") * (game == "chips"):
        assert point[f"safe{end}"] == table[f"safe{end}"]
        assert point[f"bust_rate{end}"] == played.players[f"bust_rate{end}"][0]


def test_the_interval_of_a_share_is_that_of_its_groups():
    request = read_request("sweep", {"strategies": "liar", "vary": "stake=5", **FEW})
    outcomes = play_outcomes(request.setup.field_table(request.strategy, request.field), 0, 2_400)
    lies, plays = (
        outcomes.of_table(m).reshape(-1, 4).sum(1) for m in (metrics.LIES, metrics.PLAYS)
    )
    error = np.std(lies - lies.sum() / plays.sum() * plays, ddof=1) / plays.mean() / 600**0.5
    point = analyzer.sweep("liar", vary="stake=5", **FEW).points.iloc[0]
    assert point.lie_share_high - point.lie_share == pytest.approx(1.964 * error, rel=1e-3)


@pytest.mark.parametrize("vary", ["pass_price=0:3", [TIERS, "bluff_rate=0,0.5,1"]])
def test_any_figure_can_be_the_one_plotted(vary):
    result = analyzer.sweep(vary=vary, plot="Lie share", games=200, seed=1)
    axes = result.plot()["sweep"].axes[0]
    drawn = axes.lines[0].get_ydata() if isinstance(vary, str) else axes.collections[0].get_array()
    assert sorted(np.ravel(drawn)) == sorted(result.points.lie_share)


@pytest.mark.parametrize(
    "vary", [TIERS, {("buy_in", "min_stake", "max_stake"): [(100, 5, 25), "1e+3+50+250"]}]
)
def test_options_vary_together_without_their_invalid_crossings(vary, bluff, tmp_path):
    options = {"field": "skeptic:stake=min,bluff_stake=max", "rules": "pass_price=0", **FEW}
    result = analyzer.sweep("liar:stake=max,bluff_stake=min", vary=vary, out=tmp_path, **options)
    cheap, dear = result.points.itertuples()
    assert (dear.buy_in, dear.min_stake, dear.max_stake) == (1000, 50, 250)
    # With every amount ten times as large, these are the same games.
    assert (dear.win_rate, dear.net_chips) == (cheap.win_rate, pytest.approx(10 * cheap.net_chips))
    assert result.request["vary"] == [TIERS] and not result.notes
    again = bluff(*shlex.split(command_line("sweep", result.request))[1:], "--format=json").json
    assert again["points"] == analyzer.load(tmp_path).to_dict()["points"]


def test_a_parameter_and_a_rule_vary_together_and_an_audit_takes_them_too():
    result = analyzer.sweep(vary=["max_stake+stake=10+10,20+20,20+max", "players=3,4"], games=12)
    assert list(zip(result.points.stake, result.points.players, strict=True))[3:5] == [
        (20, 4),
        ("max", 3),
    ]
    assert result.games == 6 * 12 and result.plot()
    assert read_request("audit", {"vary": TIERS, "budget": 1e6}).arguments["vary"] == [TIERS]


def test_min_and_max_are_the_ends_of_what_the_rules_allow():
    def nets(player):
        return list(analyzer.simulate([player, "skeptic"], **FEW).players.net_chips)

    assert (
        nets("liar:stake=MAX,bluff_stake=min")
        == nets("liar:stake=25,bluff_stake=1")
        != nets("liar")
    )


def test_a_search_and_a_plugin_start_from_a_stake_of_max():
    @analyzer.strategy("mine", base="liar:stake=max")
    def mine(view, own, move):
        move.challenge = move.challenge and own.stake > 25

    assert analyzer.simulate([mine, "liar"], **FEW).players.challenges[0] > 0
    found = analyzer.optimize(mine, field="liar:stake=max", budget=1e5, seed=1)
    assert found.best.net_chips > found.start.net_chips and found.plot()
    assert analyzer.equilibrium("liar:stake=max", budget=5e5, seed=1).best_reply is not None


@pytest.mark.parametrize("seating", ["balanced", "fixed"])
def test_opponents_sit_exactly_as_in_simulate(seating):
    options = {"opponents": FRIENDS, "seating": seating, **FEW}
    expected = analyzer.simulate(["honest", *FRIENDS], seating=seating, **FEW).players.iloc[0]
    rows = [
        analyzer.compare("honest", "liar", **options).a,
        analyzer.sweep("honest", vary="stake=5", **options).points.iloc[0],
        analyzer.bankroll("honest", length=10, **options).player,
    ]
    assert {(row.net_chips, row.net_chips_low) for row in rows} == {
        (expected.net_chips, expected.net_chips_low)
    }


def test_optimize_predicts_what_a_table_of_friends_really_gives():
    found = analyzer.optimize(opponents=FRIENDS, budget=3e5, seed=1)
    real = analyzer.simulate([found.best.strategy, *FRIENDS], games=100_000, seed=2).players.iloc[0]
    error = np.hypot(*((row.net_chips_high - row.net_chips) / 1.96 for row in (found.best, real)))
    assert found.best.net_chips == pytest.approx(real.net_chips, abs=4 * error)
    assert "Against liar, skeptic and high-roller," in repr(found) and found.games <= 3e5
    assert analyzer.optimize(opponents=FRIENDS, budget=1e5, seed=1).games <= 1e5


def test_a_study_s_opponents_replace_the_file_s_field(tmp_path):
    text = f'field = "liar"\ngames = 24\n[[study]]\ncommand = "bankroll"\nopponents = {FRIENDS}'
    (tmp_path / "batch.toml").write_text(text)
    [study] = analyzer.run(tmp_path / "batch.toml").studies.values()
    assert list(study.field.name) == FRIENDS and study.field.seated.all()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "optimize --opponent liar",
            "3 other seats, and the opponents named are 1. Name one for each",
        ),
        ("compare liar honest --opponent liar --opponent liar", "or set players=3"),
        ("sweep --vary players=2,3 --opponent liar", "A table of 3 has 2 other seats"),
        (
            "bankroll --opponent liar --field liar",
            "--opponent seats exactly those named, and --field",
        ),
        ("bankroll --opponent liar@2 --rule players=2", "has a weight"),
        ("sweep --vary buy_in+min_stake=100+5,200", "takes 2 values at each point"),
        ("sweep --vary buy_in+min_stake=100+5,1e2+5", "comes twice"),
        ("sweep --vary buy_in+buy_in=100+5", "varied twice"),
        ("sweep --vary buy_in+min_stake=10+50", "At buy_in=10, min_stake=50"),
        ("sweep --vary stake=5 --plot lies", "Unknown figure to plot"),
        ("sweep --vary dice=5 --game dice --plot safe", "does not measure safe"),
        ("simulate liar:stake=most", "or min or max, not 'most'"),
    ],
)
def test_bad_input_gets_its_reason(bluff, line, said):
    done = bluff(*line.split())
    assert done.status == 2 and said in done.err
