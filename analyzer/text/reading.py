"""Reads the text files that people keep, however their editor or spreadsheet saved them."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from analyzer.errors import InputError
from analyzer.files import reason

MOST_BYTES = 10_000_000
# The mark of UTF-32 begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(what: str, path: Path) -> str:
    """A file's text, without a byte-order mark and with every line ended by a newline alone."""
    return decoded_text(what, path, read_bytes(what, path))


def read_bytes(what: str, path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {what} {path}: {reason(error)}.") from error
    except ValueError:
        raise InputError(f"The path of the {what} has letters that a path cannot.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"The {what} {path} is over the limit of {MOST_BYTES // 10**6} MB.")
    return content


def decoded_text(what: str, path: Path, content: bytes) -> str:
    if content.startswith(_WORKBOOKS):
        raise InputError(f"The {what} {path} is a workbook or an archive. Save it as plain text.")
    text = _decoded(content)
    if text is None or "\0" in text:
        raise InputError(
            f"The {what} {path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where in a file any bad input was."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _decoded(content: bytes) -> str | None:
    encodings = [name for mark, name in _MARKS.items() if content.startswith(mark)][:1]
    if not encodings and content.count(0) >= len("name"):
        # Without a mark, UTF-16 shows by the zero half of each Latin letter.
        encodings = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
