"""Every strategy that a result mentions, whichever command made it."""

from collections.abc import Iterator, Mapping

from analyzer.report.words import Json


def strategies_in(result: Json) -> list[Json]:
    """The distinct pairs of `name` and `strategy`, in the order that they first appear."""
    return [{"name": name, "strategy": text} for name, text in dict.fromkeys(_pairs(result))]


def _pairs(part: object) -> Iterator[tuple[str, str]]:
    if isinstance(part, Mapping):
        if isinstance(part.get("strategy"), str):
            yield str(part.get("name", part["strategy"])), part["strategy"]
        part = [value for key, value in part.items() if key not in ("request", "detail")]
    if isinstance(part, list):
        for inner in part:
            if isinstance(inner, dict | list):
                yield from _pairs(inner)
