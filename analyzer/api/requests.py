"""From a command's name and its arguments, as typed, to a checked study."""

import importlib
import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analyzer.api.plugins import Plugins
from analyzer.api.roster import read_roster
from analyzer.errors import InputError, unknown
from analyzer.strategies.catalog import listed
from analyzer.studies.setup import Json, Setup, Study
from analyzer.version import ENGINE, FORMAT, VERSION

# Each is a module of `studies`, with a class of the same name.
STUDIES = (
    "simulate",
    "replay",
    "compare",
    "tournament",
    "sweep",
    "bankroll",
    "optimize",
    "equilibrium",
    "audit",
)
# These take any number of strategies, and so a roster.
_WITH_ROSTER = ("simulate", "replay", "tournament", "equilibrium")


@dataclass(frozen=True)
class Request:
    study: Study
    plugins: Plugins

    @property
    def header(self) -> Json:
        """The part of the result that is known before any game is played."""
        study, setup = self.study, self.study.setup
        shared = {
            "game": setup.game.name,
            "rules": dict(sorted(setup.changes.items())),
            "games": setup.games,
            "seed": setup.seed,
            "seating": setup.seating.value,
            "objective": setup.objective.name,
        }
        return {
            "format": FORMAT,
            "command": study.command,
            "version": VERSION,
            "engine": ENGINE,
            **shared,
            "rules": dict(setup.rules.values),
            "plugins": self.plugins.record,
            "request": study.arguments()
            | {name: shared[name] for name in study.shared}
            | {"plugins": self.plugins.files},
        }


def study_type(command: str) -> type[Study]:
    module = importlib.import_module(f"analyzer.studies.{command}")
    found: type[Study] = getattr(module, command.capitalize())
    return found


def accepted(command: str) -> list[str]:
    """The arguments that say what a command is to play."""
    study = study_type(command)
    own = [*list(inspect.signature(study).parameters)[1:], *["roster"] * (command in _WITH_ROSTER)]
    return [*own, *study.shared, "plugins", "detail"]


def read_request(command: str, raw: Mapping[str, Any]) -> Request:
    study, known = study_type(command), accepted(command)
    given = {name: value for name, value in raw.items() if value is not None}
    for name in given:
        if name not in known:
            raise unknown(f"option of {command}", name, known)
    if command == "replay" and "seed" not in given:
        raise InputError("replay needs the --seed of the run whose game it is to show.")
    plugins = Plugins()
    plugins.add(given.pop("plugins", None))
    given = plugins.named(given)
    shared = {name: given.pop(name) for name in (*study.shared, "detail") if name in given}
    setup = Setup.read(shared, plugins.catalog(), study.default_games)
    for roster in listed(given.pop("roster", None)):
        given["strategies"] = listed(given.get("strategies")) + read_roster(roster, setup.catalog)
    request = Request(study(setup, **given), plugins)  # type: ignore[call-arg]
    request.header  # noqa: B018 (the rules and the objective are checked when first read)
    return request
