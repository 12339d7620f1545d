"""The built-in names of the first release. Add nothing here.

Users could not take these names, but may have taken any other. So a user's own strategy or
parameter wins over a built-in name that is not listed, and the line-ups that play when none is
named are made of these alone.
"""

FAMILIES = ("threshold", "adaptive", "counter", "random")
PRESETS = ("honest", "liar", "skeptic", "trusting", "high-roller", "cautious")

# In the order in which they were declared, which fingerprints of format 1 depend on.
_DICE = (
    *("players", "dice", "max_play", "reveal", "all_pass"),
    *("reroll", "force", "finish", "max_turns"),
)
RULE_OPTIONS = {
    "chips": (
        *("players", "decks", "buy_in", "min_stake", "max_stake"),
        *("pass_price", "max_play", "short_stack"),
    ),
    "dice": _DICE,
    "dice-strict": _DICE,
}
_THRESHOLD = (
    *("bluff_rate", "bluff_size", "disguise", "hold_back", "challenge_threshold"),
    *("endgame_threshold", "challenge_rate", "force_rate", "stake", "bluff_stake", "caution"),
)
PARAMETERS = {
    "threshold": _THRESHOLD,
    "adaptive": ("lie_prior", "challenge_prior", "prior_weight", "pooling", "ambition"),
    "counter": _THRESHOLD,
    "random": (),
}
