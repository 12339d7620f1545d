"""A Monte Carlo strategy analyzer for Bluff. Only the names in `__all__` are public."""

import importlib
from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError, RunError
from analyzer.version import VERSION as __version__  # noqa: F401

if TYPE_CHECKING:
    from analyzer.api.bankrolls import bankroll
    from analyzer.api.batch import run
    from analyzer.api.comparisons import compare, sweep, tournament
    from analyzer.api.result import Result, load
    from analyzer.api.searches import audit, equilibrium, optimize
    from analyzer.api.tables import replay, simulate
    from analyzer.strategies.plugins.definition import strategy

__all__ = [
    "InputError",
    "Result",
    "RunError",
    "audit",
    "bankroll",
    "compare",
    "equilibrium",
    "load",
    "optimize",
    "replay",
    "run",
    "simulate",
    "strategy",
    "sweep",
    "tournament",
]

# Imported on first use, so that `bluff --help` does not wait for NumPy.
_MODULES = {
    "api.bankrolls": ("bankroll",),
    "api.batch": ("run",),
    "api.comparisons": ("compare", "sweep", "tournament"),
    "api.result": ("Result", "load"),
    "api.searches": ("audit", "equilibrium", "optimize"),
    "api.tables": ("replay", "simulate"),
    "strategies.plugins.definition": ("strategy",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
