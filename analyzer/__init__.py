"""A Monte Carlo strategy analyzer for Bluff. Only `envs` and the names in `__all__` are public."""

import importlib
from typing import TYPE_CHECKING

from analyzer.errors import InputError, RunError
from analyzer.version import VERSION

__version__ = VERSION
__all__ = [
    "AdviseResult",
    "AuditResult",
    "BankrollResult",
    "ChartResult",
    "CheckedRecord",
    "CompareResult",
    "EquilibriumResult",
    "EvolveResult",
    "ExploitResult",
    "Game",
    "InputError",
    "OptimizeResult",
    "ProfileResult",
    "ReplayResult",
    "Result",
    "ReviewResult",
    "RunError",
    "RunResult",
    "SimulateResult",
    "SweepResult",
    "TournamentResult",
    "TrainResult",
    "advise",
    "audit",
    "bankroll",
    "chart",
    "compare",
    "equilibrium",
    "evolve",
    "exploit",
    "list_rules",
    "list_strategies",
    "load",
    "new_game",
    "optimize",
    "player",
    "profile",
    "read_record",
    "replay",
    "review",
    "run",
    "simulate",
    "strategy",
    "sweep",
    "tournament",
    "train",
]

if TYPE_CHECKING:
    from analyzer.api.advise import AdviseResult, advise
    from analyzer.api.audit import AuditResult, audit
    from analyzer.api.bankroll import BankrollResult, bankroll
    from analyzer.api.chart import ChartResult, chart
    from analyzer.api.compare import CompareResult, compare
    from analyzer.api.equilibrium import EquilibriumResult, equilibrium
    from analyzer.api.evolve import EvolveResult, evolve
    from analyzer.api.exploit import ExploitResult, exploit
    from analyzer.api.listings import list_rules, list_strategies
    from analyzer.api.load import load
    from analyzer.api.new_game import Game, new_game
    from analyzer.api.optimize import OptimizeResult, optimize
    from analyzer.api.player import player
    from analyzer.api.profile import ProfileResult, profile
    from analyzer.api.read_record import CheckedRecord, read_record
    from analyzer.api.replay import ReplayResult, replay
    from analyzer.api.result import Result
    from analyzer.api.review import ReviewResult, review
    from analyzer.api.run import RunResult, run
    from analyzer.api.simulate import SimulateResult, simulate
    from analyzer.api.sweep import SweepResult, sweep
    from analyzer.api.tournament import TournamentResult, tournament
    from analyzer.api.train import TrainResult, train
    from analyzer.strategies.plugins.definition import strategy
else:
    # Each name is imported on first use, so that `bluff --help` does not wait for NumPy. Type
    # checkers skip this branch, and so refuse a misspelt name. `sweep` and `SweepResult` are in
    # `api.sweep`, and so for every name but these.
    _MODULES = {
        "CheckedRecord": "api.read_record",
        "Game": "api.new_game",
        "Result": "api.result",
        "list_rules": "api.listings",
        "list_strategies": "api.listings",
        "strategy": "strategies.plugins.definition",
    }

    def __getattr__(name):
        if name == "envs":  # it needs an extra, so `import *` leaves it out
            return importlib.import_module(f"{__name__}.envs")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = _MODULES.get(name, f"api.{name.removesuffix('Result').lower()}")
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
