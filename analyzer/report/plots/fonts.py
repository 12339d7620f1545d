"""Finds installed fonts for the letters that Matplotlib's own font lacks."""

import unicodedata
from functools import cache

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.ft2font import LoadFlags

# Both come with Matplotlib. The second draws a box for any letter and, if named, does not warn.
USUAL = "DejaVu Sans"
BOXES = "Last Resort High-Efficiency"


def families_for(text: str) -> list[str]:
    """The fonts that between them can draw a text."""
    needed = dict.fromkeys(_family_of(letter) for letter in text if not letter.isascii())
    return sorted({USUAL: None} | needed, key=lambda family: (family != USUAL, family == BOXES))


@cache
def width_of(letter: str) -> float:
    """As a share of the type size."""
    font = get_font(_path(_family_of(letter)))
    return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM


@cache
def _family_of(letter: str) -> str:
    if letter.isascii() or unicodedata.category(letter) == "Cf":
        return USUAL
    return next((family for family in _installed() if ord(letter) in _letters(family)), BOXES)


@cache
def _installed() -> list[str]:
    upright = {f.name for f in fontManager.ttflist if f.style == "normal" and f.weight == 400}
    return sorted(upright - {BOXES}, key=lambda name: (name != USUAL, "Sans" not in name, name))


@cache
def _letters(family: str) -> frozenset[int]:
    try:
        return frozenset(get_font(_path(family)).get_charmap())
    except (OSError, RuntimeError, ValueError):  # removed or damaged since it was listed
        return frozenset()


@cache
def _path(family: str) -> str:
    wanted = FontProperties(family=[family], style="normal", weight="normal")
    return findfont(wanted, fallback_to_default=False, rebuild_if_missing=False)
