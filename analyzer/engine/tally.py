"""Each game's figures, and their sums and sums of squares over seating groups.

An outcome has a row for each seat and then one for the table. Sums have those same rows, and then
one for each player.
"""

from __future__ import annotations

import numpy as np

from analyzer.engine.game import Game
from analyzer.engine.lanes import I32, I64, Buffer, Cell, Lanes, Value, steps
from analyzer.engine.seating import lineup
from analyzer.engine.setting import Order, Setting
from analyzer.rules import game as declared
from analyzer.rules.game import MAX_SEATS

# The sum, and the low and high halves of the sum of squares: whole squares would overflow.
SUM_PARTS = 3


def row_width(game: declared.Game) -> int:
    """Figures to a row, padded to make a vector."""
    return 1 << (max(len(game.player_figures), len(game.table_figures)) - 1).bit_length()


def record(game: Game) -> None:
    """Write the outcome of one lane's game."""
    setting = game.setting
    table = game.table_figures()
    summed = {f: Cell(I32) for f in setting.game.table_figures if f not in table}
    slot = game.slot
    for seat in setting.seats():
        values, row = game.seat_figures(seat), _outcome(setting, slot, seat)
        for column, figure in enumerate(setting.game.player_figures):
            row[column] = values[figure]
        for figure, total in summed.items():
            total.value += values[figure]
    row = _outcome(setting, slot, setting.players)
    for column, figure in enumerate(setting.game.table_figures):
        row[column] = table[figure] if figure in table else summed[figure].value


def add_up(setting: Setting, games: Lanes) -> None:
    """Add the whole groups of a batch to the sums."""
    width, group, players = row_width(setting.game), setting.order[Order.GROUP], setting.players
    rows = 2 * players + 1
    in_group = Buffer.scratch(I32, (2 * MAX_SEATS + 1) * width)

    def add(buffer: Buffer, row: Value, values: Lanes) -> None:
        place = buffer.after(I64(row) * width)
        place.put_row(place.row(width) + values)

    for first in steps(games - group + 1, step=group):
        for row in steps(rows):
            in_group.after(row * width).put_row(I32(0).spread(width))
        for slot in steps(first + group, start=first):
            for seat in setting.seats():
                values = _outcome(setting, slot, seat).row(width)
                add(in_group, seat, values)
                add(in_group, players + 1 + lineup(setting, slot, seat)[0], values)
            add(in_group, players, _outcome(setting, slot, players).row(width))
        for row in steps(rows):
            total = I64(in_group.after(row * width).row(width))
            square = total * total
            for part, values in enumerate((total, square & 0xFFFFFFFF, square >> 32)):
                add(setting.arrays.sums, row * SUM_PARTS + part, values)


def unpack(sums: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The sums and the sums of squares, as Python's integers, which never overflow."""
    parts = sums.reshape(-1, SUM_PARTS, width).astype(object)
    return parts[:, 0], parts[:, 1] + (parts[:, 2] << 32)


def _outcome(setting: Setting, slot: Lanes, row: Value) -> Buffer:
    place = I64(slot) * (I64(setting.players) + 1) + row
    return setting.arrays.outcomes.after(place * row_width(setting.game))
