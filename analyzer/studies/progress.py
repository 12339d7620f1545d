"""Turns a training's learning curves and policy into the parts of a result."""

from collections.abc import Mapping, Sequence

from analyzer.engine.family import Strategy
from analyzer.learning.training import StageScores
from analyzer.schema.answer import FileRow
from analyzer.schema.train import DiagnosticsRow, StageRow
from analyzer.strategies.families.policy.weights import Weights
from analyzer.studies.rows import estimate
from analyzer.studies.setup import Setup


def progress_rows(
    setup: Setup, history: Sequence[StageScores], curves: Mapping[str, str]
) -> list[StageRow]:
    """A row for each score of each stage. `curves` maps a score's name to that of its curve."""
    metric = setup.objective
    return [
        StageRow(curves[name], stage.games, {metric.name: estimate(setup.rules, metric, sums)})
        for stage in history
        for name, sums in stage.scores.items()
    ]


def diagnostics_rows(history: Sequence[StageScores], before: int) -> list[DiagnosticsRow]:
    """A row for each stage in which the policy decided anything, after so many games `before`."""
    return [
        DiagnosticsRow(before + stage.games, *stage.diagnostics)
        for stage in history
        if stage.diagnostics
    ]


def file_of(policy: Strategy) -> tuple[FileRow, bytes]:
    """A trained policy's row in a result, and the contents of its file."""
    assert isinstance(policy.data, Weights)
    return FileRow(policy.data.source, policy.data.sha256), policy.data.as_file()
