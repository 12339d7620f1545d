"""The page of `run`: what each study of a batch found."""

from __future__ import annotations

from collections.abc import Mapping

from analyzer.report.page import Page, Tables
from analyzer.report.sheets import (
    Column,
    Sheet,
    whole_column,
)
from analyzer.report.words import (
    counted,
    plain,
)
from analyzer.schema.answer import Batch
from analyzer.schema.codec import Json


class BatchPage(Page):
    question = "A batch of studies"
    result: Batch

    def __init__(self, result: Batch, studies: Mapping[str, Page]) -> None:
        super().__init__(result, result)
        self._studies = {name: page.in_batch(name) for name, page in studies.items()}

    @property
    def for_display(self) -> Page:
        return BatchPage(
            self.result, {name: one.for_display for name, one in self._studies.items()}
        )

    def heading(self) -> str:
        # Each study has rules of its own, and may have its own seed.
        return f"{counted(self.result.games, 'game')} in a batch"

    def finding(self) -> str:
        done = sum(not study.header.partial for study in self._studies.values())
        total = counted(len(self.result.folders), "study", "studies")
        return f"Finished {done:,} of {total}." if self.result.partial else f"Finished {total}."

    def sheets(self) -> list[Sheet]:
        headers = [study.header for study in self.result.studies.values()]
        columns = [
            Column("Study", [plain(name) for name in self._studies]),
            Column("Command", [header.command for header in headers]),
            Column("Game", [header.game for header in headers]),
            whole_column("Games", [header.games for header in headers]),
            Column("Folder", [plain(self.result.folders[name]) for name in self._studies]),
        ]
        return [Sheet("Studies", columns)]

    def notes(self) -> list[str]:
        return [
            f"{plain(name)}{' (partial)' if study.header.partial else ''}: {study.headline()}"
            for name, study in self._studies.items()
        ]

    def tables(self) -> Tables:
        """One table, `summary`, with the rows of every study's main table."""
        rows: list[Json] = []
        for name, study in self._studies.items():
            source = {"study": name, "command": study.header.command}
            rows += [{**source, **row, **source} for row in study.main_table() or [{}]]
        return {"summary": rows}

    def parts(self) -> Mapping[str, Page]:
        return self._studies

    def folders(self) -> Mapping[str, str]:
        return self.result.folders
