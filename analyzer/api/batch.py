"""Plays the studies of an experiment file as one run, each in a folder of its own."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from analyzer.api import options as typed_as
from analyzer.api.experiment import Entry, Experiment, read_experiment
from analyzer.api.folder import claimed, clear, refuse_if_taken
from analyzer.api.how import RunOptions
from analyzer.api.requests import Request, read_request
from analyzer.api.result import Result, read_result
from analyzer.api.resuming import deciding, identity, refuse_if_different
from analyzer.api.session import Session
from analyzer.api.slugs import folder_names
from analyzer.errors import InputError, RunError, quoted, unknown
from analyzer.report.files import RESULT
from analyzer.runner.checkpoint import HEAD, Checkpoint, read_head, remove_checkpoint
from analyzer.runner.watcher import Watcher
from analyzer.studies.setup import SEED, Json, Study, draw_seed
from analyzer.texts import located
from analyzer.version import ENGINE, FORMAT, VERSION

_OVERRIDES = (*Study.shared, "plugins", "detail")


def run(file: typed_as.Path, **options: Unpack[typed_as.Options]) -> Result:
    """Play every study of an experiment file. Options given here win over those in the file.

    The result has `studies`, with each one's result by its name.
    """
    return run_batch({"file": file, **options}, Watcher())


def run_batch(raw: Mapping[str, Any], watcher: Watcher) -> Result:
    overrides = {name: value for name, value in raw.items() if value is not None}
    how, file = RunOptions.take(overrides), overrides.pop("file", None)
    if stray := [name for name in overrides if name not in _OVERRIDES]:
        raise unknown("option of run", stray[0], _OVERRIDES)
    experiment = read_experiment(file, overrides)
    saved = _saved_batch(how.out) if how.out and how.resume else None
    seed = _seed(experiment, saved)
    defaults = {"seed": seed, "detail": how.out is not None}
    requests = {entry.name: _request(entry, defaults) for entry in experiment.entries}
    for key in experiment.unused:
        watcher.note(f"No study in the file takes {key}, so it has no effect.")
    with Session(how, watcher) as session:
        batch = _Batch(session, requests, seed)
        if how.out:
            batch.claim(how.out, saved)
        session.announce(sum(request.study.planned_games for request in requests.values()))
        return session.conclude(batch.play())


def _seed(experiment: Experiment, saved: Json | None) -> int:
    """One is drawn only if a study needs it, so that a seeded file always has the same result."""
    if experiment.seed is not None:
        return experiment.seed
    if all("seed" in entry.arguments for entry in experiment.entries):
        with located(experiment.entries[0].where):
            return SEED.read_whole(experiment.entries[0].arguments["seed"])
    return draw_seed() if saved is None else int(saved["request"]["seed"])


def _request(entry: Entry, defaults: Mapping[str, Any]) -> Request:
    with located(entry.where):
        return read_request(entry.command, {**defaults, **entry.arguments})


class _Batch:
    def __init__(self, session: Session, requests: dict[str, Request], seed: int) -> None:
        self._session, self._requests = session, requests
        self._folders = folder_names(requests)
        headers = [request.header for request in requests.values()]
        plugins = [plugin for header in headers for plugin in header["plugins"]]
        self._header = {
            "format": FORMAT,
            "command": "run",
            "version": VERSION,
            "engine": ENGINE,
            "game": _if_common([header["game"] for header in headers]),
            "rules": _if_common([header["rules"] for header in headers]),
            "seed": seed,
            "plugins": list({(p["name"], p["sha256"]): p for p in plugins}.values()),
            "request": {"seed": seed},
        }

    def claim(self, out: Path, saved: Json | None) -> None:
        """Check every folder, then record the batch, so that it can go on after any crash."""
        how = self._session.how
        wanted = {name: identity(request) for name, request in self._requests.items()}
        self._session.claim(out)
        if saved:
            _refuse_if_edited(out, saved, wanted)
        elif not how.overwrite:
            refuse_if_taken(out)
        for name, folder in self._folders.items():
            self._session.check(out / folder, wanted[name])
        for folder in self._folders.values():
            with claimed(out / folder):
                pass
        if how.overwrite:
            self._start_again(out, wanted)
        if not saved:
            _record(out, deciding(self._header) | {"studies": wanted})
        # Each folder now holds this batch's study or nothing, so each can simply go on.
        self._session.how = replace(how, resume=True)

    def play(self) -> Json:
        session, started = self._session, time.perf_counter()
        studies: dict[str, Json] = {}
        # A stop between two studies, as while one is drawn, still leaves those that are done.
        with suppress(KeyboardInterrupt):
            for number, (name, request) in enumerate(self._requests.items(), start=1):
                session.watcher.status(f"{number}/{len(self._requests)} {name[:40]}")
                studies[name] = self._play_one(name, request)
                if studies[name]["partial"]:
                    break
        partial = len(studies) < len(self._requests) or any(s["partial"] for s in studies.values())
        result = self._header | {
            "games": sum(study["games"] for study in studies.values()),
            "partial": partial,
            "studies": studies,
            "folders": self._folders,
            "timing": {
                "seconds": time.perf_counter() - started,
                "games_per_second": _rate(studies),
            },
        }
        if session.how.out and not partial:
            session.save(result, session.how.out)
        return result

    def _play_one(self, name: str, request: Request) -> Json:
        if self._session.how.out is None:
            return self._session.play(request, None)
        # One lock at a time, as a large batch has more folders than a process may open files.
        with claimed(folder := self._session.how.out / self._folders[name]):
            self._session.check(folder, identity(request))
            return self._session.play(request, folder)

    def _start_again(self, out: Path, wanted: Mapping[str, Json]) -> None:
        """Nothing of an earlier batch may pass for a part of this one."""
        with suppress(InputError):
            earlier = folder_names((_saved_batch(out) or {}).get("studies", ()))
            for folder in set(earlier.values()).difference(self._folders.values()):
                clear(out / folder)
        for name, folder in self._folders.items():
            if (out / folder / RESULT).exists() or (out / folder / HEAD).exists():
                _record(out / folder, wanted[name])


def _record(folder: Path, wanted: Json) -> None:
    """Mark a folder as holding a run that has played nothing yet."""

    def fail(message: str) -> None:
        raise RunError(message)

    remove_checkpoint(folder)
    Checkpoint(folder, wanted, fail).save()


def _saved_batch(out: Path) -> Json | None:
    """What decided the run that a folder holds, with the same for each study if it is a batch."""
    if (out / HEAD).exists():
        saved: Json = read_head(out)["identity"]
        return saved
    if not (out / RESULT).exists():
        return None
    result = read_result(out)
    studies = {name: deciding(study) for name, study in result.get("studies", {}).items()}
    return deciding(result) | {"studies": studies}


def _refuse_if_edited(out: Path, saved: Json, wanted: Mapping[str, Json]) -> None:
    was = list(saved.get("studies", ()))
    if was == list(wanted):
        for name in was:
            with located(f"Study {quoted(name)}"):
                refuse_if_different(out, saved["studies"][name], wanted[name])
        return
    causes = [f"it is a run of {saved['command']}"] * (saved["command"] != "run")
    causes += [f"the study {quoted(name)} has been removed" for name in was if name not in wanted]
    causes += [f"the study {quoted(name)} has been added" for name in wanted if name not in was]
    raise InputError(
        f"Cannot resume the run in {out}: {(*causes, 'its studies are now in another order')[0]}. "
        "Give the same file as before, or start again with --overwrite."
    )


def _if_common(values: list[Any]) -> Any:
    return values[0] if all(value == values[0] for value in values) else None


def _rate(studies: Mapping[str, Json]) -> float | None:
    rates = [(s["games"], s["timing"]["games_per_second"]) for s in studies.values()]
    seconds = sum(games / rate for games, rate in rates if rate)
    return sum(games for games, rate in rates if rate) / seconds if seconds else None
