"""A dice table that is small enough to solve exactly. It shares no code with the analyzer.

Two players have `DICE` dice each. They play `dice-strict` with Force, for at most `TURNS` turns.
"""

DICE, TURNS = 2, 4
TABLE = {
    "game": "dice-strict",
    "rules": {"players": 2, "force": True, "dice": DICE, "max_turns": TURNS},
}
