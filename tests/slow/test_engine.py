"""The engine against the C program, on tables drawn at random and on very many default games."""

import random
from collections.abc import Mapping, Sequence
from math import hypot, sqrt
from statistics import NormalDist, fmean
from typing import Any

import pytest

import analyzer
from tests import baseline

pytestmark = pytest.mark.slow

_TABLES = 60


def test_tables_drawn_at_random():
    draw = random.Random(1)
    for game in ("chips", "dice", "cheat"):
        found = [_gaps(game, 100_000, *_table(game, draw), seed) for seed in range(_TABLES)]
        _check(f"{game}, {_TABLES} drawn tables", [gap for gaps in found for gap in gaps])


def test_house_rules_drawn_at_random():
    draw, gaps = random.Random(2), []
    for seed in range(_TABLES):
        rules, seats = _table("chips", draw)
        rules |= {
            "stake_per": draw.choice(["play", "card"]),
            "challengers": draw.choice(["in_turn", "next", "anyone"]),
            "after_pass": draw.choice(["stays", "sits_out"]),
            "rake": draw.randint(1, 5000) / 10_000,
            "rake_cap": draw.choice([0, 10, 50]),
        }
        gaps += _gaps("chips", 100_000, rules, seats, seed)
    _check(f"house rules, {_TABLES} drawn tables", gaps)


@pytest.mark.parametrize(
    ("game", "games"),
    [("chips", 3 * 10**7), ("dice", 10**8), ("cheat", 3 * 10**6), ("cheat-rounds", 10**7)],
)
def test_very_many_default_games(game, games):
    _check(f"{game}, {games:,} default games", _gaps(game, games, {}, [{}] * 4, 1))


def _check(what, gaps):
    # Chance alone passes this limit once in a thousand times.
    limit, worst = NormalDist().inv_cdf(1 - 0.0005 / len(gaps)), max(map(abs, gaps))
    typical = sqrt(fmean(gap**2 for gap in gaps))
    told = f"{len(gaps)} figures, typically {typical:.2f} standard errors from C"
    print(f"{what}: {told}, at worst {worst:.2f} (limit {limit:.2f})")
    assert worst < limit


def _gaps(
    game: str, games: int, rules: Mapping[str, Any], seats: Sequence[Mapping[str, Any]], seed: int
) -> list[float]:
    theirs = baseline.play(game, games, {**rules, "seed": seed + 1}, seats)
    players = baseline.as_strategies(seats)
    ours = analyzer.simulate(
        players, game=game, rules=rules, games=games, seed=seed, seating="fixed"
    )
    result, gaps = ours.to_dict(), []
    turns_error = sqrt(max(theirs["turns_squared"] - theirs["turns"] ** 2, 0) / games)
    for name, known in theirs.items():
        rows = result["players"] if isinstance(known, list) else [result["summary"]]
        for row, value in zip(rows, known if len(rows) > 1 else [known], strict=True):
            if name in row:
                # The longer arm of the interval, and never less than one case or C's last decimal.
                arm = max(row[f"{name}_high"] - row[name], row[name] - row[f"{name}_low"])
                error = max(arm / 1.96, 1 / games, 1e-6)
                # Where nearly all games run to the limit, only one side may have seen one end.
                their_error = turns_error if value == theirs["turns"] else error
                gaps.append((row[name] - value) / hypot(error, their_error))
    return gaps


def _table(game: str, draw: random.Random) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    pick, between = draw.choice, draw.randint
    rules: dict[str, Any] = {"players": between(3, 8)}
    if game == "chips":
        rules |= {"decks": between(1, 2), "buy_in": between(20, 200), "min_stake": between(1, 10)}
        rules |= {"max_stake": pick([0, 10, 30]), "pass_price": between(0, 5)}
        rules |= {"max_play": between(1, 8), "short_stack": pick(["pass", "all_in"])}
    elif game == "cheat":
        ranks = pick(["ascending", "adjacent", "round"])
        rules |= {"players": between(2, 8), "decks": between(1, 2), "max_play": between(1, 8)}
        rules |= {"ranks": ranks, "passing": ranks == "round" and pick([False, True])}
        rules |= {"challengers": pick(["anyone", "next"]), "finish": pick(["first", "last"])}
        rules |= {"after_challenge": pick(["next", "winner", "skip_loser"])}
        rules |= {"max_turns": pick([60, 300])}
    else:
        rules |= {"dice": between(1, 15), "max_play": between(0, 4), "max_turns": pick([20, 200])}
        rules |= {"reveal": pick(["top", "play", "random"]), "finish": pick(["first", "last"])}
        rules |= {"all_pass": pick(["discard", "pickup"])}
        rules |= {"reroll": pick([False, True]), "force": pick([False, True])}
    chances = ["bluff_rate", "hold_back", "force_rate", "caution"]
    chances += ["challenge_threshold", "endgame_threshold"]
    seats = [
        {name: round(draw.random(), 2) for name in chances}
        | {"challenge_rate": pick([0, 0.2]), "bluff_size": between(1, 4)}
        | {"disguise": pick([False, True]), "stake": between(1, 40), "bluff_stake": between(1, 40)}
        for _ in range(rules["players"])
    ]
    return rules, seats
