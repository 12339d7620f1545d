"""The judge's figures in words: costs, prospects and the chance of a lie."""

from analyzer.report.words import counted
from analyzer.rules.metrics import Metric

MARK_SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def in_units(objective: Metric, amount: float) -> float:
    """An amount of the objective as it is shown: in chips, or in points of a rate."""
    return 100 * amount if objective.is_rate else amount


def unit(objective: Metric) -> str:
    """What costs are counted in: "chips", or "points of win rate"."""
    return f"points of {objective.label.lower()}" if objective.is_rate else "chips"


def cost_text(objective: Metric, cost: float) -> str:
    """A cost to the nearest whole unit, which is as near as it is known: "24 chips"."""
    return counted(round(in_units(objective, cost)), "point" if objective.is_rate else "chip")


def prospects_label(objective: Metric) -> str:
    if not objective.is_rate:
        return "Expected net chips"
    return f"Chance to {'lose' if objective.less_is_better else 'win'}, %"


def lie_text(chance: float) -> str:
    """The chance of a lie as a percentage. Only what counting proves is shown as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def lie_sentence(chance: float) -> str:
    if chance in (0, 1):
        return f"Counting proves that the last play is {'a lie' if chance else 'true'}."
    return f"The chance that the last play is a lie is {lie_text(chance)}."
