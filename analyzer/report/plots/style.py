"""The look that all plots share. Lengths are in inches, and type sizes in points."""

from typing import Final

WIDTH = 7.2
MARGIN = 0.14
DPI = 180

TITLE_SIZE = 13.0
TEXT_SIZE = 9.5
SMALL_SIZE = 8.0

# The upright alignment that tick labels have.
MIDDLE: Final = "center_baseline"

INK = "#1f2430"
MUTED = "#5c6473"
RULE = "#b9bec8"
GRID = "#e8eaee"
PAPER = "#ffffff"
