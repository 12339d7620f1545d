"""The rules, as a policy is shown them. `max_turns` is left out, as it only cuts games short."""

from analyzer.lanes import Lanes
from analyzer.rules.options import BASIS_POINTS
from analyzer.strategies.families.policy.amounts import level, top_stake
from analyzer.strategies.families.policy.feature import Feature
from analyzer.strategies.families.policy.info_state import InfoState


def _number(option: str, least: int, most: int) -> Feature:
    def of(s: InfoState) -> Lanes:
        return s.view.rules[option] - least

    return Feature(f"rule_{option}", most - least, of, options=(option,))


def _switch(option: str) -> Feature:
    return Feature(f"rule_{option}", 1, lambda s: s.view.switched_on(option), options=(option,))


def _choice(option: str, choice: str) -> Feature:
    def of(s: InfoState) -> Lanes:
        return s.view.chosen(option, choice)

    return Feature(f"rule_{option}_{choice}", 1, of, options=(option,), choice=choice)


def _amount(option: str, whole: str, levels: int) -> Feature:
    """An amount of chips, in steps of 1 / `levels` of the amount `whole`."""

    def of(s: InfoState) -> Lanes:
        return level(s.view.rules[option], s.view.rules[whole], levels)

    return Feature(f"rule_{option}", 10, of, options=(option, whole))


OF_THE_RULES = (
    _number("players", 2, 8),
    _number("decks", 1, 2),
    _number("dice", 1, 15),
    Feature("rule_max_play", 8, lambda s: s.view.legal.limit - 1, options=("max_play",)),
    _amount("min_stake", "buy_in", 40),
    Feature(
        "rule_max_stake",
        10,
        lambda s: level(top_stake(s.view), s.view.rules["buy_in"], 10),
        options=("max_stake", "buy_in"),
    ),
    _amount("pass_price", "min_stake", 5),
    Feature(
        "rule_rake", 10, lambda s: level(s.view.rules["rake"], BASIS_POINTS, 40), options=("rake",)
    ),
    _amount("rake_cap", "buy_in", 20),
    _choice("short_stack", "all_in"),
    _choice("stake_per", "card"),
    _choice("challengers", "next"),
    _choice("challengers", "anyone"),
    _choice("after_pass", "sits_out"),
    _choice("reveal", "play"),
    _choice("reveal", "random"),
    _choice("all_pass", "pickup"),
    _switch("reroll"),
    _switch("force"),
    _choice("finish", "last"),
    _choice("ranks", "adjacent"),
    _choice("ranks", "round"),
    _switch("passing"),
    _choice("after_challenge", "winner"),
    _choice("after_challenge", "skip_loser"),
)
