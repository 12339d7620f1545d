"""Opens the record that a user names: a file, a DataFrame, or a folder of saved games."""

import hashlib
import re
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from analyzer.errors import InputError
from analyzer.games import read_changes, read_game
from analyzer.inputs.python import is_frame
from analyzer.inputs.run_options import required_path
from analyzer.records.record import Record
from analyzer.records.replays import rows_of
from analyzer.records.sources import file_source, frame_source
from analyzer.report.words import names
from analyzer.rules.spec import Rules
from analyzer.schema.codec import from_json
from analyzer.schema.replay import ReplayAnswer
from analyzer.storage.results import decoding, read_json, result_file


def with_record_opened(given: dict[str, Any]) -> dict[str, Any]:
    """The arguments with their `record` as a `Record`, and the game and rules of any folder."""
    if is_frame(frame := given["record"]):
        record = Record(partial(frame_source, frame), None, partial(_frame_hash, frame))
        return given | {"record": record}
    path = required_path("record", given["record"])
    if not path.is_dir():
        record = Record(partial(file_source, path), str(path), partial(_file_hash, path))
        return given | {"record": record}
    frame, saved = _saved_games(path)
    game = read_game(given.get("game") or saved.game.name)
    changes = read_changes(game, given.get("rules"))
    if game != saved.game or any(saved[name] != value for name, value in changes.items()):
        raise InputError(f"{path} brings its own game and rules. Leave them out.")
    record = Record(partial(frame_source, frame, str(path)), str(path), partial(_frame_hash, frame))
    return given | {"record": record, "game": game.name, "rules": saved.changes}


def _file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _frame_hash(frame: pd.DataFrame) -> str:
    rows = pd.util.hash_pandas_object(frame.astype("string"))
    return hashlib.sha256(rows.to_numpy().tobytes()).hexdigest()


def _saved_games(folder: Path) -> tuple[pd.DataFrame, Rules]:
    """The record of the games in a folder that `replay` or `play` saved, and their rules."""
    games = [path for path in folder.iterdir() if re.fullmatch(r"game-\d+", path.name)]
    rows, found = [], []
    for path in sorted(games, key=lambda path: (len(path.name), path.name)) or [folder]:
        data = read_json(result_file(path))
        if data.get("command") != "replay":
            raise InputError(f"{path} was not saved by replay or play, so it holds no moves.")
        with decoding(result_file(path)):
            answer = from_json(data, ReplayAnswer)
            answer.check()
        found.append(answer.rules)
        if answer.rules.values != found[0].values or answer.rules.game != found[0].game:
            raise InputError(f"{path} has other rules than the games before it. Name it alone.")
        seated = [names(answer.players)[player] for player in answer.seats]
        name = path.name.removeprefix("game-") if games else answer.index
        rows += [{"game": name} | row for row in rows_of(answer.events, seated)]
    return pd.DataFrame(rows, dtype=object), found[0]
