"""Words that the pages and plots of the searches share."""

from analyzer.report.words import Json, plain, with_interval
from analyzer.rules.metrics import Metric


def gap_metric(objective: Metric, name: str, label: str) -> Metric:
    """A difference in the objective, which is never shown with a plus sign."""
    return Metric(name, label, objective.unit)


def gap(objective: Metric, row: Json, key: str) -> str:
    """For a sentence: `1.2 (1.0 to 1.4) chips a game`."""
    amount = with_interval(gap_metric(objective, key, ""), row)
    if objective.is_rate:
        return f"{amount.replace('%', '')} points of {objective.label.lower()}"
    return f"{amount} chips a game"


def parameters_of(spelled: str) -> dict[str, str]:
    """The values in a strategy that is written out in full."""
    pairs = (part.partition("=") for part in spelled.partition(":")[2].split(","))
    return {plain(name): value for name, _, value in pairs if name}
