"""The options that change where a run plays and what it writes, but none of its figures."""

import os
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.rules.options import Option

THREADS = Option("threads", 1, 1, 1024)


@dataclass(frozen=True)
class RunOptions:
    threads: int | None = None
    scheduler: Any = None
    out: Path | None = None
    overwrite: bool = False
    resume: bool = False
    svg: bool = False

    @classmethod
    def take(cls, arguments: dict[str, Any]) -> "RunOptions":
        """Remove these options from `arguments`, and check them."""
        taken = {field.name: arguments.pop(field.name, None) for field in fields(cls)}
        switches = (Option(name, False) for name in ("overwrite", "resume", "svg"))
        how = cls(
            threads=None if taken["threads"] is None else THREADS.read_whole(taken["threads"]),
            scheduler=taken["scheduler"],
            out=read_path("--out", taken["out"]),
            **{switch.name: bool(switch.read(taken[switch.name] or False)) for switch in switches},
        )
        if how.overwrite and how.resume:
            raise InputError("--overwrite starts again and --resume goes on. Give only one.")
        if how.out is None and (how.resume or how.svg):
            flag = "--resume" if how.resume else "--svg"
            raise InputError(f"{flag} needs a folder. Name it with --out.")
        return how


def read_path(flag: str, raw: object) -> Path | None:
    return None if raw is None else required_path(flag, raw)


def required_path(flag: str, raw: object) -> Path:
    if not isinstance(raw, str | PathLike) or not str(raw).strip() or "\0" in str(raw):
        raise InputError(f"{flag} needs a path, not {quoted(raw)}.")
    return Path(os.path.expanduser(raw))  # noqa: PTH111 (an unknown ~name is only a name)
