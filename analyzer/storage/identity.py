"""The identity of a run: everything that decides what it counts, and so whether it can go on."""

from __future__ import annotations

from typing import Any

from msgspec import Struct

from analyzer.rules.options import OptionValue
from analyzer.schema.answer import Batch, FileRow, Header, PluginRow
from analyzer.schema.codec import Json

# The options that name a file of rows. Each is also a field of `Identity`.
ROW_FILES = PER_GAME, PER_MOVE = "per_game", "per_move"


class Identity(Struct, frozen=True, omit_defaults=True):
    command: str
    engine: int
    rules: dict[str, OptionValue] | None
    request: dict[str, Any]
    plugins: list[PluginRow]
    # A finished run records none of these three, and has nothing left to play.
    detail: bool | None = None
    per_game: str | None = None
    per_move: str | None = None
    # For a batch, the identity of each of its studies.
    studies: dict[str, Identity] | None = None
    files: list[FileRow] | None = None

    @classmethod
    def of(cls, header: Header | Batch, detail: bool | None = None) -> Identity:
        asked = header.command, header.engine, header.rules, header.request, header.plugins
        return cls(*asked, detail, files=(isinstance(header, Header) and header.files) or None)


def batch_request(seed: object, studies: dict[str, Json]) -> Json:
    """The arguments of `run` that play these studies, each with its `command` and `request`."""

    def arguments(study: Json) -> Json:
        request = study.get("request")
        keys = request.items() if isinstance(request, dict) else ()
        # A study that follows the batch's seed goes on doing so if that is changed.
        rest = {key: value for key, value in keys if (key, value) != ("seed", seed)}
        return {"command": study.get("command"), **rest}

    return {"seed": seed, "studies": {name: arguments(study) for name, study in studies.items()}}
