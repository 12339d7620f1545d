"""Answers a game server's questions, each of which brings the record of its game so far."""

import hashlib
from typing import Any, Literal

import msgspec
import numpy as np

from analyzer.engine.answering import ANSWER, DECLINE, SEEN_WORDS, AnsweringPlayers, Question
from analyzer.engine.family import Strategy
from analyzer.engine.kernels import capacity_for
from analyzer.engine.picked import PickedGames
from analyzer.engine.script_layout import Breach, Move, Verdict, Word
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.errors import InputError, RunError, quoted
from analyzer.records.cells import CellReader, as_read
from analyzer.records.checking import check, watcher
from analyzer.records.scripts import Scripts
from analyzer.records.sources import stretch_of
from analyzer.rules.spec import Rules
from analyzer.studies.replay import INDEX
from analyzer.studies.setup import Setup
from analyzer.studies.stepping.view import items_of, value_of

Row = dict[str, str | int]


class _Asking(msgspec.Struct):
    """One line from the server."""

    game: str | int
    player: str | int
    asked: Literal["challenge", "turn"]
    rows: list[dict[str, Any]]


class Bot:
    """Plays one strategy at any number of tables. No answer depends on an earlier question."""

    def __init__(self, setup: Setup, strategy: Strategy) -> None:
        self._setup, self._player = setup, Mix.of(strategy)
        self._batches: dict[tuple[int, int], PickedGames] = {}
        self._batch(setup.rules, 0)  # so that the first question need not wait for a compile

    def answer(self, line: bytes) -> Row:
        """The next row of the record in a line of JSON, or else what is wrong with the line."""
        try:
            return self._answer(msgspec.json.decode(line, type=_Asking))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return {"error": f"The line is not a question: {error}."}
        except (InputError, RunError) as error:
            return {"error": str(error)}

    def _answer(self, asking: _Asking) -> Row:
        game, cells = self._setup.game, CellReader(self._setup.game, "row")
        rows = cells.rows(stretch_of(asking.rows))
        if not len(rows):
            raise InputError("There are no rows. They must begin with a deal for each player.")
        seated: list[str] = []

        def seat(scripts: Scripts, players: np.ndarray) -> PickedGames:
            seated.extend(cells.players.texts[number] for number in players[0])
            own = _seat_of(str(asking.player).strip(), seated)
            batch = scripts.put_in(self._batch(scripts.rules, own))
            batch.indices[0], batch.seen[0] = _index_of(asking.game), 0
            batch.given[0, [Question.SEAT, Question.IS_TURN]] = own, asking.asked == "turn"
            return batch

        checked = check(rows, cells, game, self._setup.changes, seat)
        for fault in checked.faults.values():
            raise InputError(f"row {fault.line}: {fault.cause}")
        [played] = checked.played
        seen = played.outcomes.arrays.seen
        if seen[ANSWER + Word.MOVE] == DECLINE:
            return {"move": "decline"}
        if seen[ANSWER + Word.MOVE] == Move.END:
            raise InputError(_why_not_asked(asking, seen, seated))
        who: Row = {"game": asking.game, "player": asking.player}
        return who | _as_row(seen[ANSWER:], played.scripts.rules)

    def _batch(self, rules: Rules, seat: int) -> PickedGames:
        """The room for one game, with the strategy in one seat."""
        if (rules.players, seat) not in self._batches:
            players = tuple(self._player if n == seat else watcher() for n in range(rules.players))
            table = Table(rules, players, self._setup.seed, Seating.FIXED, script=AnsweringPlayers)
            self._batches[rules.players, seat] = PickedGames(table, 1, Question.WORDS, SEEN_WORDS)
        return self._batches[rules.players, seat]


def _index_of(game: str | int) -> int:
    """The index that fixes a game's draws. A whole number is its own, as in `simulate`."""
    text = str(game).strip()
    if text.isascii() and text.isdigit() and len(text) < 20 and int(text) <= INDEX.high:
        return int(text)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


def _seat_of(player: str, seated: list[str]) -> int:
    """The seat of the very name, or else of the first that reads the same, as in a record."""
    folded = [as_read(name) for name in (*seated, player)]
    if folded[-1] not in folded[:-1]:
        raise InputError(f"{quoted(player)} has no deal in this game.")
    return seated.index(player) if player in seated else folded.index(folded[-1])


def _why_not_asked(asking: _Asking, verdict: np.ndarray, seated: list[str]) -> str:
    if verdict[Verdict.BREACH] != Breach.STOPPED:
        return "The game is over."
    turn = f"It is the turn of {quoted(seated[verdict[Verdict.DETAIL]])}"
    if asking.asked == "turn":
        return f"{turn}, and not of {quoted(asking.player)}."
    return f"{quoted(asking.player)} has no play to challenge now. {turn}."


def _as_row(words: np.ndarray, rules: Rules) -> Row:
    """The cells of a move that the engine wrote."""
    row: Row = {"move": Move(words[Word.MOVE]).name.lower()}
    if words[Word.MOVE] == Move.PLAY:
        items = items_of(rules, capacity_for(rules).pack, words[Word.ITEMS :])
        row |= {"items": " ".join(items), "count": len(items)}
        row["value"] = value_of(rules, words[Word.VALUE])
        if rules.game.has.stakes:
            row["stake"] = int(words[Word.STAKE])
        if rules.game.has.top:
            row["top"] = value_of(rules, words[Word.TOP])
    return row
