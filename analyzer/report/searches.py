"""Words that the pages and plots of the searches share."""

from analyzer.report.words import Json, plain, with_interval
from analyzer.rules.figures import Figure


def gap_figure(objective: Figure, name: str, label: str) -> Figure:
    """A difference in the objective, which is never shown with a plus sign."""
    return Figure(name, label, objective.unit)


def gap(objective: Figure, row: Json, key: str) -> str:
    """For a sentence: `1.2 (1.0 to 1.4) chips a game`."""
    amount = with_interval(gap_figure(objective, key, ""), row)
    if objective.is_rate:
        return f"{amount.replace('%', '')} points of {objective.label.lower()}"
    return f"{amount} chips a game"


def parameters_of(spelled: str) -> dict[str, str]:
    """The values in a strategy that is written out in full."""
    pairs = (part.partition("=") for part in spelled.partition(":")[2].split(","))
    return {plain(name): value for name, _, value in pairs if name}
