"""The function `bankroll` and its result."""

from analyzer.api.arguments import (
    Named,
    Number,
    Path,
    Plugins,
    Scheduler,
    Settings,
    Several,
    checked,
    renamed,
)
from analyzer.api.attributes import Key, row, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.bankroll import BankrollPage
from analyzer.schema.bankroll import BankrollAnswer
from analyzer.studies.bankroll import BankrollRequest


class BankrollResult(StudyResult):
    """What `bankroll` returns."""

    _command = Command(BankrollRequest, BankrollAnswer, BankrollPage)

    player = row("player")
    """The player's figures in one game, with the standard deviation `net_chips_sd`."""
    field = table()
    """The opponents, with their weights."""
    bankroll = Key[int]()
    length = Key[int]()
    sessions = Key[int]()
    ruin_rate = Key[float | None]()
    """The chance of falling below the buy-in within a session."""
    ruin_rate_low = Key[float | None]()
    ruin_rate_high = Key[float | None]()
    ahead_rate = Key[float | None]()
    """The chance of ending a session with more chips than it began with."""
    ahead_rate_low = Key[float | None]()
    ahead_rate_high = Key[float | None]()
    bankroll_needed = Key[float | None]()
    """The least bankroll that keeps the chance of ruin under `risk`."""
    bankroll_needed_low = Key[float | None]()
    bankroll_needed_high = Key[float | None]()
    risk = Key[float]()
    final = row("final")
    """The mean and percentiles of the bankroll at the end of a session."""
    drawdown = row("drawdown")
    """The mean and percentiles of a session's deepest fall from an earlier peak."""
    path = table()
    """The percentiles and the chance of ruin, game by game."""


@checked
def bankroll(
    strategy: Named | None = None,
    *,
    strategies: Several = None,
    field: Several = None,
    opponents: Several = None,
    bankroll: Number | None = None,
    length: Number | None = None,
    risk: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    games: Number = 100_000,
    seed: Number | None = None,
    seating: str = "balanced",
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> BankrollResult:
    """How do a player's chips run over many games, and how likely is ruin?

    Args:
        strategy: The player. By default, threshold.
        strategies: In place of `strategy`, as a result's `request` has it.
        field: Who fills the other seats, or their weights, as in {"liar": 0.3, "honest": 0.7}. By
            default, threshold.
        opponents: In place of a field, exactly who sits in each of the other seats.
        bankroll: The chips to start with. By default, ten buy-ins.
        length: The games in a session. By default, 100.
        risk: The chance of ruin for which to find the bankroll needed. By default, "5%".
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: How many games to play in all.
        seed: Repeats a run. By default one is drawn.
        seating: "balanced" averages over the seats, and "fixed" seats the players as listed.
        plugins: Your own strategies, as files or as functions.
        threads: How many threads play. By default, one for each CPU.
        scheduler: A Dask client, an address or "local", to play on a cluster.
        out: A folder in which to save the result, its plots and its page.
        overwrite: Replaces the result in `out`.
        resume: Goes on with the stopped run in `out`.
        svg: Saves the plots as SVG too.
        detail: Also gathers what only plots need. By default, on with `out`.

    Example:
        >>> result = analyzer.bankroll("liar", bankroll=500, length=50, games=10_000, seed=1)
        >>> result.sessions, result.ruin_rate > 0.9
        (200, True)
    """
    return BankrollResult._play(renamed(locals(), "strategy"))
