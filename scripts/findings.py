"""Writes the pages of results/ from their templates, with every figure from the CSV files of a run.

Its arguments are the folders in which the experiment files were run.
"""

import csv
import hashlib
import json
import sys
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from analyzer.strategies.families.policy.expert import NETWORKS, SHIPPED, shipped_expert

RESULTS = Path(__file__).resolve().parent.parent / "results"
POLICIES = RESULTS / "policies"
TEMPLATES = Path(__file__).with_name("finding_pages")
PAGES = ("README.md", "chips.md", "dice.md", "cheat.md")
CERTAIN_LIE = "my hand proves that it is a lie"

Row = dict[str, Any]


class Findings:
    """The `pages`, as they follow from the studies in some folders, and the `files` they use."""

    def __init__(self, *runs: Path) -> None:
        self._studies = {study.name: study for run in runs for study in run.iterdir()}
        # Each file's place in results/, and where it is now.
        self.files: dict[str, Path] = {}
        jinja = Environment(
            loader=FileSystemLoader(TEMPLATES),
            undefined=StrictUndefined,
            keep_trailing_newline=True,
            trim_blocks=True,
            extensions=["jinja2.ext.do"],
        )
        readers = (self.rows, self.row, self.link, self.table, self.attack, self.leaning)
        words = (*readers, only, told, holds, parameters, chance, widest, budget)
        jinja.globals.update({word.__name__: word for word in words}, CERTAIN_LIE=CERTAIN_LIE)
        jinja.globals["experts"] = expert_hashes()
        jinja.filters.update(chance=chance, stake_tell=stake_tell, cell=cell)
        jinja.filters.update(table=self.table, attack=self.attack)
        jinja.tests["between"] = lambda value, low, high: low < value < high
        self.pages = {page: jinja.get_template(f"{page}.jinja").render() for page in PAGES}

    def link(self, file: str) -> str:
        study, name = file.split("/")
        self.files[file] = self._studies[study] / name
        return file

    def rows(self, file: str) -> list[Row]:
        with self.files[self.link(file)].open(encoding="utf-8-sig", newline="") as lines:
            return [
                {key: _read(cell) for key, cell in row.items()} for row in csv.DictReader(lines)
            ]

    def row(self, file: str, **where: object) -> Row:
        return only(self.rows(file), **where)

    def table(self, name: str) -> Row:
        """The first seat's figures, and the habits of all, where everyone plays alike."""
        return self.row(f"{name}-table/points.csv")

    def attack(self, name: str) -> Row:
        """The best attacker of such a table."""
        return self.row(f"{name}-attacked/best_reply.csv")

    def leaning(self, name: str, kind: str) -> dict[int, Row]:
        """The figures of one player at each bias to "lie", "challenge" or "stake"."""
        return {int(r[f"{kind}_bias"]): r for r in self.rows(f"{name}-{kind}-bias/points.csv")}


def budget(name: str) -> str:
    """The games of an attack, as its experiment file gives them."""
    files = (tomllib.loads(file.read_text(encoding="utf-8")) for file in RESULTS.glob("*.toml"))
    studies = {one["name"].replace(" ", "-"): one for file in files for one in file["study"]}
    return f"{studies[f'{name}-attacked']['budget'] / 1e6:g} million"


def expert_hashes() -> dict[str, str]:
    """The SHA-256 of each built-in policy, by the name of its file."""
    return {
        file.stem: hashlib.sha256(file.read_bytes()).hexdigest()
        for file in sorted(SHIPPED.glob("*.npz"))
    }


def only(rows: Iterable[Row], **where: object) -> Row:
    [found] = (row for row in rows if where.items() <= row.items())
    return found


def told(row: Row, key: str, form: str = "+.1f") -> str:
    """An estimate with its interval."""
    form = form.replace(".", "z.")
    return "{} ({} to {})".format(*(format(row[key + end], form) for end in ("", "_low", "_high")))


def holds(condition: object, claim: str) -> str:
    """Words that stand only as long as the figures bear them out."""
    if not condition:
        raise SystemExit(f"The run no longer shows that {claim!r}. Reword its template.")
    return claim


def widest(rows: Iterable[Row], *keys: str) -> float:
    """How far any of these intervals reaches from its estimate."""
    ends = ("_low", "_high")
    return float(
        max(abs(row[key + end] - row[key]) for row in rows for key in keys for end in ends)
    )


def chance(chart: list[Row], move: str, words: str) -> float:
    """How often a move was made, over all the situations that have these words.

    Certain lies are left out, as a chart has 100 there whatever the strategy did.
    """
    measured = [one for one in chart if one["seen"] and one["situation"] != CERTAIN_LIE]
    cells = [one for one in measured if one["move"] == move and words in one["situation"]]
    made = sum(one["percent"] * one["seen"] for one in cells)
    return float(made / sum(one["seen"] for one in cells) / 100)


def stake_tell(chart: list[Row]) -> float:
    """The most by which the chance of the top stake differs between the truth and a lie."""
    truths, lies = (
        [chance(chart, "stake the most", f"{turn}, {play}") for turn in ("I lead", "I follow")]
        for play in ("the truth", "a lie")
    )
    return max(abs(truth - lie) for truth, lie in zip(truths, lies, strict=True))


def cell(row: Row) -> str:
    if row["percent"] == "":
        return "never seen"
    return f"({row['percent']}%)" if 0 < row["seen"] < 100 else f"{row['percent']}%"


def parameters(row: Row) -> Row:
    pairs = (part.split("=") for part in row["strategy"].partition(":")[2].split(","))
    return {name: _read(value) for name, value in pairs}


def _read(cell: str) -> Any:
    with suppress(ValueError):
        return json.loads(cell)
    return cell


def _check_expert(study: Path) -> None:
    """Refuse a study that was begun with an earlier expert, which a resumed run would keep."""
    played = json.loads((study / "result.json").read_bytes()).get("files") or ()
    current = {shipped_expert(game).sha256 for game in NETWORKS}
    if {row["sha256"] for row in played if row["file"] == "expert"} - current:
        raise SystemExit(f"{study} played an earlier expert. Run the studies in a new folder.")


def publish(*runs: Path) -> None:
    findings = Findings(*runs)
    for study in {path.parent for path in findings.files.values()}:
        _check_expert(study)
    contents = {file: path.read_bytes() for file, path in findings.files.items()}
    for old in [*RESULTS.glob("*/*.csv"), *RESULTS.glob("*/*.png")]:
        if old.parent != POLICIES:
            old.unlink()
    for file, content in contents.items():
        (RESULTS / file).parent.mkdir(exist_ok=True)
        (RESULTS / file).write_bytes(content)
    for page, text in findings.pages.items():
        (RESULTS / page).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    publish(*map(Path, sys.argv[1:]))
