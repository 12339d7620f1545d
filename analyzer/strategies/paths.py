"""Finds the path in the name of a strategy that is a file: `[LABEL=]PATH[:PARAMETERS]`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

POLICY, MIXTURE = ".npz", ".csv"
_FILE = re.compile(r"(.*?\.(?:npz|csv))\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)
_WEIGHT = re.compile(r"(.*?)(@[^@=/\\]*(?<!npz)(?<!csv))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class NamedFile:
    label: str
    typed: str
    parameters: str

    @property
    def path(self) -> Path:
        return Path(os.path.expanduser(self.typed))  # noqa: PTH111 (an unknown ~name is a name)

    @property
    def is_policy(self) -> bool:
        return self.typed.lower().endswith(POLICY)

    @property
    def unlabelled(self) -> str:
        return f"{self.typed}:{self.parameters}" if self.parameters else self.typed


def named_file(text: str, folder: Path = Path()) -> NamedFile | None:
    """A label and a path may both hold an =, so the longest path that is a file is the one."""
    for found in _matches(text.strip()):
        if os.path.isfile(folder / found.path):  # noqa: PTH113 (it never raises)
            return found
    readings = _matches(text.strip())
    # Of a file that is missing, the label is likelier to hold no folder than the path is to.
    plain = [one for one in readings if not re.search(r"[/\\]", one.label)]
    return plain[-1] if plain else None


def beside(folder: Path, text: str) -> str:
    """A name from a file in `folder`. Its path is looked for there, and is otherwise left."""
    split = _WEIGHT.fullmatch(text)
    assert split is not None
    name, weight = split[1], split[2] or ""
    found = named_file(name, folder)
    if found is None or not os.path.isfile(folder / found.path):  # noqa: PTH113
        return text
    moved = replace(found, typed=(folder / found.path).as_posix())
    return f"{found.label}=" * bool(found.label) + moved.unlabelled + weight


def with_parameters(text: str, settings: Sequence[str]) -> str:
    """A name with more parameters. The colon of a drive's letter starts none."""
    has_some = file.parameters if (file := named_file(text)) else ":" in text
    return text + ("," if has_some else ":") * bool(settings) + ",".join(settings)


def _matches(text: str) -> list[NamedFile]:
    starts = [0, *(equals.end() for equals in re.finditer("=", text))]
    found = ((start, _FILE.fullmatch(text, start)) for start in starts)
    return [
        NamedFile(text[: max(start - 1, 0)].strip(), match[1].strip(), (match[2] or "").strip())
        for start, match in found
        if match
    ]
