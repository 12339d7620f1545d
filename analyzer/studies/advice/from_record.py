"""Advice at the end of a record, where the judge prices the moves from all that has happened."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from msgspec import structs

from analyzer.engine.family import Strategy
from analyzer.engine.script_layout import Breach, Move, Verdict, Word
from analyzer.engine.table import Mix
from analyzer.errors import InputError, quoted
from analyzer.learning.judge.case import Case
from analyzer.learning.judge.judge import Prices
from analyzer.learning.judge.positions import Positions
from analyzer.learning.judge.store import learned, ready
from analyzer.network.steps import Step
from analyzer.records.reading import read_results
from analyzer.records.record import LegalGames, Record
from analyzer.runner.runner import Runner
from analyzer.schema.advise import AdviseAnswer, Kind, MoveRow
from analyzer.schema.answer import Argument, FileRow, Header
from analyzer.schema.rows import NamedRow
from analyzer.stats.estimates import Estimate
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.families.policy.moves import DECLINE
from analyzer.strategies.judging.noting import Note, Proof
from analyzer.studies.judging.following import case_for, followed
from analyzer.studies.judging.moves import priced_moves, recommended, said
from analyzer.studies.request import Request
from analyzer.studies.rows import field_rows
from analyzer.studies.setup import Setup
from analyzer.text.words import read_name

_PROOF = "too many cards of that rank are known to be elsewhere"
_PROOF_WITHOUT_DECK = "too many of their dice are known to show other faces"


@dataclass(frozen=True, kw_only=True)
class RecordRequest(Request[AdviseAnswer]):
    """The decisions that one player faces at the end of a record's last game."""

    command = "advise"
    resumable = False
    uses_judge = True

    file: FileRow | None
    advised: str
    positions: Positions
    # Their places among the positions: the decision at hand, and any turn that may follow it.
    decisions: list[int]
    player: Strategy
    field: Mix
    case: Case
    precision: float

    @classmethod
    def read(
        cls,
        setup: Setup,
        record: Record,
        player: object,
        field: Mix,
        arguments: Mapping[str, Argument],
        precision: float,
    ) -> Self:
        game = _last_game(setup, record)
        rules, names, positions = (
            game.scripts.rules,
            game.players[0].tolist(),
            followed(game.scripts),
        )
        seat, decisions = _decisions(positions, _undecided(game, positions), names, player)
        # The record says how many play, and nothing is drawn.
        setup = replace(setup, changes=rules.changes, seed=0)
        return cls(
            setup=setup,
            arguments={"record": record.path, "player": names[seat], **arguments},
            planned_games=0,
            file=FileRow(record.path, record.sha256()) if record.path else None,
            advised=names[seat],
            positions=positions,
            decisions=decisions,
            player=setup.catalog.read_built_in(EXPERT),
            field=field,
            case=case_for(setup, field, rules),
            precision=precision,
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.player, *self.field.strategies

    def header(self, runner: Runner | None = None) -> Header:
        header = super().header(runner)
        files = [*header.files, self.file] if self.file else header.files
        return structs.replace(header, games=1 if runner else 0, files=files)

    def play(self, runner: Runner) -> AdviseAnswer:
        judge, now = ready(self.case) or learned(self.case, runner), self.decisions[0]
        prices = judge.price(self.positions) if judge else None
        moves, *later = [self._rows(prices, at) if prices else [] for at in self.decisions]
        lie_chance = float(prices.lie_chance[now]) if prices else np.nan
        proof = _PROOF if self.setup.game.has.deck else _PROOF_WITHOUT_DECK
        return AdviseAnswer(
            header=self.header(runner),
            player=NamedRow(self.player.name, self.player.spelled),
            field=field_rows(self.field),
            lie_rate=Estimate(None if np.isnan(lie_chance) else lie_chance),
            moves=moves,
            precision=self.precision,
            proof=proof if self.positions[Note.PROOF][now] == Proof.LIE else None,
            matched=0,
            trials=0,
            conditions=[],
            placed=[],
            loosened=[],
            playable=None,
            claims=None,
            false_claims=None,
            stopped_by=None,
            advised=self.advised,
            next_moves=later[0] if later else [],
        )

    def _rows(self, prices: Prices, at: int) -> list[MoveRow]:
        """A row for each move: the one to recommend, and then the others from the most valuable."""
        positions, metric = self.positions, self.case.objective
        best = recommended(positions, prices, at).move
        moves = sorted(priced_moves(positions, prices, at), key=lambda one: one.move != best)
        rows = []
        for one in moves:
            move, score = one.move, float(prices.prospects[at]) + metric.merit(one.worth)
            kind: Kind = move.kind if move.kind != "play" else "lie" if move.is_lie else "truth"
            score = min(max(score, 0.0), 1.0) if metric.is_rate else score
            rows.append(
                MoveRow(
                    move=said(move, positions, at),
                    kind=kind,
                    items=len(move.items),
                    stake=move.stake,
                    estimates={metric.name: Estimate(score)},
                    behind=Estimate(moves[0].worth - one.worth),
                    chance=one.chance,
                )
            )
        return rows


def _last_game(setup: Setup, record: Record) -> LegalGames:
    """The game that begins last in a record. Raises InputError if it cannot be used."""
    source = record.open()
    results = read_results(source, setup.game, setup.changes)
    batch = max(record.legal_games(setup.game, setup.changes), key=lambda one: one.numbers.max())
    if batch.numbers.max() < len(results.games) + len(results.left_out) - 1:
        name, line, cause = results.left_out.loc[results.left_out["line"].idxmax()]
        raise InputError(f"{source.name}, game {quoted(name)}, {source.unit} {line}: {cause}")
    return batch.only(batch.numbers == batch.numbers.max())


def _undecided(game: LegalGames, positions: Positions) -> list[int]:
    """The positions after the last row: each chance to call out of turn, and the next turn."""
    is_stopped = positions.outcomes.arrays.seen[Verdict.BREACH] == Breach.STOPPED
    first = len(positions) - int(is_stopped)
    if game.scripts.rows[-1, Word.MOVE] == Move.PLAY:
        is_out_of_turn = positions[Step.LEGAL_MOVES] >> DECLINE & 1
        while first and is_out_of_turn[first - 1]:
            first -= 1
    if first == len(positions):
        raise InputError(
            "The record's game is over. For advice, cut it off before the move that you would "
            "like to ask about."
        )
    return list(range(first, len(positions)))


def _decisions(
    positions: Positions, undecided: list[int], names: list[str], player: object
) -> tuple[int, list[int]]:
    """The seat to advise, and those of the `undecided` positions that are its own."""
    seats, is_known = positions[Note.SEAT].tolist(), positions[Note.HAND_KNOWN]
    if player is None:
        seat = seats[next((at for at in undecided if is_known[at]), undecided[0])]
    else:
        seat = names.index(player if player in names else read_name("player", str(player), names))
    own = [at for at in undecided if seats[at] == seat]
    if not own:
        raise InputError(
            f"At the end of the record it is for {quoted(names[seats[undecided[0]]])} to decide, "
            f"and not for {quoted(names[seat])}. Add the moves that come first."
        )
    if not is_known[own[0]]:
        raise InputError(
            f"At the end of the record it is for {quoted(names[seat])} to decide, whose hand it "
            "does not give. It needs the items of their deal, and of each of their plays and "
            "pick-ups. If you are another player, add the moves that come before yours."
        )
    return seat, own
