"""The list of studies, which the command line, experiment files and `load` all go by."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from analyzer.execution.command import Command

# Each study, with the module of `analyzer.studies` that holds its request.
_STUDIES = {
    "simulate": "simulate",
    "replay": "replay",
    "review": "review.request",
    "profile": "profile.request",
    "advise": "advice.request",
    "chart": "chart",
    "compare": "compare",
    "tournament": "tournament",
    "sweep": "sweep",
    "bankroll": "bankroll",
    "evolve": "evolve.request",
    "optimize": "optimize",
    "train": "train",
    "exploit": "exploit",
    "equilibrium": "equilibrium",
    "audit": "audit.request",
}


class _LazyCommands(Mapping[str, Command[Any]]):
    """Imports a study only when it is looked up, so that no command waits for the others.

    The classes of `sweep` are `SweepRequest`, `SweepAnswer` and `SweepPage`, and so for each.
    """

    def __getitem__(self, name: str) -> Command[Any]:
        def find(module: str, suffix: str) -> Any:
            return getattr(import_module(f"analyzer.{module}"), name.capitalize() + suffix)

        return Command(
            request=find(f"studies.{_STUDIES[name]}", "Request"),
            answer=find(f"schema.{name}", "Answer"),
            page=find(f"report.pages.{name}", "Page"),
        )

    def __iter__(self) -> Iterator[str]:
        return iter(_STUDIES)

    def __len__(self) -> int:
        return len(_STUDIES)


COMMANDS: Mapping[str, Command[Any]] = _LazyCommands()
