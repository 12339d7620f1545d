"""Reads a record's file or DataFrame as stretches of text cells, without holding all of a file."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from analyzer.errors import InputError
from analyzer.files import reason
from analyzer.text.reading import MOST_BYTES, decoded_text, located
from analyzer.text.spreadsheet import Spreadsheet, find_sheet, tidied
from analyzer.text.words import folded

COLUMNS = ("game", "player", "move", "items", "count", "value", "stake", "top", "result")
_NEEDED = ("player", "move")
_ROWS_AT_ONCE, _CHARACTERS_AT_ONCE, _LINES_IN_CELL = 50_000, 1_000_000, 1_000
# The line of each row, and each column as an Arrow array of text.
_Rows = tuple[np.ndarray, list[Any]]
_NO_HEADER = f"No header was found. A record has the columns {','.join(COLUMNS[:7])}."


@dataclass(frozen=True)
class Column:
    """A column's different texts, and for each row the place of its own among them."""

    texts: list[str]
    places: np.ndarray

    @property
    def is_filled(self) -> np.ndarray:
        return np.array([*map(bool, self.texts)], bool).take(self.places)

    def only(self, rows: np.ndarray) -> "Column":
        """The column in some rows, without the texts of the others."""
        places, used = pd.factorize(self.places[rows])
        return Column([self.texts[place] for place in used], places)


@dataclass(frozen=True)
class Stretch:
    """Some rows of a record. A column that it lacks is there too, and empty."""

    lines: np.ndarray
    columns: dict[str, Column]
    # Of a CSV file, which tells how its numbers are written.
    sheet: Spreadsheet | None = None


@dataclass(frozen=True)
class Source:
    """A record's name in messages, whether they count its lines or its rows, and its cells."""

    name: str
    unit: str
    stretches: Iterable[Stretch]


def frame_source(frame: Any, name: str = "The DataFrame") -> Source:
    if set(COLUMNS).intersection(map(folded, frame.index.names)) - set(map(folded, frame.columns)):
        frame = frame.reset_index()
    starts = range(0, max(len(frame), 1), _ROWS_AT_ONCE)
    return Source(name, "row", _of_frames(frame.iloc[at : at + _ROWS_AT_ONCE] for at in starts))


def stretch_of(rows: Sequence[Mapping[str, Any]]) -> Stretch:
    """The rows of one game, given as objects of JSON. Their `game` is not read."""
    keys = {key: folded(key) for key in dict.fromkeys(chain.from_iterable(rows))}
    columns = {}
    for name in COLUMNS[1:]:
        spellings = [key for key, read in keys.items() if read == name]
        if len(spellings) > 1:
            raise InputError(f"The key {name} is spelled in two ways. Keep one.")
        for key in spellings:
            texts: dict[str, int] = {}
            places = [texts.setdefault(_as_text(row.get(key)), len(texts)) for row in rows]
            columns[name] = Column(list(texts), np.array(places))
    return _stretch(np.arange(len(rows)), columns)


def _as_text(cell: object) -> str:
    if isinstance(cell, list):
        return " ".join(map(str, cell))
    return "" if cell is None else str(cell).strip()


def file_source(path: Path) -> Source:
    is_parquet = path.name.lower().endswith(".parquet")
    return Source(str(path), "row" if is_parquet else "line", _of_file(path, is_parquet))


def _of_file(path: Path, is_parquet: bool) -> Iterator[Stretch]:
    try:
        with path.open("rb") as file:
            if is_parquet:
                from pyarrow.parquet import ParquetFile

                batches = ParquetFile(file).iter_batches(_ROWS_AT_ONCE)
                yield from _of_frames(batch.to_pandas(ignore_metadata=True) for batch in batches)
            elif file.peek(2).startswith(b"\x1f\x8b"):
                with gzip.open(file) as unpacked:
                    yield from _of_csv(path, cast(BinaryIO, unpacked))
            else:
                yield from _of_csv(path, file)
    except InputError:
        raise
    except UnicodeDecodeError:
        limit = MOST_BYTES // 10**6
        raise InputError(f"A record over {limit} MB must be in UTF-8. Save it so.") from None
    except OSError as error:
        raise InputError(f"It cannot be read: {reason(error)}.") from error
    except (EOFError, ValueError, zlib.error, pa.ArrowException) as error:
        raise InputError(f"It cannot be read: {error}") from error


