"""Reads the cells of a record into numbers. Each different text is read once."""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import partial
from unicodedata import normalize

import numpy as np

from analyzer.engine.script_layout import MOST_PLANES, NOT_GIVEN, Move, Result, Word
from analyzer.errors import InputError, quoted
from analyzer.records.sources import Column, Stretch
from analyzer.rules.options import MOST_CHIPS, Option
from analyzer.rules.spec import MAX_SEATS, GameSpec
from analyzer.text.items import read_items, read_value
from analyzer.text.spreadsheet import Spreadsheet
from analyzer.text.words import folded, read_name

MOST_GAMES = 2_000_000
_MOST_ITEMS = 2**MOST_PLANES - 1
_COUNT = Option("count", 1, 0, _MOST_ITEMS)
_STAKE = Option("stake", 1, 0, MAX_SEATS * MOST_CHIPS)
_MOVES = {move.name.lower(): move for move in Move if move}
_OTHER_WORDS = {"lead": "play", "lay": "play", "call": "challenge", "pickup": "pick_up"}
_RESULTS = {result.name.lower(): result for result in Result if result}


class Cell(IntEnum):
    """The words of a row after the engine's own. All but the line are places in `Texts`."""

    GAME, LINE, PLAYER, ERROR, WORDS = range(Word.WORDS, Word.WORDS + 5)


class Texts:
    """Numbers texts in the order in which they first come."""

    def __init__(self, *first: str) -> None:
        self._numbers = {text: number for number, text in enumerate(first)}
        self.texts = list(first)

    def __contains__(self, text: str) -> bool:
        return text in self._numbers

    def number(self, text: str) -> int:
        if text not in self._numbers:
            self._numbers[text] = len(self.texts)
            self.texts.append(text)
        return self._numbers[text]

    def numbers(self, texts: Iterable[str]) -> np.ndarray:
        return np.array([self.number(text) for text in texts], int)


