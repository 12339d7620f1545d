"""When a run that aims for a precision looks at its interval."""

from collections.abc import Iterator

from analyzer.stats.estimates import Estimate

# Enough that the width of an interval is itself well known, and a lucky one cannot end the run.
LEAST_SAMPLE = 10_000


def looks(most: int, group: int) -> Iterator[int]:
    """The games played at each look. They are fixed beforehand, and about a tenth apart."""
    games = 0
    while games < most:
        games = min(most, games - (-max(LEAST_SAMPLE, games // 10) // group) * group)
        yield games


def is_within(estimate: Estimate, precision: float) -> bool:
    """Only the width counts: to stop on where the interval lies would break it."""
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return False
    return max(estimate.high - estimate.value, estimate.value - estimate.low) <= precision
