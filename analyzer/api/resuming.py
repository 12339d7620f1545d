"""Decides whether what a folder holds is an earlier part of the run that is now asked for."""

import json
from itertools import zip_longest
from pathlib import Path
from typing import Any

from analyzer.api.requests import Request
from analyzer.api.result import read_result
from analyzer.errors import InputError
from analyzer.report.files import RESULT
from analyzer.runner.checkpoint import HEAD, read_head
from analyzer.studies.setup import Json

_DECIDING = ("command", "engine", "rules", "request", "plugins")


def identity(request: Request) -> Json:
    """Everything that decides what a run counts."""
    return deciding(request.header) | {"detail": request.study.setup.detail}


def saved_identity(folder: Path) -> Json | None:
    """That of the stopped run in a folder, or else of its finished one."""
    if (folder / HEAD).exists():
        saved: Json = read_head(folder)["identity"]
        return saved
    return deciding(read_result(folder)) if (folder / RESULT).exists() else None


def is_finished(folder: Path) -> bool:
    return (folder / RESULT).exists() and not (folder / HEAD).exists()


def refuse_if_different(folder: Path, saved: Json, wanted: Json) -> None:
    was, now = _settings(saved), _settings(json.loads(json.dumps(wanted)))
    # A finished run records neither of these, and has nothing left to play.
    optional = () if "detail" in was else ("detail", "per_game")
    different = [name for name in was | now if was.get(name) != now.get(name)]
    if different := [name for name in different if name not in optional]:
        name = different[0]
        cause = _difference(name, was.get(name), now.get(name))
        raise InputError(
            f"Cannot resume the run in {folder}: {cause}. "
            "Give the same options as before, or start again with --overwrite."
        )


def deciding(result: Json) -> Json:
    return {key: result[key] for key in _DECIDING if key in result}


def _settings(identity: Json) -> Json:
    """One flat table, with the settings that best explain a difference first."""
    request = {k: v for k, v in identity["request"].items() if k not in ("rules", "plugins")}
    rest = {key: value for key, value in identity.items() if key not in _DECIDING}
    plugins: Json = {f"plugin {p['name']}": p["sha256"] for p in identity.get("plugins", ())}
    first = {"command": identity["command"], "engine": identity["engine"]}
    return {**first, **request, **identity.get("rules", {}), **plugins, **rest}


def _difference(name: str, was: Any, now: Any) -> str:
    if name == "engine":
        return f"it was played by engine {was}, and this is engine {now}, which plays other games"
    if name.startswith("plugin "):
        return f"the {name} has been {'edited' if was and now else 'added' if now else 'left out'}"
    if isinstance(was, list) and isinstance(now, list) and len(json.dumps([was, now])) > 200:
        # A long list is cut short when shown, which could hide the change.
        pairs = enumerate(zip_longest(was, now), start=1)
        place, (was, now) = next((place, pair) for place, pair in pairs if pair[0] != pair[1])
        name = f"entry {place} of {name}"
    return f"{name} was {_shown(was)} and is now {_shown(now)}"


def _shown(value: Any) -> str:
    text = "not set" if value in (None, []) else json.dumps(value, ensure_ascii=False)
    return text if len(text) < 200 else text[:197] + "..."
