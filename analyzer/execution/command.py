"""The parts of one study, and the way from its arguments, as typed, to its checked request."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from analyzer.callers import flag
from analyzer.errors import InputError, unknown
from analyzer.inputs.lineups import field_names, player_names, rosters_in
from analyzer.inputs.plugins import Plugins
from analyzer.inputs.roster import read_roster
from analyzer.report.page import StudyPage
from analyzer.schema.answer import Answer
from analyzer.strategies.catalog import listed
from analyzer.strategies.presets import EarlierExpert
from analyzer.studies.request import Request
from analyzer.studies.setup import Setup

A = TypeVar("A", bound=Answer)


@dataclass(frozen=True)
class Command(Generic[A]):
    """One study: the types of its request and its answer, and the page that shows the answer."""

    request: type[Request[A]]
    answer: type[A]
    page: type[StudyPage[A]]

    @property
    def name(self) -> str:
        return self.request.command

    @property
    def accepted(self) -> list[str]:
        """The names of the arguments that say what the study is to play."""
        _, *own = inspect.signature(self.request.read).parameters
        roster = ["roster"] if self.request.takes_roster else []
        return [*own, *roster, *self.request.shared, "plugins", "detail"]

    def taking(self, arguments: Mapping[str, object]) -> dict[str, object]:
        """Those of the arguments that the study accepts."""
        return {name: value for name, value in arguments.items() if name in self.accepted}

    def read(
        self,
        raw: Mapping[str, object],
        warn: Callable[[str], None],
        expert: EarlierExpert | None = None,
    ) -> Request[A]:
        """Check the arguments, and make the request. `expert` is that of a run that is resumed."""
        kind, known = self.request, self.accepted
        given = {name: value for name, value in raw.items() if value is not None}
        for name in given:
            if name not in known:
                raise unknown(f"option of {self.name}", name, known)
        if kind.seed_for and "seed" not in given:
            raise InputError(f"{self.name} needs the {flag('seed')} of {kind.seed_for}.")
        if not kind.draws_seed:
            given.setdefault("seed", 0)
        if "record" in given:
            from analyzer.execution.named_record import with_record_opened  # imports pandas

            given = with_record_opened(given)
        plugins = Plugins(expert=expert)
        plugins.add(given.pop("plugins", None))
        given = plugins.named(given)
        shared = {name: given.pop(name) for name in (*kind.shared, "detail") if name in given}
        setup = Setup.read(shared, plugins.catalog(), kind.default_games)
        for name, read in (
            ("strategies", field_names if kind.weighs_strategies else player_names),
            ("opponents", player_names),
            ("field", field_names),
        ):
            if name in given:
                given[name] = read(given[name], setup.catalog, warn)
        for roster in rosters_in(given.pop("roster", None)):
            more = read_roster(roster, setup.catalog, warn)
            given["strategies"] = [*listed(given.get("strategies")), *more]
        request = kind.read(replace(setup, plugins=plugins), **given)
        request.header()  # the rules and the objective are checked when they are first read
        return request


# Every study, by its name.
Commands = Mapping[str, Command[Any]]
