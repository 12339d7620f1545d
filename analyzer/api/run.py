"""The function `run` and its result."""

from collections.abc import Mapping
from typing import Any

from analyzer.api.arguments import (
    Number,
    Path,
    Plugins,
    Scheduler,
    Settings,
    checked,
)
from analyzer.api.attributes import Key
from analyzer.api.registry import COMMANDS
from analyzer.api.result import Result, type_of
from analyzer.execution.batch import run_batch
from analyzer.runner.watcher import Watcher


def _studies(studies: dict[str, Any], _: Result) -> dict[str, Result]:
    return {name: type_of(data)(data) for name, data in studies.items()}


class RunResult(Result):
    """What `run` returns."""

    game = Key[str | None]()
    """The game, if all the studies have the same one."""
    rules = Key[dict[str, Any] | None]()
    """The rules, if all the studies have the same ones."""
    studies = Key(_studies)
    """Each study's result, by its name."""
    folders = Key[dict[str, str]]()
    """The folder in which each is saved."""


@checked
def run(
    file: Path | None = None,
    *,
    studies: Mapping[str, Mapping[str, Any]] | None = None,
    game: str | None = None,
    rules: Settings = None,
    games: Number | None = None,
    seed: Number | None = None,
    seating: str | None = None,
    objective: str | None = None,
    plugins: Plugins = None,
    threads: int | None = None,
    scheduler: Scheduler = None,
    out: Path | None = None,
    overwrite: bool = False,
    resume: bool = False,
    svg: bool = False,
    detail: bool | None = None,
) -> RunResult:
    """Play a batch of studies. Options given here win over those in the file.

    Args:
        file: An experiment file.
        studies: With no file: each study's name, with its `command` and arguments, as a result's
            `request` has them. Options given here are then only defaults.
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        games: How many games to play at each table.
        seed: Repeats a run. By default one is drawn.
        seating: "balanced" averages over the seats, and "fixed" seats the players as listed.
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
        >>> pair = {"command": "compare", "strategies": ["liar", "honest"]}
        >>> analyzer.run(studies={"pair": pair}, games=1_000, seed=1).studies["pair"].games
        2000
    """
    return RunResult._ended(run_batch(COMMANDS, locals(), Watcher()))
