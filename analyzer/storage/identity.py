"""Everything that decides what a run counts."""

from __future__ import annotations

from typing import Any

from msgspec import Struct

from analyzer.rules.options import OptionValue
from analyzer.schema.answer import Batch, FileRow, Header, PluginRow


class Identity(Struct, frozen=True, omit_defaults=True):
    command: str
    engine: int
    rules: dict[str, OptionValue] | None
    request: dict[str, Any]
    plugins: list[PluginRow]
    # A finished run records neither of these two, and has nothing left to play.
    detail: bool | None = None
    per_game: str | None = None
    studies: dict[str, Identity] | None = None
    # What the first release would have recorded for each of `plugins`.
    earlier_hashes: list[str] | None = None
    files: list[FileRow] | None = None

    @classmethod
    def of(cls, header: Header | Batch, detail: bool | None = None) -> Identity:
        asked = header.command, header.engine, header.rules, header.request, header.plugins
        return cls(*asked, detail, files=(isinstance(header, Header) and header.files) or None)
