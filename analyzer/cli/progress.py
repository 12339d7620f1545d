"""Prints notes on standard error and, if that is a terminal, a progress bar."""

import sys
import time
from typing import Any, Self

from analyzer.report.words import plain
from analyzer.runner.watcher import Watcher

# A run of at least this many games is announced before it starts.
_LONG_RUN = 5_000_000


class Progress(Watcher):
    """Shows how a run is going. Use it in a `with` block, which removes the bar at the end."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._planned = self._done = self._played = 0
        self._started: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def note(self, text: str) -> None:
        if self._bar:
            self._bar.console.print(plain(text), markup=False, highlight=False, emoji=False)
        else:
            print(plain(text), file=sys.stderr, flush=True)

    def warn(self, text: str) -> None:
        self.note(text)

    def plan(self, games: int) -> None:
        self.__exit__()
        self._planned, self._done, self._played, self._started = games, 0, 0, None
        if games >= _LONG_RUN:
            self.note(f"Playing up to {games:,} games.")
        if sys.stderr.isatty() and games > 1:
            self._bar = _new_bar()
            self._bar.add_task("Playing", total=games, pace="")
            self._bar.start()

    def status(self, text: str) -> None:
        if self._bar:
            self._bar.update(0, description=plain(text))

    def advance(self, games: int, restored: bool = False) -> None:
        self._done += games
        if self._bar:
            self._bar.update(0, completed=self._done, pace="" if restored else self._pace(games))

    def _pace(self, games: int) -> str:
        """Count newly played games, and return the rate and the time left, as text."""
        # The clock starts with the first games, so that a compile does not count against the rate.
        if self._started is None:
            self._started = time.perf_counter()
            return ""
        self._played += games
        rate = self._played / (time.perf_counter() - self._started)
        minutes, seconds = divmod(round(max(0, self._planned - self._done) / rate), 60)
        pace = f"{rate / 1e6:.2f}M" if rate >= 1e5 else f"{rate:,.0f}"
        return f"{pace} games/s, {minutes // 60}:{minutes % 60:02}:{seconds:02} left"


def _new_bar() -> Any:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=24),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.fields[pace]}"),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=5,
        redirect_stdout=False,
    )
