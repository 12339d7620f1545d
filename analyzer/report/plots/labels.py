"""Fits words and names into the room that a plot has for them."""

import re
from collections import Counter
from collections.abc import Sequence

from analyzer.report.plots.fonts import width_of
from analyzer.report.plots.style import TEXT_SIZE
from analyzer.report.words import Json, names

NAME_WIDTH = 1.9
# A line may end after a space, or after the marks that divide a strategy's parameters.
_PIECES = re.compile(r".+?(?:[ :]+|,(?!\d) *|$)")


def text_width(text: str, size: float = TEXT_SIZE) -> float:
    """The widest line, in inches."""
    return max(sum(map(width_of, line)) for line in text.split("\n")) * size / 72


def wrapped(text: str, width: float, size: float = TEXT_SIZE, lines: int | None = None) -> str:
    """A text too long for `lines` loses its middle, as names tend to differ at their ends."""
    found = [""]
    for piece in _PIECES.findall(text):
        for part in piece if text_width(piece.rstrip(), size) > width else [piece]:
            if found[-1] and text_width((found[-1] + part).rstrip(), size) > width:
                found.append("")
            found[-1] += part
    if lines and len(found) > lines:
        found[lines - 1 :] = [_elided("".join(found[lines - 1 :]), width, size)]
    return "\n".join(line.strip() for line in found)


def fitted(
    texts: Sequence[str], width: float = NAME_WIDTH, size: float = TEXT_SIZE, lines: int = 2
) -> list[str]:
    """Labels that fit. Any that shortening has made alike are numbered by their place."""
    short = [wrapped(text, width, size, lines) for text in texts]
    meanings = Counter(label for label, _ in set(zip(short, texts, strict=True)))
    return [
        wrapped(f"{text} ({place})", width, size, lines) if meanings[label] > 1 else label
        for place, (label, text) in enumerate(zip(short, texts, strict=True), start=1)
    ]


def name_labels(rows: Sequence[Json], width: float = NAME_WIDTH, lines: int = 2) -> list[str]:
    return fitted(names(rows), width, lines=lines)


def brief(name: str) -> str:
    """A name that is short enough to stand in a title or a legend."""
    return wrapped(name, 2.6, lines=1)


def _elided(text: str, width: float, size: float) -> str:
    def keeping(ends: int) -> str:
        return text[:ends] + "…" + text[len(text) - ends :]

    ends = 1
    while 2 * ends + 2 < len(text) and text_width(keeping(ends + 1), size) <= width:
        ends += 1
    return keeping(ends)
