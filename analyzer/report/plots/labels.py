"""Fits words and names into the room that a plot has for them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from analyzer.report.plots.fonts import width_of
from analyzer.report.plots.style import SMALL_SIZE, TEXT_SIZE
from analyzer.report.words import field_name
from analyzer.schema.rows import MemberRow

NAME_WIDTH = 1.6
LINE = 0.145
_FEW_ROWS = 12
# A line ends after a word or a parameter if it can, else within a parameter, else anywhere.
_BREAKS = (r".+?(?:[ :]+|,(?!\d) *|$)", r".+?(?:[_=-]|$)", r".")


def text_width(text: str, size: float = TEXT_SIZE) -> float:
    """The widest line, in inches."""
    return max(sum(map(width_of, line)) for line in text.split("\n")) * size / 72


def wrapped(text: str, width: float, size: float = TEXT_SIZE, lines: int | None = None) -> str:
    """A text too long for `lines` loses its middle, as names tend to differ at their ends."""
    found = [""]
    for piece in _pieces(text, width, size):
        if found[-1] and text_width((found[-1] + piece).rstrip(), size) > width:
            found.append("")
        found[-1] += piece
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


def label_size(rows: int) -> float:
    return TEXT_SIZE if rows <= _FEW_ROWS else SMALL_SIZE


def row_labels(labels: Sequence[str], width: float, height: float) -> list[str]:
    """For the side of a plot that has so much room in all."""
    few = len(labels) <= _FEW_ROWS
    lines = int(min(4 if few else 2, max(1, (height - 0.5) / len(labels) / LINE)))
    share = 0.36 if few and lines > 1 else 0.48
    return fitted(labels, width * share, label_size(len(labels)), lines)


def brief(name: str, width: float = 2.6) -> str:
    """A name that is short enough to stand in a title or a legend."""
    return wrapped(name, width, lines=1)


def brief_field(field: Sequence[MemberRow]) -> str:
    """Each name is shortened by itself, so that none is lost."""
    return field_name(field, lambda names: fitted(names, 2.6, lines=1))


def _pieces(text: str, width: float, size: float, breaks: Sequence[str] = _BREAKS) -> Iterator[str]:
    for piece in re.findall(breaks[0], text):
        if breaks[1:] and text_width(piece.rstrip(), size) > width:
            yield from _pieces(piece, width, size, breaks[1:])
        else:
            yield piece


def _elided(text: str, width: float, size: float) -> str:
    def keeping(ends: int) -> str:
        return text[:ends] + "…" + text[len(text) - ends :]

    ends = 1
    while 2 * ends + 2 < len(text) and text_width(keeping(ends + 1), size) <= width:
        ends += 1
    return keeping(ends)
