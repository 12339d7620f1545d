"""The project installed outside its checkout: from a wheel, and from a git URL."""

import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

_ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_it_installs_and_writes_a_report(kind, tmp_path):
    source, folder = f"git+{_ROOT.as_uri()}", tmp_path / "venv"
    if kind == "wheel":
        build = [sys.executable, "-m", "build", "--outdir", tmp_path, _ROOT]
        subprocess.run(build, check=True, capture_output=True)
        [source] = tmp_path.glob("*.whl")
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin" / "pip", "install", source], check=True, capture_output=True)
    command = [folder / "bin" / "bluff", "simulate", "--format=json", "--out=out"]
    printed = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    assert json.loads(printed)["games"] >= 10**6
    assert (folder / "out" / "report.html").exists()
