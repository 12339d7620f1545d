"""A headline claims no difference that the games do not show, and misses few that they do."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

import analyzer
from analyzer.report.pages.simulate import SimulatePage
from analyzer.report.pages.sweep import SweepPage
from analyzer.report.words import point_name, with_interval
from analyzer.schema.rows import PlayerRow
from analyzer.schema.sweep import PLOTTABLE
from analyzer.stats.estimates import Estimate
from tests.inner import page_of

DOUBTS = ("These are too few", "These games show no", "These games cannot tell", "All the players")
ALIKE = [f"threshold:force_rate={n / 10}" for n in range(8)]  # Force plays no part in these games


def claims(text):
    """Whether a finding claims that there is a difference."""
    return "clearly ahead" in text or not (text.startswith(DOUBTS) or "no difference" in text)


def at_most(share, trials):
    """The true `share` plus three standard errors of measuring it in so many trials."""
    return share + 3 * math.sqrt(share * (1 - share) / trials)


@pytest.mark.parametrize("trials", [150, pytest.param(2_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("simulate", {"strategies": ALIKE[:2], "rules": "players=2", "games": 500}),
        ("simulate", {"strategies": ALIKE[:4], "games": 48}),
        ("simulate", {"strategies": ALIKE[:4], "games": 960, "game": "dice"}),
        ("simulate", {"strategies": ALIKE, "games": 400}),
        ("sweep", {"vary": "pass_price=0:4", "games": 200}),
        ("sweep", {"vary": "pass_price=0,4", "games": 20}),
        ("sweep", {"vary": "players=2,4,8", "objective": "win_rate", "games": 200}),
        ("tournament", {"strategies": ALIKE[:3], "games": 100}),
    ],
    ids=str,
)
def test_where_nothing_differs(command, options, trials):
    study = getattr(analyzer, command)
    found = [page_of(study(**options, seed=seed, threads=1)).finding() for seed in range(trials)]
    share = sum(map(claims, found)) / trials
    print(f"{command} {options}: a difference is claimed in {share:.1%} of {trials:,} runs")
    assert share <= at_most(0.05, trials)


def random_estimates(count, correlation, lead, trials=2_000):
    """Random rows of `count` estimates, each with a standard error of 1.

    The first of each row truly leads by `lead` standard errors of a difference.
    """
    noise = np.random.default_rng(count).normal(size=(trials, count))
    if correlation:
        noise = (noise - noise.mean(axis=1, keepdims=True)) / math.sqrt(1 - 1 / count)
    noise[:, 0] += lead * math.sqrt(2 - 2 * correlation)
    return [[{"net_chips": Estimate(x, x - 1.96, x + 1.96)} for x in row] for row in noise]


def share_of_claims(command, count, lead):
    """The share of made-up results, of `count` players or points, that claim a difference."""
    if command == "simulate":
        played = page_of(analyzer.simulate(rules={"players": count}, games=24_000, seed=1)).result
        tables = (
            replace(played, players=[PlayerRow(f"p{n}", f"p{n}", one) for n, one in enumerate(row)])
            for row in random_estimates(count, -1 / (count - 1), lead)
        )
        return np.mean([claims(SimulatePage(table).finding()) for table in tables])
    played = page_of(analyzer.sweep(vary=f"stake=5:{count + 4}", games=4, seed=1)).result
    grids = (
        [
            replace(point, estimates=one, games=10**5)
            for point, one in zip(played.points, row, strict=True)
        ]
        for row in random_estimates(count, 0, lead)
    )
    return np.mean([claims(SweepPage(replace(played, points=grid)).finding()) for grid in grids])


@pytest.mark.parametrize(
    ("command", "count"),
    [*(("simulate", n) for n in (2, 4, 8)), *(("sweep", n) for n in (2, 5, 21))],
)
def test_four_standard_errors_are_found_nine_times_in_ten(command, count):
    false, true = share_of_claims(command, count, 0), share_of_claims(command, count, 4)
    print(
        f"{command} of {count}: claims {false:.1%} of no difference, and {true:.1%} of four errors"
    )
    assert false <= 0.05 and true >= 0.9


def test_four_standard_errors_are_found_in_real_games():
    options = {"strategies": ["threshold:bluff_rate=0.25", "threshold"], "rules": "players=2"}
    truth = analyzer.simulate(**options, games=10**6, seed=2**40).players.iloc[0]
    error = (truth.net_chips_high - truth.net_chips) / 1.96
    games = round(10**6 * (4 * error / truth.net_chips) ** 2)
    runs = (analyzer.simulate(**options, games=games, seed=seed) for seed in range(150))
    assert np.mean([claims(page_of(run).finding()) for run in runs]) >= 0.9


def test_two_games_name_no_one():
    for seed in range(20):
        result = analyzer.simulate(["liar", "honest"], games=2, seating="fixed", seed=seed)
        assert "too few games" in page_of(result).finding()


def test_a_clear_best_point_is_named():
    result = analyzer.sweep(vary="bluff_rate=0,1", games=2_000, seed=1)
    assert "does best at bluff_rate=0" in page_of(result).finding()


@pytest.mark.parametrize(
    ("name", "options", "note"),
    [
        (
            "simulate",
            {"strategies": "high-roller", "rules": "min_stake=50,max_stake=0"},
            "stake below 50 plays as 50",
        ),
        (
            "simulate",
            {"strategies": "liar:stake=40"},
            "stake above 25 plays as 25. That affects liar:stake=40",
        ),
        (
            "compare",
            {"a": "liar", "b": "honest", "field": "cautious", "game": "dice"},
            "caution plays no part",
        ),
        ("sweep", {"vary": "force_rate=0,1", "game": "dice"}, "force_rate plays no part"),
        ("sweep", {"vary": ["force_rate=0,1", "force=no,yes"], "game": "dice"}, None),
        ("simulate", {}, None),
        ("simulate", {"game": "dice"}, None),
    ],
)
def test_a_parameter_that_the_rules_make_void_is_pointed_out(name, options, note):
    result = getattr(analyzer, name)(**options, games=8)
    assert note in " ".join(repr(result).split()) if note else not result.notes


@pytest.mark.parametrize("name", PLOTTABLE)
def test_a_sweep_s_headline_and_heat_map_are_of_the_figure_that_is_plotted(name):
    vary = {"bluff_rate": [0, 1], "max_play": [2, 4], "stake": [5, 25]}
    options = {"rules": {"rake": "5%"}}
    if name == "rake_kept":
        vary["rake"] = ["5%"]
    elif name in ("loss_rate", "unfinished_rate", "first_seat_advantage"):
        vary = {"bluff_rate": [0, 1], "max_turns": [40, 200], "dice": [4, 5]}
        options = {"game": "dice", "rules": {"finish": "last"}}
    result = analyzer.sweep("threshold", vary=vary, plot=name, games=2_000, seed=1, **options)
    page = page_of(result)
    metric = page.result.shown
    assert metric.name == name
    rows = sorted(page.result.points, key=lambda row: row[metric].value)
    first = (min if name == "loss_rate" else max)(rows, key=lambda row: row[metric].value)
    finding = page.finding()
    assert claims(finding) and with_interval(metric, first[metric]) in finding
    assert finding.partition(" at ")[2].startswith(point_name(first.point))
    assert ("does be" in finding) == (name in ("net_chips", "win_rate", "loss_rate"))

    panels = result.plot()["sweep"].axes[:2]
    written = [text.get_text() for axes in panels for text in axes.texts]
    cells = sorted(float(text.rstrip("%").replace("−", "-")) for text in written)
    unit = 100 if metric.is_rate else 1
    assert cells == pytest.approx([unit * row[metric].value for row in rows], abs=0.051)
    if not page.result.shows_score:
        ends = [end for row in rows for end in row[metric].ends]
        assert panels[0].collections[0].get_clim() == (min(ends), max(ends))


def test_a_plotted_figure_differs_where_the_score_cannot():
    # Among equal players, each nets 0 under any rules.
    options = {"vary": {"max_play": [1, 4]}, "games": 400, "seed": 1}
    assert not claims(page_of(analyzer.sweep("threshold", **options)).finding())
    finding = page_of(analyzer.sweep("threshold", plot="turns", **options)).finding()
    assert "the length of a game is highest at max_play=1" in finding
    finding = page_of(analyzer.sweep("threshold", plot="rake", **options)).finding()
    assert finding.endswith("chips a game at every point.")
