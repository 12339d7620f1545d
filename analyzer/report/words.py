"""Numbers and names as a reader should see them."""

import math
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from analyzer.games import GAMES
from analyzer.rules.metrics import OBJECTIVES, Metric
from analyzer.rules.spec import Rules
from analyzer.rules.words import written

Json = Mapping[str, Any]
UNKNOWN = "n/a"
# Control characters and those that reorder what follows them could disguise other text.
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def rules_of(result: Json) -> Rules:
    game = GAMES[result["game"]]
    return Rules(game, {o.name: o.default for o in game.options} | result["rules"])


def objective_of(result: Json) -> Metric:
    return OBJECTIVES[result["objective"]]


def changed_rules(result: Json) -> list[str]:
    defaults = {option.name: option.default for option in GAMES[result["game"]].options}
    varied = {axis["name"] for axis in result.get("varied", ())}
    fixed = {name: value for name, value in result["rules"].items() if name not in varied}
    return [f"{name}={written(value)}" for name, value in fixed.items() if value != defaults[name]]


def plain(text: str) -> str:
    """A user's text, with anything that could steer a terminal spelled out."""
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") or c in _REORDERING else c
        for c in text
    )


def names(rows: Sequence[Json]) -> list[str]:
    """The rows' names, numbered where they repeat."""
    repeats, seen = Counter(row["name"] for row in rows), Counter[str]()
    shown = []
    for name in (row["name"] for row in rows):
        seen[name] += 1
        shown.append(plain(name) + (f" #{seen[name]}" if repeats[name] > 1 else ""))
    return shown


def best_first(metric: Metric, rows: Sequence[Json]) -> list[tuple[str, Json]]:
    """Each row with its name."""
    pairs = zip(names(rows), rows, strict=True)
    return sorted(pairs, key=lambda pair: pair[1][metric.name], reverse=not metric.less_is_better)


def number(metric: Metric, value: float | None, decimals: int = 1, signed: bool = False) -> str:
    if value is None:
        return UNKNOWN
    sign = "+" if metric.signed or signed else ""
    if metric.is_rate:
        return f"{100 * value:{sign}z,.{decimals}f}%"
    return f"{value:{sign}z,.{decimals}f}"


def decimals_for(metric: Metric, rows: Sequence[Json], key: str | None = None) -> int:
    """Enough decimals to show the typical interval of a column, and no more."""
    key = key or metric.name
    known = [row for row in rows if row.get(f"{key}_low") is not None]
    widths = sorted(row[f"{key}_high"] - row[f"{key}_low"] for row in known)
    width = widths[len(widths) // 2] * (100 if metric.is_rate else 1) if widths else 0
    return min(6, max(0, 1 - math.floor(math.log10(width)))) if width > 0 else 1


def interval(
    metric: Metric, row: Json, decimals: int, key: str | None = None, signed: bool = False
) -> str:
    low, high = (row.get(f"{key or metric.name}_{end}") for end in ("low", "high"))
    if low is None:
        return UNKNOWN
    return f"{number(metric, low, decimals, signed)} to {number(metric, high, decimals, signed)}"


def with_interval(metric: Metric, row: Json, key: str | None = None, signed: bool = False) -> str:
    """For a sentence: `+4.8 (+4.6 to +5.0)`."""
    decimals = decimals_for(metric, [row], key)
    value = number(metric, row[key or metric.name], decimals, signed)
    span = interval(metric, row, decimals, key, signed)
    return value if span == UNKNOWN else f"{value} ({span})"


def score(metric: Metric, row: Json) -> str:
    """What a player achieves, as the rest of a sentence that begins with their name."""
    if not metric.is_rate:
        return f"nets {with_interval(metric, row)} chips a game"
    return f"{'loses' if metric.less_is_better else 'wins'} {with_interval(metric, row)} of games"


def field_name(field: Sequence[Json]) -> str:
    if len(field) == 1:
        return plain(field[0]["name"])
    if len(field) > 4:
        return f"a mix of {len(field)} strategies"
    return "a mix of " + listing([f"{plain(row['name'])} ({row['weight']:.0%})" for row in field])


def listing(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def heading(result: Json) -> str:
    """What was played, in one line."""
    if "studies" in result:  # each has rules of its own, and may have its own seed
        return f"{counted(result['games'], 'game')} in a batch"
    changes = changed_rules(result)
    game = result["game"] + (f" ({', '.join(changes)})" if changes else "")
    return f"{counted(result['games'], 'game')} of {game}, seed {result['seed']}"