def _of_frames(frames: Iterable[Any]) -> Iterator[Stretch]:
    first = 0
    for frame in frames:
        columns = {}
        for name, place in _places(list(frame.columns)).items():
            places, texts = pd.factorize(frame.iloc[:, place].astype("string").fillna(""))
            columns[name] = Column([text.strip() for text in texts], places)
        yield _stretch(np.arange(first, first + len(frame)), columns)
        first += len(frame)


def _of_csv(path: Path, file: BinaryIO) -> Iterator[Stretch]:
    content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        file.seek(0)
        parts = _parts(io.TextIOWrapper(file, "utf-8-sig"))
    else:
        parts = _parts(io.StringIO(decoded_text("record", path, content)))
    opening = next(parts, "")
    sheet = find_sheet(opening, "move", COLUMNS)
    if sheet is None:
        raise InputError(_NO_HEADER)
    with located(f"line {sheet.header.line}"):
        places = _places(sheet.header.cells)
    line = 1
    for text in chain([opening], parts):
        lines, cells = _regular_rows(sheet, text, line) or _any_rows(sheet, text, line)
        columns = {}
        for name, place in places.items():
            found = cells[place].dictionary_encode()
            columns[name] = Column(found.dictionary.to_pylist(), found.indices.to_numpy())
        yield _stretch(lines, columns, sheet)
        line += text.count("\n")


def _parts(file: TextIO) -> Iterator[str]:
    """A file's text, cut at the ends of lines that are not within quotes."""
    while text := file.read(_CHARACTERS_AT_ONCE) + file.readline():
        is_open = text.count('"') % 2
        for line in islice(file, _LINES_IN_CELL if is_open else 0):
            text += line
            if line.count('"') % 2:
                break
        yield text


def _regular_rows(sheet: Spreadsheet, text: str, first: int) -> _Rows | None:
    """What `_any_rows` gives, much faster, or None unless each line is a plain and whole row."""
    if sheet.header.typed.strip() in text or ' "' in text or '" ' in text:
        return None
    names = [str(place) for place in range(len(sheet.header.cells))]
    try:
        table = pyarrow.csv.read_csv(
            io.BytesIO(text.encode()),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False),
            pyarrow.csv.ParseOptions(delimiter=sheet.delimiter),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except ValueError:
        return None
    if len(table) != text.count("\n"):
        return None
    found = (column.combine_chunks().dictionary_encode() for column in table.columns)
    cells = [pa.array(map(tidied, one.dictionary.to_pylist())).take(one.indices) for one in found]
    return np.arange(first, first + len(table)), cells


def _any_rows(sheet: Spreadsheet, text: str, first: int) -> _Rows:
    """The rows below the header in a part of the file, which starts on line `first`."""
    header, lines, rows = sheet.header, [], []
    for row in sheet.rows_in(text, first):
        # Files that were joined repeat the header.
        if row.line > header.line and row.cells != header.cells:
            with located(f"line {row.line}"):
                rows.append(sheet.cells(row, range(len(header.cells))))
            lines.append(row.line)
    cells = [pa.array([row[n] for row in rows], pa.string()) for n in range(len(header.cells))]
    return np.array(lines, int), cells


def _places(header: list[Any]) -> dict[str, int]:
    """Where each of a record's columns is in a header."""
    names = [folded(cell) for cell in header]
    for name in COLUMNS:
        if names.count(name) > 1:
            raise InputError(f"The column {name} is there twice. Keep one.")
        if name in _NEEDED and name not in names:
            raise InputError(f"There is no column {name}. A record has {','.join(COLUMNS[:7])}.")
    return {name: names.index(name) for name in COLUMNS if name in names}


def _stretch(
    lines: np.ndarray, columns: dict[str, Column], sheet: Spreadsheet | None = None
) -> Stretch:
    empty = Column([""], np.zeros(len(lines), int))
    return Stretch(lines, {name: columns.get(name, empty) for name in COLUMNS}, sheet)
