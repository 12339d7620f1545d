"""Formats numbers, names and lists for sentences and tables."""

import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from analyzer.rules.metrics import (
    CHALLENGED_SHARE,
    LIE_SHARE,
    NET_CHIPS,
    RAKE,
    TURNS,
    TURNS_P90,
    Metric,
)
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.schema.answer import Answer
from analyzer.schema.rows import Measured, MemberRow, PlayerRow
from analyzer.stats.estimates import Estimate
from analyzer.text.words import listing, written

UNKNOWN = "n/a"
# Unicode's bidirectional controls. They reorder what follows them, so they could disguise it.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class HasName(Protocol):
    @property
    def name(self) -> str: ...


def plain(text: str) -> str:
    """Escape the characters in a user's text that could control a terminal or reorder text."""
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") or c in _BIDI_CONTROLS else c
        for c in text
    )


def names(rows: Sequence[HasName]) -> list[str]:
    """The rows' names, escaped for display, and numbered where they repeat."""
    repeats, seen = Counter(row.name for row in rows), Counter[str]()
    shown = []
    for name in (row.name for row in rows):
        seen[name] += 1
        shown.append(plain(name) + (f" #{seen[name]}" if repeats[name] > 1 else ""))
    return shown


def best_first(metric: Metric, rows: Sequence[PlayerRow]) -> list[tuple[str, PlayerRow]]:
    """Pairs of display name and row, sorted from the best on `metric` to the worst."""
    pairs = zip(names(rows), rows, strict=True)
    return sorted(pairs, key=lambda pair: -metric.merit(pair[1][metric].value))


def rake_note(rules: Rules, row: Measured) -> str:
    """A note on what the house kept at the row's table, and how that lowers the fair share."""
    fair = number(NET_CHIPS, rules.fair_share(NET_CHIPS, row.rake))
    return (
        f"The house kept {with_interval(RAKE, row[RAKE])} chips a game. Nets are after that rake, "
        f"so the fair share is {fair}, and a player must beat it by as much to break even."
    )


def untrained_warning(policies: Sequence[str]) -> str:
    """A sentence on some policies that play rules for which they were not trained."""
    who = f"{listing([plain(name) for name in policies])} {'was' if len(policies) == 1 else 'were'}"
    return f"But {who} not trained for these rules, so this may not show adapted play."


def number(metric: Metric, value: float | None, decimals: int = 1, signed: bool = False) -> str:
    """Format a value of `metric`: a rate as a percentage, and None as "n/a"."""
    if value is None:
        return UNKNOWN
    sign = "+" if metric.signed or signed else ""
    if metric.is_rate:
        return f"{100 * value:{sign}z,.{decimals}f}%"
    return f"{value:{sign}z,.{decimals}f}"


def decimals_for(metric: Metric, estimates: Iterable[Estimate]) -> int:
    """How many decimals show two significant digits of the median interval's width, up to 6."""
    if metric == TURNS_P90:
        return 0
    spans = (ends[1] - ends[0] for estimate in estimates if (ends := estimate.ends))
    widths = sorted(width for width in spans if width > 0)  # exact figures are left out
    width = widths[len(widths) // 2] * (100 if metric.is_rate else 1) if widths else 0
    return min(6, max(0, 1 - math.floor(math.log10(width)))) if width > 0 else 1


def interval(metric: Metric, estimate: Estimate, decimals: int, signed: bool = False) -> str:
    """Format an estimate's interval as `+4.6 to +5.0`, or as "n/a" if it has none."""
    ends = [number(metric, end, decimals, signed) for end in estimate.ends or ()]
    return " to ".join(ends) or UNKNOWN


def with_interval(metric: Metric, estimate: Estimate, signed: bool = False) -> str:
    """Format an estimate with its interval, as in `+4.80 (+4.60 to +5.00)`."""
    decimals = decimals_for(metric, [estimate])
    value = number(metric, estimate.value, decimals, signed)
    return f"{value} ({interval(metric, estimate, decimals, signed)})" if estimate.ends else value


def score_text(metric: Metric, row: Measured) -> str:
    """A player's score as a phrase to follow their name: `nets +4.8 (...) chips a game`."""
    amount = with_interval(metric, row[metric])
    if not metric.is_rate:
        return f"nets {amount} chips a game"
    return f"{'loses' if metric.less_is_better else 'wins'} {amount} of games"


def table_summary(summary: Measured, which: str = "such a") -> str:
    """A sentence on how often a table lies and challenges, and how long its games last."""
    lies, challenged, turns = (
        with_interval(metric, summary[metric]) for metric in (LIE_SHARE, CHALLENGED_SHARE, TURNS)
    )
    return (
        f"At {which} table {lies} of plays are lies, {challenged} are challenged, "
        f"and a game lasts {turns} turns."
    )


def field_name(field: Sequence[MemberRow], shorten: Callable[[list[str]], list[str]] = list) -> str:
    """Name a field of opponents: one strategy, a list of seated ones, or "a mix of" several."""
    who = shorten(names(field))
    if len(field) == 1 or any(row.seated for row in field):
        return listing(who)
    if len(field) > 4:
        return f"a mix of {len(field)} strategies"
    return "a mix of " + listing(
        [f"{name} ({row.weight:.0%})" for name, row in zip(who, field, strict=True)]
    )


def point_name(point: Mapping[str, OptionValue]) -> str:
    """Name a point of a grid by its settings, as in `stake=5, players=3`."""
    return plain(", ".join(f"{name}={written(value)}" for name, value in point.items()))


def short_listing(parts: Sequence[str], others: str = "others") -> str:
    """List up to three parts by name. If there are more, only count them: `12 others`."""
    return listing(parts) if len(parts) <= 3 else f"{len(parts):,} {others}"


def counted(count: int, one: str, many: str | None = None) -> str:
    """A count with its noun in the right number: `1 game`, `2,000 games`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def heading(result: Answer) -> str:
    """One line on what was played: how many games, of which game and rules, and the seed."""
    header, varied = result.header, {axis.name for axis in result.axes if axis.kind == "rule"}
    changes = {name: value for name, value in result.rules.changes.items() if name not in varied}
    game = header.game + (f" ({point_name(changes)})" if changes else "")
    seed = f", seed {header.seed}" if result.is_random else ""
    return f"{counted(header.games, 'game')} of {game}{seed}"
