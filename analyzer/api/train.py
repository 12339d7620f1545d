"""The function `train` and its result."""

from analyzer.api.arguments import Number, Path, Plugins, Scheduler, Settings, Several, checked
from analyzer.api.attributes import Key, row, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.train import TrainPage
from analyzer.schema.train import TrainAnswer
from analyzer.studies.train import TrainRequest


class TrainResult(StudyResult):
    """What `train` returns. `save` writes the policy too."""

    _command = Command(TrainRequest, TrainAnswer, TrainPage)

    policy = Key[dict[str, str]]()
    """The `file` of the policy, within the result's folder, and its `sha256`."""
    team = Key[int]()
    training_games = Key[int]()
    """The games that it learned from. The rest measured it."""
    progress = table()
    """The mean objective in each stage of training."""
    field = table()
    """The opponents, with their weights. Only for a reply, as are the next three."""
    best = row("best")
    """The reply on fresh games. For a pair, the figures of the two are added up."""
    late_gain = Key[float | None]()
    """What the last quarter of the training added."""
    late_gain_low = Key[float | None]()
    late_gain_high = Key[float | None]()
    players = table()
    """Each player at the reply's table."""
    summary = row("summary")
    """The figures of a table that plays the policy. Only after a league, as is the next."""
    seats = table()
    """What each seat of that table is worth."""


@checked
def train(
    *,
    field: Several = None,
    opponents: Several = None,
    start: Path | None = None,
    team: Number = 1,
    budget: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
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
) -> TrainResult:
    """Learn a best reply to a field or, with none, play that is hard to exploit.

    Args:
        field: Who fills the other seats, or their weights, as in {"liar": 0.3, "honest": 0.7}.
        opponents: In place of a field, exactly who sits in each of the other seats.
        start: "expert", or the file of a policy, to go on from. By default it starts from nothing.
        team: With 2, it learns a colluding pair. Their field is by default the expert.
        budget: The most games to play in all. By default, a million for a reply and 5 million for
            a league.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        seed: Repeats a run. By default one is drawn.
        seating: "balanced" trains a reply for every seat, and "fixed" for the first alone.
        objective: What counts as better: "net_chips", "win_rate" or "loss_rate".
        plugins: Your own strategies, as files or as functions.
        threads: How many threads play. By default, one for each CPU.
        scheduler: A Dask client, an address or "local", to play on a cluster.
        out: A folder in which to save the result, policy.npz, its plots and its page.
        overwrite: Replaces the result in `out`.
        resume: Goes on with the stopped run in `out`.
        svg: Saves the plots as SVG too.
        detail: Also gathers what only plots need. By default, on with `out`.

    Example:
        >>> result = analyzer.train(field="liar", budget=20_000, seed=1)
        >>> bool(result.best.net_chips > 0)
        True
    """
    return TrainResult._play(locals())
