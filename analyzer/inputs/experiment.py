"""Reads an experiment file into each study's command and arguments."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from analyzer.callers import flag
from analyzer.errors import InputError, quoted
from analyzer.games import read_game
from analyzer.inputs.plugins import objects_in
from analyzer.inputs.run_options import SEED, required_path
from analyzer.strategies.catalog import listed
from analyzer.strategies.paths import beside
from analyzer.text.reading import located, read_text
from analyzer.text.words import find_name, folded, read_name, settings

# The keys that each command takes.
Accepted = Mapping[str, Sequence[str]]

MOST_STUDIES = 1_000
_FIELD = {"field", "opponents"}
_PATHS = ("roster", "plugins", "record")
_NAMES = ("strategies", "field", "opponents", "start", "attackers", "as_")
_NOT_IN_FILE = ("threads", "scheduler", "out", "overwrite", "resume", "svg", "format")
_STUDY_HEADER = re.compile(r"""\s*\[\[\s*["']?study["']?\s*\]\]""", re.IGNORECASE)
# Patterns of the commonest mistakes in TOML, each with a hint on how to mend it.
_TOML_HINTS = {
    r"[“”‘’„]": 'Use straight quotes (").',
    r"[\u00a0\u200b\u3000]": "It has an unusual space. Type it again with plain ones.",
    r'"[^"]*\\': "In a path, write / for \\, or use single quotes.",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true and false in lower case.",
    r"=\s*\d+,\d": "Write numbers as 0.5 or 1_000_000, with no comma.",
    r"""=\s*\[?\s*(?!true|false)([^\W\d]|[\d.]+\s*[%:kKMB])""": "Put quotes around text.",
    r"=\s*\.\d": "Write 0.5, not .5.",
}


@dataclass(frozen=True)
class StudyEntry:
    """One study of an experiment, with its arguments as they were typed."""

    name: str
    command: str
    arguments: dict[str, Any]
    # Its place in the file, for a message.
    where: str


@dataclass(frozen=True)
class Experiment:
    """The studies of an experiment, in order, with the shared keys merged into each."""

    entries: list[StudyEntry]
    # The seed of the studies that have none of their own, if one was given.
    seed: int | None
    # Keys at the top that no study takes.
    unused: list[str]


def read_experiment(raw: object, overrides: Mapping[str, Any], accepted: Accepted) -> Experiment:
    """Read an experiment from the TOML file at the path `raw`.

    `overrides` win over a study's own keys, which win over the keys at the top of the file.
    """
    file = _ExperimentFile(required_path("run", raw), accepted)
    tables = file.take_studies()
    entries = [file.entry(number, table) for number, table in enumerate(tables, start=1)]
    seen: set[str] = set()
    for entry in entries:
        if entry.name in seen:
            raise InputError(f"{entry.where}: An earlier study has this name. Give each its own.")
        seen.add(entry.name)
    used = {key for entry in entries for key in accepted[entry.command]}
    defaults = file.defaults()
    unused = [key for key in defaults | dict(overrides) if key not in used]
    seed = overrides.get("seed", defaults.get("seed"))
    with located(file.place("seed", 1)) if "seed" not in overrides else nullcontext():
        seed = None if seed is None else SEED.read_whole(seed)
    return Experiment(_with_shared_keys(entries, defaults, overrides, accepted), seed, unused)


def given_experiment(
    studies: object, defaults: Mapping[str, Any], accepted: Accepted
) -> Experiment:
    """Make an experiment from a mapping of each study's name to its command and arguments.

    `defaults` act as the keys at the top of a file do.
    """
    if not (studies and isinstance(studies, Mapping) and len(studies) <= MOST_STUDIES):
        raise InputError(f"studies must give the names of 1 to {MOST_STUDIES:,} studies, as keys.")
    entries = []
    for name, keys in studies.items():
        with located(where := f"Study {quoted(name)}"):
            if not isinstance(keys, Mapping):
                raise InputError("Give its command and arguments as a dictionary.")
            command = read_name("command", keys.get("command"), accepted)
            own = {key: value for key, value in keys.items() if key != "command"}
            known = accepted[command]
            arguments = {read_name(f"key of {command}", key, known): own[key] for key in own}
        entries.append(StudyEntry(str(name), command, arguments, where))
    used = {key for entry in entries for key in accepted[entry.command]}
    seed = SEED.read_whole(defaults["seed"]) if "seed" in defaults else None
    unused = [key for key in defaults if key not in used]
    return Experiment(_with_shared_keys(entries, defaults, {}, accepted), seed, unused)


class _ExperimentFile:
    """A parsed experiment file, which keeps its lines so that errors can point to them."""

    def __init__(self, path: Path, accepted: Accepted) -> None:
        self._accepted = accepted
        self._every_key = list(dict.fromkeys(key for keys in accepted.values() for key in keys))
        text = read_text("experiment file", path)
        self._path, self._lines = path, text.split("\n")
        self._starts = [n for n, line in enumerate(self._lines, 1) if _STUDY_HEADER.match(line)]
        try:
            self._top = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise self._not_toml(error) from None
        self._command = self._top.pop(_key("command", self._top), None)

    def take_studies(self) -> list[dict[str, Any]]:
        """Remove the `[[study]]` tables from the top of the file, and return them."""
        tables = self._top.pop(_key("study", self._top), None)
        tables = [tables] if isinstance(tables, dict) else tables
        if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
            self.defaults()  # a misspelt [[study]] is the likely cause
            raise InputError(f"{self._path} has no study. Start each with the line [[study]].")
        if len(tables) > MOST_STUDIES:
            raise InputError(f"{self._path} has more than the limit of {MOST_STUDIES:,} studies.")
        if len(self._starts) != len(tables):  # as with inline tables, whose lines are unknown
            self._starts = [1] * len(tables)
        return tables

    def entry(self, number: int, table: dict[str, Any]) -> StudyEntry:
        """Read the table of one study. `number` counts from 1."""
        start = self._starts[number - 1]
        name = table.pop(_key("name", table), None)
        raw = table.pop(_key("command", table), self._command)
        label = f"study {number if name is None else quoted(name)}"
        if raw is None:
            self._keys(table, ["name", "command", *self._every_key], start, "key")
            raise InputError(
                f"{self._path}, line {start}, {label}: It has no command. "
                f"Set command to one of: {', '.join(self._accepted)}."
            )
        with located(f"{self.place('command', start)}, {label}"):
            command = read_name("command", raw, self._accepted)
        if name is not None and not (isinstance(name, str | int | float) and str(name).strip()):
            raise InputError(f"{self.place('name', start)}: Give the study's name as text.")
        known = ["name", "command", *self._accepted[command]]
        arguments = self._keys(table, known, start, f"key of {command}")
        name = f"{command} {number}" if name is None else str(name).strip()
        return StudyEntry(name, command, arguments, f"{self._path}, line {start}, {label}")

    def defaults(self) -> dict[str, Any]:
        """The keys at the top of the file, checked."""
        return self._keys(self._top, ["study", "command", *self._every_key], 1, "key")

    def _keys(
        self, table: dict[str, Any], known: Iterable[str], start: int, what: str
    ) -> dict[str, Any]:
        """The table with its keys checked, and its paths resolved from the file's folder."""
        read: dict[str, Any] = {}
        for raw, value in table.items():
            try:
                if name := find_name(raw, _NOT_IN_FILE):
                    raise InputError(f"{name} does not go in the file. Give {flag(name)} to run.")
                key = read_name(what, "as_" if folded(raw) == "as" else raw, known)
                if key in read or key in ("name", "command", "study"):
                    raise InputError(f"{key} is given twice. Give it once.")
                read[key] = self._paths(key, value) if key in _PATHS else value
                read[key] = self._strategy_paths(value) if key in _NAMES else read[key]
            except InputError as error:
                raise InputError(f"{self.place(raw, start)}: {error}") from None
        return read

    def _paths(self, key: str, value: object) -> Path | list[Path]:
        """Resolve a path, or a list of them, from the file's folder."""
        paths = [self._path.parent / required_path(key, one) for one in listed(value)]
        return paths if isinstance(value, list) or len(paths) != 1 else paths[0]

    def _strategy_paths(self, value: object) -> object:
        """Resolve the paths in strategies' names from the file's folder."""
        if isinstance(value, list):
            return [self._strategy_paths(one) for one in value]
        if isinstance(value, dict):  # of labels, or of weights
            return {
                self._strategy_paths(key): self._strategy_paths(one) for key, one in value.items()
            }
        return beside(self._path.parent, value) if isinstance(value, str) else value

    def place(self, key: str, start: int) -> str:
        """`FILE, line N` for the first line from `start` on that sets a key."""
        sets = re.compile(rf"""[\s\["']*(study\.)?{re.escape(key)}["']?\s*[=.\]]""")
        lines = enumerate(self._lines[start - 1 :], start)
        return f"{self._path}, line {next((n for n, line in lines if sets.match(line)), start)}"

    def _not_toml(self, error: Exception) -> InputError:
        """The error for invalid TOML, which quotes the line and gives a hint if one fits."""
        found = re.fullmatch(r"(.*) \(at (?:line (\d+), .*|end of document)\)", str(error), re.S)
        if not found:
            return InputError(f"{self._path} is not valid TOML: a value is too long or too deep.")
        number = int(found[2] or len("\n".join(self._lines).rstrip().split("\n")))
        line = self._lines[number - 1][:1_000]
        hint = next(
            (f" {hint}" for pattern, hint in _TOML_HINTS.items() if re.search(pattern, line)), ""
        )
        cause = "A key is given twice" if "overwrite" in found[1] else found[1][:200]
        return InputError(
            f"{self._path}, line {number}: {quoted(line.strip())} is not valid TOML. {cause}.{hint}"
        )


def _with_shared_keys(
    entries: list[StudyEntry],
    defaults: Mapping[str, Any],
    overrides: Mapping[str, Any],
    accepted: Accepted,
) -> list[StudyEntry]:
    """Merge the defaults and the overrides into each study that accepts them.

    Rule options are merged one by one, and plugins add up.
    """
    merged, options = [], []
    for entry in entries:
        known, given = accepted[entry.command], {**defaults, **entry.arguments, **overrides}
        # These two say the same thing in different ways, so a study's own replaces either default.
        if own := _FIELD & entry.arguments.keys():
            given = {key: value for key, value in given.items() if key in own or key not in _FIELD}
        merged.append({key: value for key, value in given.items() if key in known})
        with located(entry.where):
            options.append({option.name for option in read_game(given.get("game")).options})
    in_any_game = set().union(*options)
    for entry, arguments, in_its_game in zip(entries, merged, options, strict=True):
        # A shared rule that only another study's game has is meant for that study.
        shared = [
            _rules(layer, without=in_any_game - in_its_game) for layer in (defaults, overrides)
        ]
        with located(entry.where):
            if rules := shared[0] | _rules(entry.arguments) | shared[1]:
                arguments["rules"] = rules
            elif "rules" in arguments:
                del arguments["rules"]
        if "plugins" in arguments:
            layers = (defaults, entry.arguments, overrides)
            named = [layer.get("plugins") for layer in layers]
            paths = (path for some in named for path in (*listed(some), *objects_in(some)))
            arguments["plugins"] = list(dict.fromkeys(paths))
    return [replace(entry, arguments=given) for entry, given in zip(entries, merged, strict=True)]


def _rules(layer: Mapping[str, Any], without: Iterable[str] = ()) -> dict[str, object]:
    """The rule options that one layer of keys sets, by folded name."""
    pairs = settings("rule option", layer.get("rules"))
    rules = {folded(name): value for name, value in pairs}
    if len(rules) < len(pairs):
        raise InputError("A rule option is given twice. Give it once.")
    return {name: value for name, value in rules.items() if name not in without}


def _key(name: str, table: Mapping[str, Any]) -> str:
    """A key as this table spells it."""
    return find_name(name, table) or name
