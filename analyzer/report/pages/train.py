"""The page of `train`: how the trained policy plays and scores, and how training went."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from analyzer.callers import either, hint
from analyzer.report.attacks import how_it_plays, policy_file_note, seats_text, trend_note
from analyzer.report.page import StudyPage, Tables, unfinished_notes
from analyzer.report.sheets import Column, Sheet, estimate_columns, whole_column
from analyzer.report.words import field_name, names, plain, score_text, table_summary, with_interval
from analyzer.rules.metrics import WIN_RATE
from analyzer.schema.codec import to_rows
from analyzer.schema.train import TrainAnswer

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings


class TrainPage(StudyPage[TrainAnswer]):
    question = "What does a learner find?"

    def finding(self) -> str:
        result, metric = self.result, self.result.objective
        after = f"{result.training_games:,} games of training"
        if result.summary:
            return f"A policy had {after} in a league. {table_summary(result.summary, 'its own')}"
        if not (result.best and result.field):
            return f"The training was stopped after {result.training_games:,} games."
        who = "the learned reply" if result.team == 1 else "the colluding pair"
        who += seats_text(self.header)
        text = f"Against {field_name(result.field)}, {who} {score_text(metric, result.best)}"
        if result.team > 1 and metric != WIN_RATE:
            text += f", and one of them wins {with_interval(WIN_RATE, result.best[WIN_RATE])}"
        return f"{text}, after {after}."

    def sheets(self) -> list[Sheet]:
        result, objectives, found = self.result, self.result.rules.objectives, []
        if result.players:
            columns = [Column("Player", names(result.players))]
            columns += estimate_columns(objectives, result.players)
            found.append(Sheet("On fresh games", columns))
        if result.seats:
            columns = [whole_column("Seat", [row.seat for row in result.seats])]
            columns += estimate_columns(objectives, result.seats)
            found.append(Sheet("Seats", columns, "Everyone plays the policy. Seat 0 leads first."))
        if rows := result.progress:
            columns = [
                Column("Curve", [plain(row.curve) for row in rows]),
                whole_column("Games", [r.games for r in rows]),
            ]
            columns += estimate_columns([result.objective], rows)
            found.append(
                Sheet("Stages", columns, "Means over each stage's own games.", page_only=True)
            )
        return found

    def notes(self) -> list[str]:
        result, found = self.result, []
        if result.best and result.players and result.late_gain:
            found += [trend_note(result.objective, result.late_gain)]
            found += [" ".join(how_it_plays(result.players, result.team))]
            found += ["A reply is tuned to these opponents, and may do badly against others."]
        if result.summary:
            found.append(
                "This does not show that it is hard to beat, as a league's own attackers flatter "
                "it."
                + hint(f" {either('bluff exploit', 'exploit()')} measures that with fresh ones.")
            )
        found.append(policy_file_note(result.policy.file, result.team))
        measured = [row for row in (result.best, result.summary) if row]
        return [note for note in found if note] + unfinished_notes(measured)

    def tables(self) -> Tables:
        result = self.result
        found: dict[str, Sequence[Struct]] = {
            "best": [result.best] if result.best else [],
            "summary": [result.summary] if result.summary else [],
            "players": result.players or [],
            "seats": result.seats or [],
            "field": result.field or [],
            "diagnostics": result.diagnostics or [],
        }
        some: Tables = {name: to_rows(rows) for name, rows in found.items() if rows}
        return some | {"progress": to_rows(result.progress)}

    def draw(self) -> Drawings:
        from analyzer.report.plots.learning import train_plots

        return train_plots(self.result)
