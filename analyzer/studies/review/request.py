"""Reads a record, has the judge price each decision, and keeps the costliest games to watch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from msgspec.structs import replace

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix
from analyzer.errors import InputError, quoted
from analyzer.learning.judge.judge import Judge
from analyzer.learning.judge.store import learned, ready
from analyzer.records.reading import read_results
from analyzer.records.record import LegalGames, Record, player_named
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.runner.runner import Runner
from analyzer.schema.answer import FileRow, Header
from analyzer.schema.review import ReviewAnswer, ReviewedMove
from analyzer.schema.rows import LeftOut
from analyzer.strategies.catalog import as_texts
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.judging.noting import Note
from analyzer.studies.judging.following import case_for, followed, prepare, untrained_notes
from analyzer.studies.request import Request
from analyzer.studies.review.judged import JudgedGames
from analyzer.studies.review.tally import Tally
from analyzer.studies.review.watching import watched
from analyzer.studies.rows import field_rows
from analyzer.studies.setup import Setup

# Games get rows in `moves` until it has this many, and this many games can be watched.
MOST_MOVES, MOST_REPLAYS = 50_000, 10
_ROWS_AT_ONCE = 8_000


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(Request[ReviewAnswer]):
    """Judges the decisions in a record. It plays no games, unless a judge must be learned."""

    command = "review"
    shared = ("game", "rules", "seed", "objective")
    resumable = False
    uses_judge = True
    draws_seed = False

    record: Record
    record_row: FileRow
    player: str | None
    field: Mix
    # The rules as they were given, and those at each size of table that the record has.
    changes: dict[str, OptionValue]
    tables: list[Rules]
    left_out: list[LeftOut]

    @classmethod
    def read(
        cls,
        setup: Setup,
        record: Record | None = None,
        player: object = None,
        field: object = None,
        opponents: object = None,
    ) -> Self:
        if record is None:
            raise InputError("Name a record to review: a file, or a folder that play saved.")
        mix = setup.catalog.read_field(field or (None if opponents else EXPERT), opponents)
        source, changes = record.open(), dict(setup.changes)
        results = read_results(source, setup.game, changes)
        names = results.players["player"].unique()
        name = None if player is None else player_named(player, names)
        seats = (
            results.players if name is None else results.players[results.players["player"] == name]
        )
        sizes = results.games["players"][results.games["game"].isin(seats["game"])].unique()
        tables = [setup.under({"players": size}).rules for size in sorted(sizes.tolist())]
        for rules in tables:
            case_for(setup, mix, rules)
        # The result has one set of rules, so the table's size is among them only if it has one.
        if results.games["players"].nunique() == 1:
            setup = setup.under(tables[0].changes)
        return cls(
            setup=setup,
            arguments={
                "record": record.path,
                "player": name,
                "field": as_texts(field),
                "opponents": as_texts(opponents),
            },
            planned_games=len(results.games),
            record=record,
            record_row=FileRow(source.name, record.sha256()),
            player=name,
            field=mix,
            changes=changes,
            tables=tables,
            left_out=[LeftOut(*row) for row in results.left_out.to_numpy(object).tolist()],
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.field.strategies

    def all_rules(self) -> list[Rules]:
        return self.tables

    def players_named(self) -> Iterable[Strategy]:
        return [one for one in self.setup.catalog.named if one.data and not one.typed_as]

    def notes(self) -> list[str]:
        return super().notes() + untrained_notes(self.tables)

    def header(self, runner: Runner | None = None) -> Header:
        header = super().header(runner)
        return replace(header, files=[self.record_row, *header.files])

    def play(self, runner: Runner) -> ReviewAnswer:
        judges, tally, moves = dict[int, Judge](), Tally(), list[ReviewedMove]()
        # The games with the costliest moves so far: minus that cost, the game's number, the game.
        worst: list[tuple[float, int, LegalGames]] = []
        for judged in self._judged(runner, judges):
            tally.add(judged)
            for slot, decisions in enumerate(judged.decisions):
                if len(moves) < MOST_MOVES:
                    moves += map(judged.row, decisions)
                if len(decisions):
                    rank = (-judged.costs[decisions].max(), int(judged.games.numbers[slot]))
                    if len(worst) < MOST_REPLAYS or rank < worst[-1][:2]:
                        worst.append((*rank, judged.games.only(np.array([slot]))))
                        worst = sorted(worst, key=lambda one: one[:2])[:MOST_REPLAYS]
        if not (tally.games or runner.stopped):
            raise self._nothing_to_judge()
        replays = []
        for _, _, game in sorted(worst, key=lambda one: one[1]):
            positions, judge = followed(game.scripts, True), judges[game.scripts.rules.players]
            replays.append(watched(JudgedGames(game, positions, judge, self.player)))
        return ReviewAnswer(
            header=replace(self.header(runner), games=tally.games),
            field=field_rows(self.field),
            players=tally.rows(),
            moves=moves,
            replays=replays,
            left_out=self.left_out,
        )

    def _judged(self, runner: Runner, judges: dict[int, Judge]) -> Iterator[JudgedGames]:
        """The games in which someone can be judged, a few at a time. It fills in `judges`."""
        done = 0
        for games in self._few_at_a_time():
            if runner.should_stop():
                return
            prepare(rules := games.scripts.rules, runner.watcher)
            positions = followed(games.scripts)
            seated = games.players[positions[Note.SLOT], positions[Note.SEAT]]
            wanted = True if self.player is None else seated == self.player
            if (wanted & (positions[Note.HAND_KNOWN] != 0)).any():
                if rules.players not in judges:
                    case = case_for(self.setup, self.field, rules)
                    if not (judge := ready(case)):
                        if not (judge := learned(case, runner)):
                            return
                        runner.watcher.plan(self.planned_games - done)
                    judges[rules.players] = judge
                runner.watcher.status("Reviewing")
                yield JudgedGames(games, positions, judges[rules.players], self.player)
            done += len(games.names)
            runner.watcher.advance(len(games.names))

    def _few_at_a_time(self) -> Iterator[LegalGames]:
        for games in self.record.legal_games(self.setup.game, self.changes):
            theirs = np.arange(len(games.names))
            if self.player is not None:
                theirs = theirs[(games.players == self.player).any(axis=1)]
            parts = games.scripts.lengths[theirs].cumsum() // _ROWS_AT_ONCE
            yield from (games.only(theirs[parts == part]) for part in np.unique(parts))

    def _nothing_to_judge(self) -> InputError:
        items = self.setup.game.items
        who = "anyone" if self.player is None else quoted(self.player)
        return InputError(
            f"{self.record_row.file}: It shows the {items} of no move by {who}, so there is "
            f"nothing to review. Give the items of the player's deal, and of each of their plays."
        )
