"""The oldest version of each library that pyproject.toml admits really works."""

import re
import subprocess
import tomllib
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).resolve().parents[2]
# Between them these reach every library.
TESTS = ["api", "report", "runner", "cli", "studies/test_optimize.py", "strategies/test_plugins.py"]
TESTS += ["stepping/test_envs.py"]


def test_the_lowest_versions_pass(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    ranges = [*project["dependencies"], *extras["cluster"], *extras["rl"]]
    lowest = [re.sub(r">=([\d.]+).*", r"==\1", one) for one in ranges]
    assert all("==" in one for one in lowest)
    venv.create(tmp_path, with_pip=True)
    python = tmp_path / "bin" / "python"
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "-e", f"{ROOT}[test]", *lowest], check=True
    )
    subprocess.run(
        [python, "-m", "pytest", "-q", *(f"tests/{t}" for t in TESTS)], cwd=ROOT, check=True
    )
