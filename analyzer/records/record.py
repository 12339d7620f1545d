"""A record as a study takes it: one that can be read more than once, game by game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from analyzer.errors import InputError, quoted
from analyzer.records.cells import CellReader, as_read
from analyzer.records.checking import check
from analyzer.records.gathering import whole_games
from analyzer.records.scripts import Scripts
from analyzer.records.sources import Source
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import GameSpec

_MOST_NAMED = 12


@dataclass(frozen=True)
class LegalGames:
    """Some legal games of a record, all with the same rules. Each array has a row for each."""

    scripts: Scripts
    numbers: np.ndarray  # its place among the record's games
    names: np.ndarray
    players: np.ndarray  # [game, seat] -> the name of the player

    def only(self, games: np.ndarray) -> Self:
        parts = (self.numbers, self.names, self.players)
        return type(self)(self.scripts.only(games), *(part[games] for part in parts))


@dataclass(frozen=True)
class Record:
    """`open` starts on its cells anew. `path` is as it was typed, or None for a DataFrame."""

    open: Callable[[], Source]
    path: str | None
    # Gives a hash of its content.
    sha256: Callable[[], str]

    def legal_games(
        self, game: GameSpec, changes: Mapping[str, OptionValue]
    ) -> Iterator[LegalGames]:
        """The games that can be used. `read_results` tells of the others, so call that first."""
        source = self.open()
        cells = CellReader(game, source.unit)
        for rows in whole_games(map(cells.rows, source.stretches)):
            for played in check(rows, cells, game, changes).played:
                names = np.array([cells.games.texts[n] for n in played.games.tolist()], object)
                seated = [[cells.players.texts[n] for n in row] for row in played.players.tolist()]
                games = LegalGames(played.scripts, played.games, names, np.array(seated, object))
                if played.is_legal.any():
                    yield games.only(played.is_legal)


def player_named(typed: object, names: Iterable[str]) -> str:
    """The record's own spelling of a player's name, which may be typed in any case."""
    text, known = str(typed).strip(), list(names)
    if text in known:
        return text
    if len(alike := [name for name in known if as_read(name) == as_read(text)]) == 1:
        return alike[0]
    some = ", ".join(map(quoted, known[:_MOST_NAMED])) + (", ..." if known[_MOST_NAMED:] else "")
    raise InputError(f"The record has no player {quoted(text)}. Its players are {some}.")
