"""What every study's result has, and the checks that its types cannot make."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import Struct, field

from analyzer.errors import InputError
from analyzer.games import GAMES
from analyzer.rules.metrics import OBJECTIVES, Metric
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.schema.codec import Merged
from analyzer.schema.rows import Measured, NamedRow, VariedRow
from analyzer.stats.estimates import Estimate

Argument = OptionValue | list[str] | dict[str, OptionValue] | None


class InconsistentError(ValueError):
    """The parts of a saved result do not fit together."""


class PluginRow(Struct, frozen=True):
    name: str
    file: str | None
    sha256: str


class FileRow(Struct, frozen=True):
    """A policy or a mixture."""

    file: str
    sha256: str


class Timing(Struct, frozen=True):
    seconds: float
    games_per_second: float | None


class Header(Struct, frozen=True):
    format: int
    command: str
    version: str
    engine: int
    game: str
    rules: dict[str, OptionValue]
    games: int
    seed: int
    seating: Literal["balanced", "fixed"]
    objective: str
    plugins: list[PluginRow]
    request: dict[str, Argument]
    partial: bool
    notes: list[str] = field(default_factory=list)
    files: list[FileRow] = field(default_factory=list)
    # How to show each strategy whose name was typed with parameters that change nothing.
    short_names: dict[str, str] | None = None


class Answer(Struct, frozen=True, kw_only=True):
    header: Annotated[Header, Merged.FIELDS]
    timing: Timing = Timing(0.0, None)
    # The content of each of `policies`, by its name, where that is at hand.
    attached: Annotated[dict[str, bytes], Merged.NOTHING] = field(default_factory=dict)

    @property
    def policies(self) -> Sequence[FileRow]:
        """Those that it trained, which are saved beside it."""
        return ()

    @property
    def rules(self) -> Rules:
        return Rules(GAMES[self.header.game], self.header.rules)

    @property
    def objective(self) -> Metric:
        return OBJECTIVES[self.header.objective]

    @property
    def budget(self) -> int:
        """The most games that it could have played."""
        budget = self.header.request.get("budget")
        return budget if isinstance(budget, int) else self.header.games

    @property
    def axes(self) -> Sequence[VariedRow]:
        """What the study varied."""
        return ()

    @property
    def failure(self) -> str | None:
        """Why the run counts as failed, although it has this to show."""
        return None

    def strategies(self) -> Iterable[NamedRow]:
        """Every strategy that it mentions, perhaps more than once."""
        return ()

    def check(self) -> None:
        """For one that was read from a file. What passes can be shown in every form."""
        header = self.header
        require(header.game in GAMES, "it names no game that this version has")
        self._check_rules({})
        require(header.objective in (m.name for m in self.rules.objectives), "a wrong objective")
        plain = (re.fullmatch(r"\w+\.npz", row.file, re.ASCII) for row in self.policies)
        require(all(plain), "a policy is not a file of its own folder")
        named = header.request.get("strategies", [])
        require(isinstance(named, list), "its request has no list of strategies")

    def _check_rules(self, changes: dict[str, OptionValue]) -> None:
        game = GAMES[self.header.game]
        values = self.header.rules | changes
        require(values.keys() == game.defaults.keys(), f"its rules are not those of {game.name}")
        try:
            read = {option.name: option.read(values[option.name]) for option in game.options}
            Rules(game, read)
        except InputError as error:
            raise InconsistentError(str(error).removesuffix(".")) from None
        require(read == values, "a rule option has the wrong type")

    def _check_rows(self, rows: Iterable[Measured], metrics: Iterable[Metric]) -> None:
        """Each row has each metric, which has a value unless the run was stopped."""
        wanted = list(metrics)
        for row in rows:
            for metric in wanted:
                require(metric in row, f"a row lacks {metric.name}")
                known = row[metric].value is not None or self.header.partial
                require(known, f"a row has no value for {metric.name}")
            check_estimates(row.estimates.values())


class Batch(Struct, frozen=True):
    """The studies of an experiment file. It has a game and rules only if they all share them."""

    format: int
    command: str
    version: str
    engine: int
    game: str | None
    rules: dict[str, OptionValue] | None
    seed: int
    plugins: list[PluginRow]
    request: dict[str, Any]
    games: int
    partial: bool
    studies: dict[str, Answer]
    folders: dict[str, str]
    timing: Timing


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InconsistentError(otherwise)


def check_estimates(estimates: Iterable[Estimate]) -> None:
    for one in estimates:
        whole = one.ends and one.value is not None and one.ends[0] <= one.ends[1]
        require(whole or one.low is one.high is None, "an interval is incomplete or reversed")


def check_precision(precision: float | None) -> None:
    require(precision is None or precision > 0, "its precision is not above 0")


def check_matrix(matrix: Sequence[Sequence[object]], rows: int, columns: int, name: str) -> None:
    require([len(row) for row in matrix] == [columns] * rows, f"{name} has the wrong size")
