"""Writes results/README.md from its template, taking every figure from the CSV files of a run."""

import csv
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

RESULTS = Path(__file__).resolve().parent.parent / "results"
TEMPLATE = Path(__file__).with_name("findings.md.jinja")

Row = dict[str, Any]


class Page:
    """The page, as it follows from the studies in a folder, and the files that it draws on."""

    def __init__(self, run: Path) -> None:
        self._run = run
        self.files: set[str] = set()
        jinja = Environment(undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True)
        words = (self.rows, self.row, self.link, told, holds, parameters)
        jinja.globals.update({word.__name__: word for word in words})
        jinja.filters["parameters"] = parameters
        self.text = jinja.from_string(TEMPLATE.read_text(encoding="utf-8")).render()

    def link(self, file: str) -> str:
        self.files.add(file)
        return file

    def rows(self, file: str) -> list[Row]:
        with (self._run / self.link(file)).open(encoding="utf-8-sig", newline="") as lines:
            return [
                {key: _read(cell) for key, cell in row.items()} for row in csv.DictReader(lines)
            ]

    def row(self, file: str, **where: object) -> Row:
        [found] = (row for row in self.rows(file) if where.items() <= row.items())
        return found


def told(row: Row, key: str, form: str = "+.1f") -> str:
    """An estimate with its interval."""
    form = form.replace(".", "z.")
    return "{} ({} to {})".format(*(format(row[key + end], form) for end in ("", "_low", "_high")))


def holds(condition: object, claim: str) -> str:
    """Words that stand only as long as the figures bear them out."""
    if not condition:
        raise SystemExit(f"The run no longer shows that {claim!r}. Reword {TEMPLATE.name}.")
    return claim


def parameters(row: Row) -> Row:
    pairs = (part.split("=") for part in row["strategy"].partition(":")[2].split(","))
    return {name: _read(value) for name, value in pairs}


def _read(cell: str) -> Any:
    with suppress(ValueError):
        return json.loads(cell)
    return cell


def publish(run: Path) -> None:
    page = Page(run)
    contents = {file: (run / file).read_bytes() for file in page.files}
    for old in [*RESULTS.glob("*/*.csv"), *RESULTS.glob("*/*.png")]:
        old.unlink()
    for file, content in contents.items():
        (RESULTS / file).parent.mkdir(exist_ok=True)
        (RESULTS / file).write_bytes(content)
    (RESULTS / "README.md").write_text(page.text, encoding="utf-8")


if __name__ == "__main__":
    publish(Path(sys.argv[1]))
