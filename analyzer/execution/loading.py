"""A result's JSON as the typed result of whichever command made it."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import cast

from msgspec import convert
from msgspec.structs import replace

from analyzer.execution.command import Commands
from analyzer.report.page import Page
from analyzer.report.pages.run import BatchPage
from analyzer.schema.answer import Answer, Batch, require
from analyzer.schema.codec import Json, from_json
from analyzer.storage.results import decoding, read_json
from analyzer.strategies.families.policy.archive import LARGEST_FILE

RUN = "run"


def read_result(path: Path, commands: Commands) -> tuple[Page, Json]:
    """The page of a saved result.json, and its JSON."""
    data = read_json(path)
    with decoding(path):
        page = page_of(data, commands)
    _attach(page, path.parent)
    return page, data


def _attach(page: Page, folder: Path) -> None:
    """Attach to a result each policy that it trained, if that file is still as it was saved."""
    for name, part in page.parts().items():
        _attach(part, folder / Path(page.folders()[name]).name)
    for row in page.result.policies if isinstance(page.result, Answer) else ():
        with suppress(OSError, ValueError), (folder / row.file).open("rb") as file:
            content = file.read(LARGEST_FILE)
            if hashlib.sha256(content).hexdigest() == row.sha256:
                cast(Answer, page.result).attached[row.file] = content


def page_of(data: Json, commands: Commands) -> Page:
    """Decode and check the JSON of a study or a batch."""
    if data.get("command") != RUN:
        return _study(data, commands)[1]
    saved = convert(data.get("studies"), dict[str, Json])
    studies = {name: _study(study, commands) for name, study in saved.items()}
    batch = convert(data | {"studies": {}}, Batch)
    require(studies.keys() <= batch.folders.keys(), "a study has no folder")
    batch = replace(batch, studies={name: answer for name, (answer, _) in studies.items()})
    return BatchPage(batch, {name: page for name, (_, page) in studies.items()})


def _study(data: Json, commands: Commands) -> tuple[Answer, Page]:
    name = str(data.get("command"))
    require(name in commands, "it names no command that this version has")
    answer = from_json(data, commands[name].answer)
    answer.check()
    return answer, commands[name].page(answer)