class CellReader:
    """Reads stretches of one record, and keeps its names and what was wrong with its cells."""

    def __init__(self, game: GameSpec, unit: str) -> None:
        self._game, self._unit = game, unit
        # Of the stretch that is being read.
        self._columns: dict[str, Column]
        self._sheet: Spreadsheet | None
        self._errors: np.ndarray
        self._values = {value: number for number, value in enumerate(game.values)}
        # The number 0 is for no player, and for no error.
        self.games, self.players, self.errors = Texts(), Texts(""), Texts("")

    def rows(self, stretch: Stretch) -> np.ndarray:
        """The rows as [row, word]. One with no player, move or items is a note, and is left out."""
        kept = np.any([stretch.columns[name].is_filled for name in ("player", "move", "items")], 0)
        self._columns = {name: column.only(kept) for name, column in stretch.columns.items()}
        self._sheet, rows = stretch.sheet, np.zeros((kept.sum(), Cell.WORDS), np.int32)
        words, has = rows.T, self._game.has
        self._errors = words[Cell.ERROR]
        words[Cell.LINE] = stretch.lines[kept]
        for word, names in ((Cell.GAME, self.games), (Cell.PLAYER, self.players)):
            column = self._columns[word.name.lower()]
            words[word] = names.numbers(column.texts)[column.places]
        self._check_games(rows)

        move = words[Word.MOVE] = self._read("move", _move)
        plays, calls = move == Move.PLAY, (move == Move.CHALLENGE) | (move == Move.FORCE)
        self._refuse(move == 0, f"The move is empty. Write one of {', '.join(_MOVES)}.")
        self._refuse((words[Cell.PLAYER] == 0) & ~plays, "The player is empty.")

        planes, size = self._items()
        self._refuse((move == Move.PASS) & (size != 0), f"A pass has no {self._game.items}.")
        count = self._read("count", partial(self._number, _COUNT), ~calls & (move != Move.PASS))
        self._refuse((count * size != 0) & (count != size), "The count is not that of the items.")
        rows[:, Word.ITEMS : Word.WORDS], words[Word.COUNT] = planes, np.maximum(size, count)

        words[Word.VALUE] = self._read("value", self._value, plays)
        stake = self._read("stake", partial(self._number, _STAKE), plays, empty=NOT_GIVEN)
        if has.stakes:
            words[Word.STAKE] = stake
        else:
            self._refuse(stake > 0, f"It has a stake, and the game {self._game.name} has none.")
        top = words[Word.TOP] = self._read("top", self._value, plays & has.top)
        held = np.bitwise_or.reduce(planes, axis=1)
        self._refuse((held != 0) & (top & ~held != 0), "The one on top is not among the items.")
        words[Word.RESULT] = self._read("result", _result, calls)
        return rows

    def _read(
        self, name: str, read: Callable[[str], int], among: np.ndarray | bool = True, empty: int = 0
    ) -> np.ndarray:
        """A column's numbers. It is read, and its errors count, only in the rows `among`."""
        column, pairs = self._columns[name], []
        for text in column.texts:
            try:
                pairs.append((read(_without_point(text)) if text else empty, 0))
            except InputError as error:
                pairs.append((empty, self.errors.number(str(error))))
        numbers, errors = np.array(pairs, int).reshape(-1, 2)[column.places].T
        self._refuse(among & (errors != 0), errors)
        return np.where(among, numbers, empty)

    def _refuse(self, wrong: np.ndarray, why: str | np.ndarray) -> None:
        """Note an error, or each row's own, in the rows that are `wrong` and have none yet."""
        number = self.errors.number(why) if isinstance(why, str) else why
        np.copyto(self._errors, number, where=wrong & (self._errors == 0))

    def _items(self) -> tuple[np.ndarray, np.ndarray]:
        """The planes of each row's items, and how many they are."""
        hands = [[0] * len(self._values)]

        def place_of(text: str) -> int:
            hands.append(self._counts(text))
            return len(hands) - 1

        places, counts = self._read("items", place_of), np.array(hands)
        bits = counts[:, None] >> np.arange(MOST_PLANES)[:, None] & 1
        planes = (bits << np.arange(len(self._values))).sum(axis=2)
        return planes[places], counts.sum(axis=1)[places]

    def _check_games(self, rows: np.ndarray) -> None:
        names = self.games.texts
        if len(names) > MOST_GAMES:
            raise InputError(f"It has more than the limit of {MOST_GAMES:,} games. Split it.")
        if len(names) > 1 and "" in self.games:
            lines = rows[rows[:, Cell.GAME] == self.games.number(""), Cell.LINE]
            where = f"{self._unit} {lines[0]}: " if len(lines) else ""
            raise InputError(f"{where}Some rows name no game, and others do. Name it in every row.")

    def _counts(self, text: str) -> list[int]:
        """How many of each value a cell of items has."""
        try:  # the plain spelling, which is much faster to read
            items = [self._values[word] for word in text.split()]
        except KeyError:
            items = read_items(self._game, text)
        if len(items) > _MOST_ITEMS:
            raise InputError(f"{quoted(text)} is more {self._game.items} than any game has.")
        counts = [0] * len(self._values)
        for item in items:
            counts[item] += 1
        return counts

    def _number(self, option: Option, text: str) -> int:
        return int(self._sheet.read(option, text) if self._sheet else option.read(text))

    def _value(self, text: str) -> int:
        return 1 << read_value(self._game, text)


def as_read(name: str) -> str:
    """A player's name in a form that is the same in any case, however its letters were composed."""
    return normalize("NFKC", name).casefold()


def _move(text: str) -> int:
    return _MOVES[read_name("move", _OTHER_WORDS.get(folded(text), text), _MOVES)]


def _result(text: str) -> int:
    return _RESULTS[read_name("result", text, _RESULTS)]


def _without_point(text: str) -> str:
    """`7.0` as `7`. A column of numbers with gaps is often saved with such decimals."""
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text) if text[-1] == "0" else text
