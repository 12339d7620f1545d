"""Decides whether what a folder holds is an earlier part of the run that is now asked for."""

import json
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from analyzer.callers import flag
from analyzer.errors import InputError
from analyzer.report.files import RESULT
from analyzer.schema.codec import Json
from analyzer.storage.checkpoint import has_checkpoint, read_head
from analyzer.storage.identity import Identity
from analyzer.storage.results import decoding, read_json

# A request that lacks an argument which came later is one that did not use it.
_UNUSED: tuple[object, ...] = (None, False, [])


def saved_identity(folder: Path) -> Identity | None:
    """That of the stopped run in a folder, or else of its finished one."""
    if has_checkpoint(folder):
        return read_head(folder).identity
    return _result_identity(folder) if (folder / RESULT).exists() else None


def saved_defaults(saved: Identity | None) -> Json:
    """What a run that goes on takes from its beginning, unless it is given."""
    request = saved.request if saved else {}
    return {name: request[name] for name in ("seed", "learn") if name in request}


def has_shorter_result(folder: Path, wanted: Identity) -> bool:
    with suppress(InputError):
        return asks_for_more_games(_result_identity(folder), wanted)
    return False


def is_finished(folder: Path) -> bool:
    return (folder / RESULT).exists() and not has_checkpoint(folder)


def refuse_if_different(
    folder: Path, saved: Identity, wanted: Identity, extendable: bool = False
) -> None:
    """A run that is `extendable` may be given more games, once it is finished."""
    more = extendable and asks_for_more_games(saved, wanted)
    if more and saved.detail is not None:
        games = flag("games", saved.request["games"])
        raise InputError(
            f"Cannot resume the run in {folder} with more games, as it was stopped. "
            f"Finish it with {games} first, and then resume it with more."
        )
    if extendable and saved.detail is None and has_fewer_games(saved, wanted):
        wanted = _as_long_as(saved, wanted)
    if cause := _first_difference(saved, wanted):
        raise InputError(
            f"Cannot resume the run in {folder}: {cause}. "
            f"Give the same options as before, or start again with {flag('overwrite', True)}."
        )


def asks_for_more_games(saved: Identity, wanted: Identity) -> bool:
    """And for nothing else that is new."""
    return has_fewer_games(saved, wanted) and not _first_difference(
        saved, _as_long_as(saved, wanted)
    )


def has_fewer_games(saved: Identity, wanted: Identity) -> bool:
    was, now = saved.request.get("games"), wanted.request.get("games")
    return isinstance(was, int) and isinstance(now, int) and was < now


def _as_long_as(saved: Identity, wanted: Identity) -> Identity:
    return replace(wanted, request=wanted.request | {"games": saved.request["games"]})


def _first_difference(saved: Identity, wanted: Identity) -> str:
    was, now = _settings(saved), _settings(wanted)
    for plugin, earlier in zip(wanted.plugins, wanted.earlier_hashes or (), strict=False):
        if was.get(f"plugin {plugin.name}") == earlier:
            now[f"plugin {plugin.name}"] = earlier
    if saved.detail is not None:
        was |= {"detail": saved.detail, "per_game": saved.per_game}
        now |= {"detail": wanted.detail, "per_game": wanted.per_game}
    for name in was | now:
        if was.get(name) != now.get(name) and (name in was or now[name] not in _UNUSED):
            return _difference(name, was.get(name), now.get(name))
    return ""


def _result_identity(folder: Path) -> Identity:
    with decoding(folder / RESULT):
        return msgspec.convert(_without_detail(read_json(folder / RESULT)), Identity)


def _without_detail(result: Json) -> Json:
    """In a result, that key holds the histograms and not the option."""
    studies = msgspec.convert(result.get("studies"), dict[str, Json] | None)
    inner = studies and {name: _without_detail(study) for name, study in studies.items()}
    return result | {"detail": None, "studies": inner}


def _settings(identity: Identity) -> Json:
    """One flat table, with the settings that best explain a difference first."""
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
