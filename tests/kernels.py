"""Lets tables with different families share a few kernels, since each takes long to compile.

A family that is compiled in but has no seat changes no game, as test_same_results.py checks. The
slow tests, and any that start a process, use the very kernels that users get.
"""

from analyzer.engine.kernels import state_type
from analyzer.engine.table import in_order
from analyzer.games.cheat.turn import CheatGame
from analyzer.games.chips.turn import ChipGame
from analyzer.games.dice.turn import DiceGame
from analyzer.strategies.caller import Caller
from analyzer.strategies.charts.family import Chart
from analyzer.strategies.families import built_in
from tests.strategies.stooges import Conjurer, Peeker

_BUILT_IN = built_in()
_THRESHOLD = _BUILT_IN["threshold"]
# A table gets the first of these that has all its families. The small ones stay apart because
# tests play very many games on them, and a large kernel is slower.
SHARED = [
    {_THRESHOLD},
    {_THRESHOLD, _BUILT_IN["random"]},
    {_THRESHOLD, _BUILT_IN["policy"]},
    {_THRESHOLD, Caller},
    {*_BUILT_IN.values(), Chart, Conjurer, Peeker},
]


def shared_families(table, own):
    """The families to compile for a table that needs those in `own`."""
    if table.script:
        return own
    # Guides, plugins and house rules need kernels of their own in any case.
    fits = [families for families in SHARED if families >= set(own)]
    if not fits or table.guide or state_type(table.rules) not in (ChipGame, DiceGame, CheatGame):
        has_threshold = any(family.name == _THRESHOLD.name for family in own)
        return own if has_threshold else in_order([*own, _THRESHOLD])
    return in_order(fits[0])
