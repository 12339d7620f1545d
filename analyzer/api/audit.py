"""The function `audit` and its result."""

from analyzer.api.arguments import Number, Path, Plugins, Scheduler, Settings, Several, checked
from analyzer.api.attributes import Key, table
from analyzer.api.result import StudyResult
from analyzer.execution.command import Command
from analyzer.report.pages.audit import AuditPage
from analyzer.schema.audit import AuditAnswer
from analyzer.studies.audit.request import AuditRequest


class AuditResult(StudyResult):
    """What `audit` returns."""

    _command = Command(AuditRequest, AuditAnswer, AuditPage)

    findings = table()
    """Each thing that was looked into, and whether it is a fault."""
    varied = table()
    """Each rule option that was varied, with its values."""
    points = table()
    """The main figures, for each set of rules."""
    seats = table()
    """What each seat is worth."""
    mixtures = table()
    """The equilibrium behind the findings."""
    families = Key[list[str]]()
    """The families that were searched."""


@checked
def audit(
    strategies: Several = None,
    *,
    vary: Settings = None,
    budget: Number | None = None,
    learn: Number | None = None,
    game: str = "chips",
    rules: Settings = None,
    seed: Number | None = None,
    objective: str | None = None,
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> AuditResult:
    """Are these rules fair, and is bluffing worth it under them?

    Args:
        strategies: Those whose families are searched. By default, the threshold presets.
        vary: Several values for rule options, as in {"pass_price": [0, 3]}.
        budget: The most games for the search. By default, 300 million.
        learn: Games for learned play, apart from the budget; 0 is none. By default, 6 million for
            each set of rules, or none if the budget is below its default.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        seed: Repeats a run. By default one is drawn.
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
        >>> result = analyzer.audit(game="dice", budget=2_000_000, seed=1)
        >>> result.findings.kind[0]
        'forced_win'
    """
    return AuditResult._play(locals())
