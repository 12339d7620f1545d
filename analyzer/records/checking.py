"""Seats the players of each game of a batch, and has the engine play it and check its rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from analyzer.engine.kernels import capacity_for
from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Outcomes
from analyzer.engine.script_layout import NOT_GIVEN, Breach, Move, Verdict, Word
from analyzer.engine.table import Mix
from analyzer.errors import InputError, quoted
from analyzer.games import read_rules
from analyzer.records.breaches import in_a_sentence
from analyzer.records.cells import Cell, CellReader, Texts, as_read
from analyzer.records.scripts import Scripts
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import MAX_SEATS, GameSpec, Rules
from analyzer.strategies.catalog import Catalog

# Only the options reveal and reroll could explain these, and other rules are slow to try.
_ABOUT_ITEMS = (
    *(Breach.NOT_HELD, Breach.SHOWN_COUNT, Breach.NOT_LAID, Breach.NOT_IN_PILE),
    *(Breach.WRONG_RESULT, Breach.NO_RESULT),
)


@dataclass(frozen=True)
class Fault:
    """The first thing that is wrong with a game."""

    line: int
    cause: str
    # Whether it breaks a rule, and so might be right under others.
    of_rules: bool = False


@dataclass(frozen=True)
class Played:
    """Games with the same rules, as the engine played them. Each array has a row for each."""

    outcomes: Outcomes
    scripts: Scripts
    games: np.ndarray  # its number in the record
    players: np.ndarray  # [game, seat] -> the number of the player's name
    is_legal: np.ndarray
    is_stopped: np.ndarray
    turns: np.ndarray
    plays_known: np.ndarray  # [game, seat] -> whether the items of all its plays are given


@dataclass
class Checked:
    """What came of a batch. `faults` is by the numbers of the games."""

    faults: dict[int, Fault] = field(default_factory=dict)
    played: list[Played] = field(default_factory=list)


# Readies some games to be played. It is given [game, seat] -> the number of the player's name.
Seater = Callable[[Scripts, np.ndarray], PickedGames]


def _watched(scripts: Scripts, _: np.ndarray) -> PickedGames:
    return scripts.seated(watcher())


def check(
    rows: np.ndarray,
    cells: CellReader,
    game: GameSpec,
    changes: Mapping[str, OptionValue],
    seat: Seater = _watched,
) -> Checked:
    """Check whole games, whose rows are together. Each has as many players as it has deals."""
    batch = _Batch(rows, cells)
    for players in np.unique(batch.sizes[batch.is_sound]).tolist():
        chosen = batch.sizes == players
        try:
            if changes.get("players", players) != players:
                raise InputError(f"The rule players is {changes['players']}.")
            rules = read_rules(game, {**changes, "players": players})
        except InputError as error:
            cause = f"It has a deal for {players}. {error}"
            batch.refuse(chosen[batch.game], lambda _, cause=cause: cause)  # type: ignore[misc]
        else:
            batch.play(chosen, rules, seat)
    return batch.checked


class _Batch:
    """Whole games. Making one finds each row's seat, and the faults that no rules could mend."""

    def __init__(self, rows: np.ndarray, cells: CellReader) -> None:
        self.checked, self._rows, self._names = Checked(), rows, cells.players.texts
        self._numbers, self._starts, self.game, self._lengths = np.unique(
            rows[:, Cell.GAME], return_index=True, return_inverse=True, return_counts=True
        )
        self.is_sound = np.ones(len(self._numbers), bool)
        deals = rows[:, Word.MOVE] == Move.DEAL
        self.sizes = np.bincount(self.game[deals], minlength=len(self._numbers))
        place = np.arange(len(rows)) - self._starts[self.game]

        errors = rows[:, Cell.ERROR]
        self.refuse(errors != 0, lambda at: cells.errors.texts[errors[at]])
        self.refuse((place == 0) & ~deals, lambda _: "A game begins with a deal for each player.")
        late = "A deal comes after a move. If this is another game, give it a name of its own."
        self.refuse(deals & ~np.roll(deals, 1) & (place > 0), lambda _: late)
        self.refuse(deals & (place >= MAX_SEATS), lambda _: f"A table seats at most {MAX_SEATS}.")

        player, dealt = rows[:, Cell.PLAYER], deals & self.is_sound[self.game]
        self._players = np.full((len(self._numbers), MAX_SEATS), -1)
        self._players[self.game[dealt], place[dealt]] = player[dealt]
        seat = rows[:, Word.SEAT] = self._seats()
        self.refuse(deals & (seat != place), lambda at: f"{self._name(at)} is dealt to twice.")
        strangers = (seat == NOT_GIVEN) & (player != 0)
        self.refuse(strangers, lambda at: f"{self._name(at)} has no deal in this game.")

    def refuse(
        self, wrong: np.ndarray, cause: Callable[[int], str], of_rules: bool = False
    ) -> None:
        """Give a fault to each game that has none yet, at the first of its rows that is `wrong`."""
        places = np.flatnonzero(wrong & self.is_sound[self.game])
        games, firsts = np.unique(self.game[places], return_index=True)
        self.is_sound[games] = False
        for at in places[firsts].tolist():
            number, line = self._rows[at, [Cell.GAME, Cell.LINE]].tolist()
            self.checked.faults[number] = Fault(line, cause(at), of_rules)

    def play(self, chosen: np.ndarray, rules: Rules, seater: Seater) -> None:
        """Have the engine play the chosen games, which all have the players of these rules."""
        rows, planes = self._rows, capacity_for(rules).pack.planes
        overflows = rows[:, Word.ITEMS + planes : Word.WORDS].any(axis=1) & chosen[self.game]
        cause = f"It has more {rules.game.items} of one value than the game has."
        self.refuse(overflows, lambda _: cause, of_rules=True)
        games = np.flatnonzero(chosen & self.is_sound)
        if not len(games):
            return
        starts, lengths = self._starts[games], self._lengths[games]
        scripts = Scripts(rules, rows, starts, lengths)
        picked = seater(scripts, self._players[games, : rules.players])
        outcomes = picked.play(len(games))

        breach, accepted, turns = picked.seen.T[: Verdict.DETAIL]
        verdicts = dict(zip(games.tolist(), picked.seen, strict=True))
        wrong = np.zeros(len(rows), bool)
        refused = (breach > Breach.STOPPED) | (accepted < lengths)
        wrong[(starts + np.minimum(accepted, lengths - 1))[refused]] = True

        def in_words(at: int) -> str:
            seated = [quoted(self._names[n]) for n in self._players[self.game[at], : rules.players]]
            return in_a_sentence(verdicts[self.game[at]], rows[at], seated, rules)

        about_items = np.isin(self.game, games[np.isin(breach, _ABOUT_ITEMS)])
        self.refuse(wrong & about_items, in_words, of_rules=rules.game.has.top)
        self.refuse(wrong, in_words, of_rules=True)
        unknown = (rows[:, Word.MOVE] == Move.PLAY) & ~rows[:, Word.ITEMS : Word.WORDS].any(axis=1)
        plays_known = np.ones(self._players.shape, bool)
        # A play with no name might be anyone's.
        for seat in range(rules.players):
            theirs = np.isin(rows[unknown, Word.SEAT], (seat, NOT_GIVEN))
            plays_known[self.game[unknown][theirs], seat] = False
        self.checked.played.append(
            Played(
                outcomes,
                scripts,
                games=self._numbers[games],
                players=self._players[games, : rules.players],
                is_legal=self.is_sound[games],
                is_stopped=breach == Breach.STOPPED,
                turns=turns,
                plays_known=plays_known[games, : rules.players],
            )
        )

    def _seats(self) -> np.ndarray:
        """The seat of each row's player, by the very name or else by one that reads the same."""
        player, seated = self._rows[:, Cell.PLAYER], self._players[self.game]
        matches = seated == player[:, None]
        if len(rest := np.flatnonzero(~matches.any(axis=1) & (player != 0))):
            used, places = np.unique(np.c_[player[rest], seated[rest]], return_inverse=True)
            names = ("" if n < 0 else as_read(self._names[n]) for n in used.tolist())
            folded = Texts().numbers(names)[places.reshape(len(rest), -1)]
            matches[rest] = folded[:, 1:] == folded[:, :1]
        return np.where(matches.any(axis=1), matches.argmax(axis=1), NOT_GIVEN)

    def _name(self, at: int) -> str:
        return quoted(self._names[self._rows[at, Cell.PLAYER]])


@cache
def watcher() -> Mix:
    """A player to fill a seat whose moves come from the record. It is never asked for one."""
    return Mix.of(Catalog().read_built_in("threshold"))
