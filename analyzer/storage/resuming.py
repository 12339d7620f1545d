"""Decides whether what a folder holds is an earlier part of the run that is now asked for."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from analyzer.callers import flag
from analyzer.errors import InputError
from analyzer.report.files import RESULT
from analyzer.schema.codec import Json
from analyzer.storage import migrations
from analyzer.storage.checkpoint import has_checkpoint, read_head
from analyzer.storage.identity import ROW_FILES, Identity
from analyzer.storage.results import decoding, read_json
from analyzer.strategies.plugins.definition import Plugin


def saved_identity(folder: Path) -> Identity | None:
    """The identity of the stopped run in a folder, or else of its finished one."""
    if has_checkpoint(folder):
        return read_head(folder).identity
    return _result_identity(folder) if (folder / RESULT).exists() else None


def saved_defaults(saved: Identity | None) -> Json:
    """The arguments that a resumed run takes from its beginning, unless they are given."""
    request = saved.request if saved else {}
    return {name: request[name] for name in ("seed", "learn") if name in request}


def is_finished(folder: Path) -> bool:
    return (folder / RESULT).exists() and not has_checkpoint(folder)


@dataclass(frozen=True)
class WantedRun:
    """The run that is asked for now, to be compared with one that was saved."""

    identity: Identity
    # The hash of each of its plugins.
    plugins: Mapping[Plugin, str]
    # Whether it may be given more games once it is finished.
    extendable: bool

    def refuse_if_different(
        self, folder: Path, saved: Identity, warn: Callable[[str], None] = lambda _: None
    ) -> None:
        """Raise InputError, naming the difference, unless this run can go on from `saved`."""
        stopped, wanted = saved.detail is not None, self.identity
        if stopped and self.only_adds_games(saved):
            games = flag("games", saved.request["games"])
            raise InputError(
                f"Cannot resume the run in {folder} with more games, as it was stopped. "
                f"Finish it with {games} first, and then resume it with more."
            )
        if not stopped and self.has_more_games(saved):
            wanted = self._as_long_as(saved)
        saved = migrations.upgrade_identity(saved, wanted, self.plugins, warn)
        if cause := _first_difference(saved, wanted):
            raise InputError(
                f"Cannot resume the run in {folder}: {cause}. "
                f"Give the same options as before, or start again with {flag('overwrite', True)}."
            )

    def has_more_games(self, saved: Identity) -> bool:
        was, now = saved.request.get("games"), self.identity.request.get("games")
        return self.extendable and isinstance(was, int) and isinstance(now, int) and was < now

    def only_adds_games(self, saved: Identity) -> bool:
        """Whether this run has more games than `saved`, and differs in nothing else."""
        if not self.has_more_games(saved):
            return False
        wanted = self._as_long_as(saved)
        saved = migrations.upgrade_identity(saved, wanted, self.plugins, lambda _: None)
        return not _first_difference(saved, wanted)

    def extends_result(self, folder: Path) -> bool:
        """Whether the folder's result.json is of this very run with fewer games."""
        with suppress(InputError):
            return self.only_adds_games(_result_identity(folder))
        return False

    def _as_long_as(self, saved: Identity) -> Identity:
        request = self.identity.request | {"games": saved.request["games"]}
        return replace(self.identity, request=request)


def _first_difference(saved: Identity, wanted: Identity) -> str:
    """The first setting that differs, in words. Empty if none does."""
    was, now = _settings(saved), _settings(wanted)
    if saved.detail is not None:
        was |= {name: getattr(saved, name) for name in ("detail", *ROW_FILES)}
        now |= {name: getattr(wanted, name) for name in ("detail", *ROW_FILES)}
    for name in was | now:
        if was.get(name) != now.get(name):
            return _difference(name, was.get(name), now.get(name))
    return ""


def _result_identity(folder: Path) -> Identity:
    with decoding(folder / RESULT):
        return msgspec.convert(_without_detail(read_json(folder / RESULT)), Identity)


def _without_detail(result: Json) -> Json:
    """Drop a result's `detail`, which there holds the histograms and not the option."""
    studies = msgspec.convert(result.get("studies"), dict[str, Json] | None)
    inner = studies and {name: _without_detail(study) for name, study in studies.items()}
    return result | {"detail": None, "studies": inner}


def _settings(identity: Identity) -> Json:
    """An identity as one flat table, with the settings that best explain a difference first."""
    request = {k: v for k, v in identity.request.items() if k not in ("rules", "plugins")}
    plugins = {f"plugin {plugin.name}": plugin.sha256 for plugin in identity.plugins}
    files = {f"file {row.file}": row.sha256 for row in identity.files or ()}
    first = {"command": identity.command, "engine": identity.engine}
    return {**first, **request, **(identity.rules or {}), **plugins, **files}


def _difference(name: str, was: Any, now: Any) -> str:
    if name == "engine":
        return f"it was played by engine {was}, and this is engine {now}, which plays other games"
    if name.startswith("file "):
        return f"{name.removeprefix('file ')} is not the same as it was"
    if name.startswith("plugin "):
        if was and now:
            return f"the {name} has been edited, or a value that it uses has changed"
        return f"the {name} has been {'added' if now else 'left out'}"
    if isinstance(was, list) and isinstance(now, list) and len(json.dumps([was, now])) > 200:
        # A long list is cut short when shown, which could hide the change.
        pairs = enumerate(zip_longest(was, now), start=1)
        place, (was, now) = next((place, pair) for place, pair in pairs if pair[0] != pair[1])
        name = f"entry {place} of {name}"
    return f"{name} was {_shown(was)} and is now {_shown(now)}"


def _shown(value: Any) -> str:
    text = "not set" if value in (None, []) else json.dumps(value, ensure_ascii=False)
    return text if len(text) < 200 else text[:197] + "..."
