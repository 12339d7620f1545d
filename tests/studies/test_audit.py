import pytest

import analyzer
from analyzer.strategies.styles import style_of
from tests.inner import page_of, read_request


@pytest.fixture(scope="module")
def dice():
    return analyzer.audit(game="dice", vary="reveal=top,play", budget=1e6, seed=1)


def test_it_finds_the_forced_win_of_the_published_dice_game_and_not_of_the_strict_one(dice):
    forced = dice.findings[dice.findings.kind == "forced_win"]
    assert list(forced.reveal) == ["top"]
    assert list(dice.points.reveal) == ["top", "play"]
    assert dice.games <= 1e6


def test_the_forced_win_holds_against_those_who_challenge_everything(dice):
    [evidence] = dice.findings.evidence[dice.findings.kind == "forced_win"]
    table = [evidence["strategy"], "threshold:challenge_rate=1"]
    played = analyzer.simulate(table, game="dice", seating="fixed", games=10_000, seed=2)
    assert played.players.win_rate[0] == 1


def test_the_forced_win_is_named_by_what_is_special_about_it(dice):
    named = repr(dice).partition("The forced win")[2].split("These findings")[0]
    assert "disguise=true" in named and "force_rate" not in named


def test_the_chip_game_gets_every_finding_but_a_forced_win(bluff):
    result = bluff("audit", "--budget", "5e5", "--seed", "1", "--format", "json").json
    findings = {row["kind"]: row for row in result["findings"]}
    assert list(findings) == [
        "leader_held",
        "seat_advantage",
        "dominance",
        "bluffing",
        "skill",
        "length",
        "unfinished",
        "equilibrium",
    ]
    assert all(row["message"] and row["evidence"] for row in findings.values())
    assert not any(findings[kind]["flagged"] for kind in ("leader_held", "skill", "unfinished"))
    assert "bluff_rate=0," in findings["bluffing"]["evidence"]["honest_reply"]
    assert sum(row["net_chips"] for row in result["seats"]) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("game", "style"), [("cheat", "lies only when forced"), ("cheat-rounds", "never lies")]
)
def test_a_member_is_said_never_to_lie_only_if_the_rules_let_it(game, style):
    setup = read_request("audit", {"game": game}).setup
    assert style_of(setup.catalog.read("honest"), setup.rules).startswith(f"{style};")


@pytest.mark.slow
def test_where_lies_are_forced_it_prices_only_those_made_by_choice():
    result = analyzer.audit(game="cheat", rules="max_turns=40,players=8", budget=5e5, seed=1)
    finding = result.findings.set_index("kind").loc["bluffing"]
    assert "bluff_rate=0," in finding.evidence["honest_reply"]
    assert "forced ones included" in finding.message and "only when forced" in finding.message
    assert "never lies" not in str(result.to_dict())


def test_games_that_never_end_are_flagged():
    found = analyzer.audit(
        game="dice-strict", rules="max_turns=3,players=8", budget=5e5, seed=1
    ).findings
    assert found.set_index("kind").flagged["unfinished"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["random"], "nothing to search"),
        (["--vary", "bluff_rate=0,1"], "Unknown rule option"),
        (["--vary", "pass_price=0:50"], "at most 32"),
        (["--vary", "min_stake=5,50"], "At min_stake=50"),
        (["--vary", "pass_price=0,1", "--budget", "9e5"], "at least 1,000,000"),
    ],
)
def test_bad_input(bluff, arguments, words):
    done = bluff("audit", *arguments)
    assert done.status == 2
    assert words in done.err


@pytest.mark.parametrize(
    "options",
    [
        {"budget": 1e6, "seed": 3},
        pytest.param(
            {"budget": 1.5e6, "vary": "pass_price=0,1,3", "seed": 1}, marks=pytest.mark.slow
        ),
        {"game": "dice-strict", "budget": 5e5, "seed": 2},
    ],
)
def test_a_search_that_has_not_converged_says_so_first_and_draws_no_lesson(options):
    result = analyzer.audit(**options)
    rough = result.findings[result.findings.kind.isin(["seat_advantage", "bluffing", "length"])]
    assert page_of(result).finding().startswith("Too rough to tell")
    assert rough.rough.all() and not rough.flagged.any()
    assert rough.message.str.startswith("Too rough to tell.").all()
    assert "gives up -" not in repr(result) and result.games <= options["budget"]


def test_a_defence_is_tried_on_other_leaders_too():
    finding = analyzer.audit(game="dice-strict", budget=5e5, seed=2).findings.iloc[0]
    evidence, options = finding.evidence, {"game": "dice-strict", "seating": "fixed", "seed": 9}
    trusting = analyzer.simulate(["trusting", evidence["defence"]], games=10_000, **options)
    assert evidence["rival_win_rate_high"] >= trusting.players.win_rate_low[0]
    assert finding.rough == (evidence["rival_win_rate"] > evidence["win_rate"] + 0.1)


@pytest.mark.slow
def test_a_search_that_has_converged_is_believed():
    result = analyzer.audit(game="dice", budget=6e6, seed=1)
    assert (
        page_of(result).finding().startswith("The audit found that the first leader has a forced")
    )
    assert not result.findings.rough.any()
