"""Writes files so that a crash or a full disk leaves the earlier ones whole."""

import os
from collections.abc import Mapping
from pathlib import Path


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """No file is replaced until every new one is safely on disk. They are replaced in order."""
    drafts = {name: folder / f".{name}.draft" for name in files}
    try:
        for name, content in files.items():
            with drafts[name].open("wb") as draft:
                draft.write(content)
                draft.flush()
                os.fsync(draft.fileno())
        for name, path in drafts.items():
            path.replace(folder / name)
    finally:
        for path in drafts.values():
            path.unlink(missing_ok=True)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
