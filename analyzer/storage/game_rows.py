"""The jobs that encode a row for each game or each move, on a thread or a worker."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.csv

from analyzer.engine.play import Outcomes, Stop, Totals, log_of, play_outcomes
from analyzer.records.writing import record_rows
from analyzer.report.words import names
from analyzer.rules import metrics
from analyzer.runner.jobs import Job
from analyzer.storage.identity import PER_GAME, PER_MOVE
from analyzer.text.formulas import escaped

# Blocks have one size, so that a file has the same bytes however its run was cut up.
_BLOCK = 4_096
_TURNS_IN_BLOCK = 250_000
_BY_PLAYER = {metrics.NET_CHIPS: "net", metrics.PLACE: "place"}


@dataclass(frozen=True, eq=False)
class Rows(Job):
    """A job that counts everything, and also encodes a row for each game.

    `endings` has the ending of each file's name, by its option. Under the same key its totals have
    a list of encoded blocks, so adding totals joins them.
    """

    endings: Mapping[str, str] = field(default_factory=dict)
    kind = "rows"
    most_at_once: ClassVar[int] = 1
    most_in_task: ClassVar[int] = 16 * _BLOCK

    @property
    def group(self) -> int:
        return self.table.whole(_BLOCK)

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        outcomes = play_outcomes(self.table, first, games, stop)
        totals = outcomes.totals()
        for option, ending in self.endings.items():
            batch = self._rows(option, outcomes, first, stop)
            totals[option] = np.empty(1, object)
            totals[option][0] = [] if stop else [_encoded(batch, ending, with_header=first == 0)]
        return totals

    def _rows(self, option: str, outcomes: Outcomes, first: int, stop: Stop) -> Any:
        return _batch(outcomes, first)


class Moves(Rows):
    """A job that also encodes a row for each move. Its blocks are smaller if games can be long."""

    kind = "moves"
    most_in_task: ClassVar[int] = _BLOCK // 2

    @property
    def group(self) -> int:
        turns = max(int(self.table.rules.values.get("max_turns", 0)), 1_000)
        return self.table.whole(_TURNS_IN_BLOCK // turns)

    def _rows(self, option: str, outcomes: Outcomes, first: int, stop: Stop) -> Any:
        if option == PER_GAME:
            return _batch(outcomes, first)
        table, seating = self.table, outcomes.seating
        players = names([player.strategies[0] for player in table.players])
        if self.endings[PER_MOVE] != ".parquet":
            players = [escaped(name) for name in players]
        entries = log_of(table, first, len(seating), stop)
        return None if stop else record_rows(table.rules, entries, first, seating, players)


def _encoded(batch: Any, ending: str, with_header: bool) -> bytes:
    if ending == ".parquet":
        # Parquet cannot be appended to, so the part is an Arrow stream until the run ends.
        parts = [batch.schema, batch] if with_header else [batch]
        return b"".join(part.serialize() for part in parts)
    try:
        rows = _as_csv(batch, quoting="none")
    except pa.ArrowInvalid:  # a name has a comma or a quote, and PyArrow then quotes all text
        rows = _as_csv(batch, quoting="needed")
    content = ((",".join(batch.schema.names) + "\n").encode() if with_header else b"") + rows
    return gzip.compress(content, 1, mtime=0) if ending == ".csv.gz" else content


def _as_csv(batch: Any, quoting: str) -> bytes:
    text = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(
        include_header=False, batch_size=len(batch), quoting_style=quoting
    )
    pyarrow.csv.write_csv(batch, text, options)
    return bytes(text.getvalue())


def _batch(outcomes: Outcomes, first: int) -> Any:
    """The games as an Arrow record batch, numbered from `first`."""
    game, seating = outcomes.table.rules.game, outcomes.seating
    won = outcomes.by_seat(metrics.WIN_RATE)
    columns = {
        "index": np.arange(first, first + len(won)),
        "winner": pa.array(np.einsum("gs,gs->g", won, seating), mask=~won.any(axis=1)),
        "turns": outcomes.of_table(metrics.TURNS),
        **{f"seat_{seat}": players for seat, players in enumerate(seating.T)},
    }
    if metrics.SAFE in game.table_metrics:
        columns["safe"] = outcomes.of_table(metrics.SAFE)
    if outcomes.table.rules.raked:
        columns["rake"] = outcomes.of_table(metrics.RAKE)
    for metric in (metric for metric in _BY_PLAYER if metric in game.player_metrics):
        values = outcomes.by_player(metric).astype(np.int32).T
        columns |= {f"{_BY_PLAYER[metric]}_{n}": column for n, column in enumerate(values)}
    if metrics.PLACE in game.player_metrics:  # with places, a winner does not mean an end
        columns["unfinished"] = outcomes.of_table(metrics.UNFINISHED_RATE)
    return pa.record_batch(columns)
