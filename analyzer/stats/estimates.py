"""Means and rates with 95% intervals, from exact sums over independent groups of games."""

import math
from dataclasses import astuple, dataclass
from functools import lru_cache
from statistics import NormalDist

CONFIDENCE = 0.95
# How many standard errors a normal interval reaches to either side.
NORMAL_REACH = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Sums:
    """The sum and the sum of squares of a figure's totals, over groups of `group` games each.

    Groups are independent of each other, though the games within one need not be.
    """

    total: int
    squares: int
    games: int
    group: int = 1

    @property
    def groups(self) -> int:
        return self.games // self.group

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def error(self) -> float:
        """The standard error of the mean. It needs two groups."""
        # In integers, this difference loses nothing.
        spread = self.groups * self.squares - self.total**2
        return math.sqrt(spread / (self.groups - 1)) / self.games


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval and standard error. What too few games cannot say is None."""

    # Naming int keeps a whole number whole when it is read back from a file.
    value: int | float | None
    low: int | float | None = None
    high: int | float | None = None
    error: float | None = None

    def __float__(self) -> float:
        return math.nan if self.value is None else float(self.value)

    def __neg__(self) -> "Estimate":
        value, high, low = (None if x is None else -x for x in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.error)

    def __sub__(self, amount: float) -> "Estimate":
        value, low, high = (
            None if x is None else x - amount for x in (self.value, self.low, self.high)
        )
        return Estimate(value, low, high, self.error)

    def __mul__(self, count: int) -> "Estimate":
        return Estimate(*(None if x is None else x * count for x in astuple(self)))

    @property
    def complement(self) -> "Estimate":
        """One minus this estimate, which must be of a share."""
        value, high, low = (None if x is None else 1 - x for x in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.error)

    @property
    def ends(self) -> tuple[float, float] | None:
        return None if self.low is None or self.high is None else (self.low, self.high)


def mean_estimate(sums: Sums, floor: float = -math.inf, span: float = 0) -> Estimate:
    """Estimate a mean, with Student's t interval over the groups, cut off at `floor`.

    A sample without any spread does not show that there is none: some share of games too small to
    have turned up could differ by as much as `span`, and the interval allows for that.
    """
    if sums.groups < 2:
        return Estimate(sums.mean if sums.games else None)
    margin = t_quantile((1 + CONFIDENCE) / 2, sums.groups - 1) * sums.error
    if not margin:
        margin = span * unseen_share(sums.games)
    return Estimate(sums.mean, max(floor, sums.mean - margin), sums.mean + margin, sums.error)


def bounded_estimate(sums: Sums, most: float) -> Estimate:
    """Estimate the mean of a figure from 0 to `most`, with Student's t interval.

    The interval is widened to at least what games too rare to have turned up could change.
    """
    found = mean_estimate(sums)
    if found.high is None:
        return found
    margin = max(found.high - sums.mean, most * unseen_share(sums.games))
    low, high = max(0.0, sums.mean - margin), min(float(most), sums.mean + margin)
    return Estimate(sums.mean, low, high, sums.error)


def skewed_estimate(sums: Sums, most: int) -> Estimate:
    """Estimate the mean of a skewed figure from 0 to `most`, which is 0 in most games.

    The interval is that of `rate_estimate`, scaled up to `most`. Its upper end also allows for
    games too rare to have turned up.
    """
    if sums.groups < 2:
        return Estimate(sums.mean if sums.games else None)
    share, error = sums.mean / most, sums.error / most
    low, high = wilson(
        share, share * (1 - share) / error**2 if error else sums.games, sums.groups - 1
    )
    high = min(1.0, max(high, share + unseen_share(sums.games)))
    return Estimate(sums.mean, most * low, most * high, sums.error)


def rate_estimate(sums: Sums) -> Estimate:
    """Estimate a rate, with Wilson's interval.

    Games in a group may be correlated, so it uses the effective sample size: the number of
    independent games that would give the same standard error.
    """
    if sums.groups < 2:
        return Estimate(sums.mean if sums.games else None)
    rate = sums.mean
    size = rate * (1 - rate) / sums.error**2 if sums.error else sums.games
    return Estimate(rate, *wilson(rate, size, sums.groups - 1), sums.error)


def wilson(rate: float, size: float, freedom: int) -> tuple[float, float]:
    """Return Wilson's (1927) score interval for a rate that was seen in `size` trials.

    It uses Student's quantile, with `freedom` degrees of freedom, in place of the normal one.
    """
    z2_over_n = t_quantile((1 + CONFIDENCE) / 2, freedom) ** 2 / size
    middle = (rate + z2_over_n / 2) / (1 + z2_over_n)
    margin = math.sqrt(z2_over_n * rate * (1 - rate) + z2_over_n**2 / 4) / (1 + z2_over_n)
    return 0.0 if rate == 0 else middle - margin, 1.0 if rate == 1 else middle + margin


def standard_deviation(total: int, squares: int, games: int) -> float | None:
    """Return one game's sample standard deviation, from the sum and squares of single games."""
    return Sums(total, squares, games).error * math.sqrt(games) if games > 1 else None


def unseen_share(games: int, chance: float = 1 - CONFIDENCE) -> float:
    """Return how high a rate could be, if it was not seen once in `games`.

    This is the upper end of the exact interval (Clopper and Pearson, 1934) that misses with this
    `chance`. At 5% it is about 3.7 / games.
    """
    return -math.expm1(math.log(chance / 2) / games)


def difference(a: Estimate, b: Estimate) -> Estimate:
    """Estimate a - b, where the two come from separate games.

    The intervals are combined by MOVER (Zou and Donner, 2008), which keeps their asymmetry.
    """
    if a.value is None or b.value is None:
        return Estimate(None)
    value = a.value - b.value
    if a.low is None or a.high is None or b.low is None or b.high is None:
        return Estimate(value)
    below = math.hypot(a.value - a.low, b.high - b.value)
    above = math.hypot(a.high - a.value, b.value - b.low)
    return Estimate(value, value - below, value + above, math.hypot(a.error or 0, b.error or 0))


@lru_cache(maxsize=4_096)
def t_quantile(level: float, freedom: int) -> float:
    """Return a quantile of Student's t distribution, with `freedom` degrees of freedom."""
    if freedom < 30:
        from scipy.special import stdtrit

        return float(stdtrit(freedom, level))
    # Fisher's series (Abramowitz and Stegun, 26.7.5) spares most runs the import of SciPy.
    z = NormalDist().inv_cdf(level)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, start=1))
