"""The options and figures of the chip game."""

from typing import Any

from analyzer.errors import InputError
from analyzer.games.cards import RANK_NAMES
from analyzer.rules import metrics
from analyzer.rules.metrics import CHIPS_A_GAME, Metric
from analyzer.rules.options import Option, Share
from analyzer.rules.spec import MAX_SEATS, MOST_CHIPS, GameSpec, Rules, Traits

# Every round costs someone a stake or some cards, so this bounds the length of a game.
MOST_STAKES = 1_000

PAID_PASSES = Metric("paid_passes", "Passes", CHIPS_A_GAME)
PAID_WRONG_CHALLENGES = Metric("paid_wrong_challenges", "Wrong challenges", CHIPS_A_GAME)
_PAYMENTS = (PAID_PASSES, metrics.PAID_CAUGHT, PAID_WRONG_CHALLENGES)

# Other readings of the published rules.
_HOUSE_RULES = (
    Option("stake_per", "play", meaning="what a stake is for", choices=("play", "card")),
    Option(
        "challengers",
        "in_turn",
        meaning="who may challenge a play",
        choices=("in_turn", "next", "anyone"),
    ),
    Option(
        "after_pass",
        "stays",
        meaning="whether a player who has passed has more turns in the round",
        choices=("stays", "sits_out"),
    ),
)


def _state_type(rules: Rules) -> type[Any]:
    from analyzer.games.chips.house import AnyoneChallenges, HouseRules
    from analyzer.games.chips.turn import ChipGame

    if rules["challengers"] == "anyone":
        return AnyoneChallenges
    return ChipGame if all(rules[o.name] == o.default for o in _HOUSE_RULES) else HouseRules


def _cards_each(rules: Rules) -> int:
    return 52 * int(rules["decks"]) // rules.players


def _check(rules: Rules) -> None:
    buy_in, min_stake, max_stake = rules["buy_in"], rules["min_stake"], rules["max_stake"]
    for name in ("min_stake", "pass_price"):
        if rules[name] > buy_in:
            raise InputError(
                f"{name} ({rules[name]:,}) is above buy_in ({buy_in:,}). "
                f"Lower {name} to at most {buy_in:,}, or raise buy_in."
            )
    if 0 < max_stake < min_stake:
        raise InputError(
            f"min_stake ({min_stake:,}) is above max_stake ({max_stake:,}). "
            f"Set max_stake to at least {min_stake:,}, or to 0 for no limit."
        )
    if rules["rake_cap"] and not rules["rake"]:
        raise InputError(
            f"rake_cap ({rules['rake_cap']:,}) limits the rake, but rake is 0. "
            "Set a rake, as in rake=5%, or leave out rake_cap."
        )
    if buy_in > MOST_STAKES * min_stake:
        raise InputError(
            f"buy_in ({buy_in:,}) may be at most {MOST_STAKES:,} times min_stake ({min_stake:,}). "
            f"Lower buy_in, or raise min_stake to at least {-(-buy_in // MOST_STAKES):,}."
        )


def _chips_at_table(rules: Rules) -> int:
    return rules.players * int(rules["buy_in"])


def _unreported(_: Rules) -> dict[Metric, str]:
    return {metrics.LOSS_RATE: "the chip game has a winner but no single loser"}


CHIPS = GameSpec(
    name="chips",
    summary="The card game, played for chips.",
    has=Traits(stakes=True, deck=True),
    state_type=_state_type,
    item="card",
    items="cards",
    largest_hand=_cards_each,
    values=RANK_NAMES,
    options=(
        Option("players", 4, 2, MAX_SEATS, "players at the table"),
        Option("decks", 1, 1, 2, "decks of 52 cards"),
        Option("buy_in", 100, 1, MOST_CHIPS, "chips that each player starts with"),
        Option("min_stake", 5, 1, MOST_CHIPS, "smallest stake of a lead"),
        Option("max_stake", 25, 0, 1_000 * MOST_CHIPS, "largest stake; 0 is no limit"),
        Option("pass_price", 1, 0, MOST_CHIPS, "what a pass costs"),
        Option("max_play", 4, 1, 8, "most cards in one play"),
        Option(
            "short_stack",
            "pass",
            meaning="what a player who cannot match the price may do",
            choices=("pass", "all_in"),
        ),
        *_HOUSE_RULES,
        Share("rake", 0.0, 0, 0.5, "the house's share of the safe"),
        Option("rake_cap", 0, 0, 1_000 * MOST_CHIPS, "most rake from one game; 0 is no limit"),
    ),
    check=_check,
    player_metrics=(
        metrics.WIN_RATE,
        metrics.NET_CHIPS,
        metrics.BUST_RATE,
        metrics.SAFE_WON,
        *_PAYMENTS,
        *metrics.MOVES,
        metrics.LIES_CAUGHT,
    ),
    table_metrics=(
        metrics.TURNS,
        *metrics.MOVES,
        metrics.UNFINISHED_RATE,
        metrics.SAFE,
        metrics.SHED_RATE,
        metrics.RAKE,
    ),
    objectives=(metrics.NET_CHIPS, metrics.WIN_RATE),
    unreported=_unreported,
    payments=_PAYMENTS,
    span=_chips_at_table,
    default_players=("honest", "liar", "skeptic", "high-roller"),
)
