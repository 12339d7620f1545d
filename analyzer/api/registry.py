"""The one list of studies. Experiment files, `load` and `report` know those that are in it."""

from analyzer.api import (
    advise,
    audit,
    bankroll,
    chart,
    compare,
    equilibrium,
    evolve,
    exploit,
    optimize,
    replay,
    simulate,
    sweep,
    tournament,
    train,
)
from analyzer.api.result import StudyResult
from analyzer.execution.command import Commands

_STUDIES: tuple[type[StudyResult], ...] = (
    simulate.SimulateResult,
    replay.ReplayResult,
    advise.AdviseResult,
    chart.ChartResult,
    compare.CompareResult,
    tournament.TournamentResult,
    sweep.SweepResult,
    bankroll.BankrollResult,
    evolve.EvolveResult,
    optimize.OptimizeResult,
    train.TrainResult,
    exploit.ExploitResult,
    equilibrium.EquilibriumResult,
    audit.AuditResult,
)

RESULT_TYPES = {study._command.name: study for study in _STUDIES}
COMMANDS: Commands = {name: study._command for name, study in RESULT_TYPES.items()}
