"""The function `advise` and its result."""

from collections.abc import Iterable

from analyzer.api.arguments import (
    Named,
    Number,
    Path,
    Plugins,
    Scheduler,
    Settings,
    Several,
    checked,
)
from analyzer.api.attributes import Key, row, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.advise import AdvisePage
from analyzer.schema.advise import AdviseAnswer
from analyzer.studies.advice.request import AdviseRequest


class AdviseResult(StudyResult):
    """What `advise` returns."""

    _command = Command(AdviseRequest, AdviseAnswer, AdvisePage)

    moves = table()
    """Each move with its objectives and how far it is `behind` the best, the best first."""
    lie_rate = Key[float | None]()
    """How often the claim was a lie, or None if there is no claim."""
    lie_rate_low = Key[float | None]()
    lie_rate_high = Key[float | None]()
    matched = Key[int]()
    """The games in which the position arose."""
    conditions = Key[list[str]]()
    """What those games have in common."""
    loosened = Key[list[str]]()
    """What had to be widened or dropped to find enough of them."""
    playable = Key[float | None]()
    """With chips, the share of those games in which a play was possible."""
    player = row("player")
    """The strategy that played before and after the position."""
    field = table()
    """The opponents, with their weights."""
    precision = Key[float]()
    stopped_by = Key[str | None]()
    """Why it ended: "precision" or "games", or None if it was interrupted."""


@checked
def advise(
    hand: str | Iterable[str | int] | None = None,
    claim: str | tuple[int, str | int] | None = None,
    *,
    round: str | int | None = None,
    stake: Number | None = None,
    left: Number | None = None,
    chips: Number | None = None,
    safe: Number | None = None,
    pile: Number | None = None,
    as_: Named | None = None,
    field: Several = None,
    opponents: Several = None,
    precision: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    games: Number = 300_000,
    seed: Number | None = None,
    seating: str = "balanced",
    objective: str | None = None,
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> AdviseResult:
    """What should I do here?

    Args:
        hand: Your cards or dice, as "K K 7 2".
        claim: The play that you may challenge, as "2 K". With neither this nor `round`, you lead.
        round: The round's value, if it is your turn and there is no play to challenge.
        stake: The stake of the last play.
        left: The items that its player has left.
        chips: Your chips.
        safe: The chips in the safe.
        pile: The dice in the pile, with those of the last play.
        as_: How you play before and after. By default, as the expert.
        field: Who fills the other seats, or their weights. By default, the expert.
        opponents: In place of a field, exactly who sits in each of the other seats.
        precision: It stops once no interval reaches further than this. By default, 1% of all the
            chips at the table, or one point of a rate.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: The most games to look through for the position.
        seed: Repeats a run. By default one is drawn.
        seating: "balanced" averages over the seats, and "fixed" takes the first alone.
        objective: What counts as better: "net_chips", "win_rate" or "loss_rate".
        plugins: Your own strategies, as files or as functions.
        threads: How many threads play. By default, one for each CPU.
        scheduler: A Dask client, an address or "local", to play on a cluster.
        out: A folder in which to save the result, its plots and its page.
        overwrite: Replaces the result in `out`.
        resume: Goes on with the stopped run in `out`.
        svg: Saves the plots as SVG too.
        detail: Also gathers what only plots need. By default, on with `out`.

    Example:
        >>> table = {"as_": "honest", "field": "liar", "games": 20_000, "seed": 1}
        >>> analyzer.advise("K 7", "1 K", **table).lie_rate > 0.8
        True
    """
    return AdviseResult._play(locals())
