"""The parts that every study's result has, and the checks that types alone cannot make."""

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
    """One of the user's own strategies, with the hash that identifies it."""

    name: str
    file: str | None
    sha256: str


class FileRow(Struct, frozen=True):
    """The file of a policy or a mixture, with the hash of its bytes."""

    file: str
    sha256: str


class Timing(Struct, frozen=True):
    seconds: float
    games_per_second: float | None


class Header(Struct, frozen=True):
    """The keys that every study's result has: what was asked, and which version played it."""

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
    short_names: dict[str, str] | None = None
    untrained: list[str] | None = None


class Answer(Struct, frozen=True, kw_only=True):
    """The base class of each study's typed result."""

    header: Annotated[Header, Merged.FIELDS]
    timing: Timing = Timing(0.0, None)
    # The bytes of each file in `policies`, by its name, unless it is missing or has changed.
    attached: Annotated[dict[str, bytes], Merged.NOTHING] = field(default_factory=dict)

    @property
    def policies(self) -> Sequence[FileRow]:
        """The policies that the study trained, which are saved beside the result."""
        return ()

    @property
    def rules(self) -> Rules:
        return Rules(GAMES[self.header.game], self.header.rules)

    @property
    def objective(self) -> Metric:
        return OBJECTIVES[self.header.objective]

    @property
    def budget(self) -> int:
        """The most games that the study could have played."""
        budget = self.header.request.get("budget")
        return budget if isinstance(budget, int) else self.header.games

    @property
    def axes(self) -> Sequence[VariedRow]:
        """The parameters and rule options that the study varied."""
        return ()

    @property
    def is_random(self) -> bool:
        """Whether the seed made any difference."""
        return True

    @property
    def failure(self) -> str | None:
        """Why the run counts as failed although it has a result, or None if it does not."""
        return None

    def strategies(self) -> Iterable[NamedRow]:
        """List every strategy that the result mentions, perhaps more than once."""
        return ()

    def check(self) -> None:
        """Raise `InconsistentError` if the parts of a result from a file do not fit together.

        A result that passes can be shown in every form.
        """
        header = self.header
        require(header.game in GAMES, "it names no game that this version has")
        self._check_rules({})
        require(header.objective in (m.name for m in self.rules.objectives), "a wrong objective")
        local = (re.fullmatch(r"\w+\.npz", row.file, re.ASCII) for row in self.policies)
        require(all(local), "a policy is not a file of its own folder")
        named = header.request.get("strategies", [])
        require(isinstance(named, list), "its request has no list of strategies")

    def _check_rules(self, changes: dict[str, OptionValue]) -> None:
        """Check that the result's rules, with these changes, are valid for its game."""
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
        """Check that each row has each metric, with a value unless the run was stopped."""
        wanted = list(metrics)
        for row in rows:
            for metric in wanted:
                require(metric in row, f"a row lacks {metric.name}")
                known = row[metric].value is not None or self.header.partial
                require(known, f"a row has no value for {metric.name}")
            check_estimates(row.estimates.values())


class Batch(Struct, frozen=True):
    """The result of `run`. It has a game and rules only if all its studies share them."""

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
    """Raise `InconsistentError` with the reason `otherwise`, unless the condition holds."""
    if not condition:
        raise InconsistentError(otherwise)


def check_estimates(estimates: Iterable[Estimate]) -> None:
    """Check that each estimate has either no interval, or a value and two ends in order."""
    for one in estimates:
        complete = one.ends and one.value is not None and one.ends[0] <= one.ends[1]
        require(complete or one.low is one.high is None, "an interval is incomplete or reversed")


def check_precision(precision: float | None) -> None:
    require(precision is None or precision > 0, "its precision is not above 0")


def check_matrix(matrix: Sequence[Sequence[object]], rows: int, columns: int, name: str) -> None:
    require([len(row) for row in matrix] == [columns] * rows, f"{name} has the wrong size")
