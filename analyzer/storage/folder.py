"""The folder that a run writes to: checked first, held by one run, and never left half written."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from analyzer.callers import flag
from analyzer.errors import InputError
from analyzer.files import reason, write_all
from analyzer.report.files import RESULT
from analyzer.storage.checkpoint import HEAD, remove_checkpoint

_LOCK = ".lock"
# The names of the files that a result brought, so that a later one can clear them away.
_MANIFEST = ".files.json"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make the folder, prove that it can be written, and keep other runs out of it."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is writing to {folder}. Wait for it, or choose another folder."
        ) from None
    except (OSError, ValueError) as error:
        cause = reason(error) if isinstance(error, OSError) else str(error)
        cause = "it is a file" if isinstance(error, FileExistsError) else cause
        raise _unwritable(folder, cause) from error
    try:
        _try_writing(folder)
        yield
    finally:
        lock.release()


def refuse_if_taken(folder: Path) -> None:
    if (folder / HEAD).exists():
        raise InputError(
            f"{folder} holds a run that was stopped. "
            f"Go on with it with {flag('resume', True)}, replace it with "
            f"{flag('overwrite', True)}, or choose another folder."
        )
    if (folder / RESULT).exists():
        raise InputError(
            f"{folder} already holds a result. "
            f"Replace it with {flag('overwrite', True)}, or choose another folder."
        )


def replace_files(
    folder: Path, files: Mapping[str, bytes], note: Callable[[str], None], clear: bool = True
) -> None:
    """Write a result's files, and `clear` away those of an earlier one.

    A file of the user's own is never lost: if it is in the way, it is renamed.
    """
    earlier = _read_manifest(folder)
    if earlier or not (folder / RESULT).exists():
        for name in files.keys() - earlier:
            if (folder / name).exists():
                note(f"Kept the {name} that was there as {_set_aside(folder / name).name}.")
    kept = sorted(files if clear else earlier | files.keys())
    write_all(folder, {_MANIFEST: json.dumps(kept).encode(), **files})
    for name in earlier.difference(kept):
        with suppress(OSError):
            (folder / name).unlink()


def clear(folder: Path) -> None:
    """Remove what runs have written, and then the folder if nothing of the user's own is left."""
    if folder.is_dir():
        with claimed(folder), suppress(OSError):
            for name in (*_read_manifest(folder), _MANIFEST):
                (folder / name).unlink(missing_ok=True)
            remove_checkpoint(folder)
        with suppress(OSError):
            (folder / _LOCK).unlink(missing_ok=True)
            folder.rmdir()


def _read_manifest(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / _MANIFEST).read_bytes())
        return {name for name in names if name == Path(name).name}
    except (OSError, ValueError, TypeError):
        return set()


def _set_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.old{number or ''}") for number in count())
    return path.rename(next(name for name in names if not name.exists()))


def _try_writing(folder: Path) -> None:
    probe = folder / ".probe"
    try:
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise _unwritable(folder, reason(error)) from error


def _unwritable(folder: Path, cause: str) -> InputError:
    return InputError(f"Cannot write to {folder}: {cause}. Name a folder that can be written.")
