"""How strong `counter` and `adaptive` are: the figures of docs/strategies.md."""

import random
from itertools import product
from statistics import median

import pytest

import analyzer
from analyzer.strategies.presets import THRESHOLD_PRESETS

pytestmark = pytest.mark.slow

EXTREMES = (
    "threshold:bluff_rate=0,challenge_threshold=1,stake=25",
    "threshold:bluff_rate=1,challenge_threshold=1",
    "threshold:bluff_rate=0,challenge_threshold=0.05,stake=25",
)
NAMED = ("threshold", *THRESHOLD_PRESETS)
# The worst for `adaptive` that a search found.
HARDEST = (
    "threshold:bluff_rate=1,bluff_size=4,challenge_threshold=0.97,endgame_threshold=0.84,"
    "stake=25,bluff_stake=12,caution=0.39"
)
DRAWN_FIELDS = 500
# What is measured in each game, and what an equal player gets.
CHEAT = ("cheat", "cheat-rounds")
FIGURES = {"chips": ("net_chips", 0.0)} | dict.fromkeys(("dice-strict", *CHEAT), ("win_rate", 0.25))
CHEAT_FIELDS = ("threshold", "honest", "liar", "skeptic", "trusting")


WARY = "challenge_threshold=0.8"


@pytest.mark.parametrize(
    ("player", "field", "game", "by", "rules"),
    [
        (f"counter:{WARY},stake=5", f"threshold:{WARY}", "chips", 0, ""),
        ("counter:challenge_threshold=0.2", "threshold", "dice-strict", 0, ""),
        *(("counter", field, "chips", 0, "") for field in (*NAMED, f"threshold:{WARY}")),
        *(("adaptive", f, "chips", 20, "") for f in (*NAMED, *EXTREMES, "counter", "random")),
        *(("adaptive", f, "dice-strict", 0, "") for f in (*NAMED, "counter", "random")),
        ("adaptive", "threshold:force_rate=1", "dice-strict", 0, "force=true"),
        *(("adaptive", f, game, 0, "") for game in CHEAT for f in (*CHEAT_FIELDS, "counter")),
        *(("counter", f, "cheat", 0, "") for f in CHEAT_FIELDS[:-1]),
        ("counter:challenge_threshold=0.2", "threshold", "cheat-rounds", 0, ""),
    ],
)
def test_it_beats_a_field(player, field, game, by, rules):
    assert beats(player, field, game, by, rules)


@pytest.mark.parametrize(
    ("player", "field", "game", "rules"),
    [
        ("counter:challenge_threshold=0.5,stake=5", "threshold", "chips", ""),
        ("adaptive", HARDEST, "chips", ""),
        ("adaptive", "honest", "dice-strict", "max_play=1"),
        ("counter", "trusting", "cheat", ""),
        ("counter", "threshold", "cheat-rounds", ""),
    ],
)
def test_a_weakness_that_the_docs_state_is_still_there(player, field, game, rules):
    assert not beats(player, field, game, 0, rules)


def test_a_player_who_never_lies_or_challenges_beats_adaptive():
    meek = "honest:challenge_threshold=1,endgame_threshold=1,stake=25"
    assert beats(meek, "adaptive", "chips", 60, "")


# At dice, some fields leave little to skill, and no one gets more than an equal share.
@pytest.mark.parametrize(
    ("kind", "game", "share"),
    [("grid", "chips", 1), ("drawn", "chips", 1), ("drawn", "dice-strict", 0.9)],
)
def test_adaptive_is_ahead_of_many_fields(kind, game, share):
    drawn = [draw_field(random.Random(seed)) for seed in range(DRAWN_FIELDS)]
    fields = grid_fields() if kind == "grid" else drawn
    rows = sorted(against("adaptive", f, game, 4_800, seed) for seed, f in enumerate(fields))
    even = FIGURES[game][1]
    ahead, behind = sum(low > even for _, low, _ in rows), sum(high < even for *_, high in rows)
    print(
        f"{game}: adaptive against {len(rows)} {kind} fields: ahead of {ahead}, behind {behind}, "
        f"median {median(row[0] for row in rows):.3g}, least {rows[0][0]:.3g}"
    )
    assert ahead >= share * len(rows)


def against(
    player: str, field: str, game: str, games: int, seed: int = 1, rules: str = ""
) -> list[float]:
    """The player's figure, then the ends of its interval."""
    result = analyzer.simulate([player, field], game=game, rules=rules, games=games, seed=seed)
    row = result.to_dict()["players"][0]
    return [row[FIGURES[game][0] + end] for end in ("", "_low", "_high")]


def beats(player, field, game, by, rules):
    mean, low, high = against(player, field, game, 200_000, rules=rules)
    played = f"{game} with {rules}" if rules else game
    print(f"{played}: {player} against {field}: {mean:.4g} ({low:.4g} to {high:.4g})")
    return low > FIGURES[game][1] + by


def grid_fields() -> list[str]:
    lies = [(0, 1), (0.5, 1), (0.5, 4), (1, 1), (1, 2), (1, 3), (1, 4)]
    grid = product(lies, (0, 0.5, 0.9, 1), (0, 1), (5, 25), (5, 25))
    return [
        f"threshold:bluff_rate={rate},bluff_size={size},challenge_threshold={bar},"
        f"endgame_threshold={last_bar},stake={stake},bluff_stake={bluff_stake}"
        for (rate, size), bar, last_bar, stake, bluff_stake in grid
    ]


def draw_field(draws: random.Random) -> str:
    """Ends of ranges are drawn often, since players who always or never do a thing differ most."""

    def share(zero: float, top: float = 1) -> float:
        return 0 if draws.random() < zero else round(draws.uniform(0, top), 2)

    def stake() -> int:
        return draws.choice([5, 25, draws.randint(5, 25)])

    values = {
        "bluff_rate": 1 if draws.random() < 0.1 else share(0.2),
        "bluff_size": draws.choice([1, 1, 2, 3, 4]),
        "disguise": draws.random() < 0.5,
        "hold_back": share(0.6),
        "challenge_threshold": round(1 - share(0.15), 2),
        "endgame_threshold": share(0.6),
        "challenge_rate": share(0.7, top=0.6),
        "stake": stake(),
        "bluff_stake": stake(),
        "caution": share(0.6),
    }
    return "threshold:" + ",".join(f"{name}={value}" for name, value in values.items())
