"""The project installed outside its checkout: from a wheel, and from a git URL."""

import json
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def checks() -> Iterator[tuple[str, bool]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build = [sys.executable, "-m", "build", "--outdir", name, str(_ROOT)]
        subprocess.run(build, check=True, capture_output=True)
        sources = {"a wheel": str(next(folder.glob("*.whl"))), "git": f"git+{_ROOT.as_uri()}"}
        for number, (kind, source) in enumerate(sources.items()):
            yield (
                f"from {kind}, bluff simulate writes its report",
                _works(source, folder / str(number)),
            )


def _works(source: str, folder: Path) -> bool:
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin" / "pip", "install", source], check=True, capture_output=True)
    command = [str(folder / "bin" / "bluff"), "simulate", "--format=json", "--out=out"]
    printed = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    return json.loads(printed)["games"] >= 10**6 and (folder / "out" / "report.html").exists()
