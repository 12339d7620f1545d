"""Rules and strategies for Hypothesis to draw."""

import pytest
from hypothesis import strategies as st

from analyzer.engine.kernels import capacity_for
from analyzer.games import GAMES, read_rules
from analyzer.lanes import I16
from analyzer.text.words import written

seeds = st.integers(0, 2**63 - 1)
indices = st.integers(0, 10**13)


@st.composite
def house_rules(draw):
    rake = draw(st.just(0) | st.integers(1, 5000)) / 10_000
    return {
        "stake_per": draw(st.sampled_from(["play", "card"])),
        "challengers": draw(st.sampled_from(["in_turn", "next", "anyone"])),
        "after_pass": draw(st.sampled_from(["stays", "sits_out"])),
        "rake": rake,
        "rake_cap": draw(st.sampled_from([0, 1, 12, 40_000, 10**9])) if rake else 0,
    }


@st.composite
def chip_rules(draw, house=True):
    buy_in = draw(st.integers(1, 150) | st.sampled_from([4095, 4096, 40_000, 10**6]))
    least = -(-buy_in // 1000)
    min_stake = draw(st.integers(least, max(least, buy_in // 8)) | st.integers(least, buy_in))
    return (draw(st.just({}) | house_rules()) if house else {}) | {
        "players": draw(st.integers(2, 8)),
        "decks": draw(st.integers(1, 2)),
        "buy_in": buy_in,
        "min_stake": min_stake,
        "max_stake": draw(st.just(0) | st.integers(min_stake, 6 * min_stake)),
        "pass_price": draw(st.integers(0, min(buy_in, 3)) | st.integers(0, buy_in)),
        "max_play": draw(st.integers(1, 8)),
        "short_stack": draw(st.sampled_from(["pass", "all_in"])),
    }


@st.composite
def dice_rules(draw):
    force = draw(st.booleans())
    return {
        "players": draw(st.integers(2 if force else 3, 8)),
        "dice": draw(st.integers(1, 15)),
        "max_play": draw(st.integers(0, 4) | st.integers(0, 15)),
        "reveal": draw(st.sampled_from(["top", "play", "random"])),
        "all_pass": draw(st.sampled_from(["discard", "pickup"])),
        "reroll": draw(st.booleans()),
        "force": force,
        "finish": draw(st.sampled_from(["first", "last"])),
        "max_turns": draw(st.just(150) | st.integers(1, 40)),
    }


@st.composite
def cheat_rules(draw):
    ranks = draw(st.sampled_from(["ascending", "adjacent", "round"]))
    return {
        "players": draw(st.integers(2, 8)),
        "decks": draw(st.integers(1, 2)),
        "max_play": draw(st.integers(1, 8)),
        "ranks": ranks,
        "passing": ranks == "round" and draw(st.booleans()),
        "challengers": draw(st.sampled_from(["anyone", "next"])),
        "after_challenge": draw(st.sampled_from(["next", "winner", "skip_loser"])),
        "finish": draw(st.sampled_from(["first", "last"])),
        "max_turns": draw(st.just(80) | st.integers(1, 25)),
    }


RULES = {"chips": chip_rules(), "dice": dice_rules(), "cheat": cheat_rules()}


def for_the_small_kernel(game, possible):
    return possible.filter(lambda rules: capacity_for(read_rules(GAMES[game], rules)).amount == I16)


every_game = pytest.mark.parametrize(
    ("game", "possible"),
    [
        *(
            pytest.param(game, for_the_small_kernel(game, possible), id=game)
            for game, possible in (RULES | {"chips": chip_rules(house=False)}).items()
        ),
        # With every family in them, the other kernels take minutes to compile.
        *(
            pytest.param(game, possible, id=f"any-{game}", marks=pytest.mark.slow)
            for game, possible in RULES.items()
        ),
    ],
)


def values_of(option):
    if isinstance(option.default, bool):
        return st.booleans()
    ends = st.sampled_from([option.default, option.low, option.high])
    if isinstance(option.default, int):
        return ends | st.integers(option.low, min(option.high, option.low + 40))
    return ends | st.floats(option.low, option.high)


@st.composite
def strategies_of(draw, family):
    """The text of a strategy of this family, with every parameter drawn."""
    values = (f"{o.name}={written(draw(values_of(o)))}" for o in family.options())
    return f"{family.name}:{','.join(values)}"
