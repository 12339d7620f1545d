"""A batch: what each of its studies found."""

from collections.abc import Sequence

from analyzer.report.pages import page_for
from analyzer.report.sheets import Column, Sheet
from analyzer.report.words import Json, counted, plain


def finding(result: Json) -> str:
    done = sum(not study["partial"] for study in result["studies"].values())
    total = counted(len(result["folders"]), "study", "studies")
    return f"Finished {done:,} of {total}." if result["partial"] else f"Finished {total}."


def sheets(result: Json) -> list[Sheet]:
    studies = result["studies"].values()
    games = [study["games"] for study in studies]
    columns = [
        Column("Study", [plain(name) for name in result["studies"]]),
        Column("Command", [study["command"] for study in studies]),
        Column("Game", [study["game"] for study in studies]),
        Column("Games", [f"{count:,}" for count in games], games),
        Column("Folder", [plain(result["folders"][name]) for name in result["studies"]]),
    ]
    return [Sheet("Studies", columns)]


def notes(result: Json) -> list[str]:
    return [
        f"{plain(name)}{' (partial)' * study['partial']}: {page_for(study).finding(study)}"
        for name, study in result["studies"].items()
    ]


def tables(result: Json) -> dict[str, Sequence[Json]]:
    """The main table of every study, one under another."""
    rows: list[Json] = []
    for name, study in result["studies"].items():
        source = {"study": name, "command": study["command"]}
        main = next(iter(page_for(study).tables(study).values()))
        rows += [{**source, **row, **source} for row in main or [{}]]
    return {"summary": rows}
