"""Plays the many tables of a sweep or a tournament."""

from collections.abc import Iterable, Iterator
from itertools import islice

from analyzer.callers import flag
from analyzer.engine.play import Totals
from analyzer.engine.table import Table
from analyzer.errors import InputError
from analyzer.runner.runner import Runner
from analyzer.studies.rows import Score
from analyzer.studies.setup import MOST_GAMES

# Few enough to hold, and so many that workers seldom wait for the last of them.
_TABLES_AT_ONCE = 2_048


def scores(
    runner: Runner, tables: Iterable[Table], games: int, kind: type[Score] = Score
) -> Iterator[tuple[Score, Totals]]:
    """Each table's job and totals, in order. After a stop, the rest come with empty totals."""
    jobs = (kind(table, table.whole(games)) for table in tables)
    while some := list(islice(jobs, _TABLES_AT_ONCE)):
        totals = [{}] * len(some) if runner.stopped else runner.run(some)
        yield from zip(some, totals, strict=True)


def within_limit(games: int) -> int:
    if games > MOST_GAMES:
        raise InputError(
            f"That is {games:,} games in all, and the limit is {MOST_GAMES:,}. "
            f"Lower {flag('games')}."
        )
    return games
