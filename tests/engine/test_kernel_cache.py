"""The compiled engine on disk, in a copy of the package that can be edited."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import analyzer


def start(folder):
    command = "-B -m analyzer simulate honest --game dice --games 240 --seed 1 --format json"
    environment = os.environ | {
        "XDG_CACHE_HOME": str(folder / "home"),
        "HOME": str(folder / "home"),
    }
    environment.pop("NUMBA_CACHE_DIR", None)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, *command.split()], cwd=folder, env=environment, **pipes
    )


def finish(process):
    out, err = process.communicate()
    assert process.returncode == 0, err
    return json.loads(out)["summary"]["turns"], "Compiling" in err


@pytest.mark.slow
def test_the_cache_survives_a_race_a_read_only_package_damage_and_an_edit(tmp_path):
    package = tmp_path / "analyzer"
    shutil.copytree(Path(analyzer.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    # Permissions do not bind root, but no one can write into a file as if it were a folder.
    (package / "lanes" / "__pycache__").touch()

    first, second = map(finish, [start(tmp_path), start(tmp_path)])
    turns = first[0]
    assert second[0] == turns and (first[1] or second[1])
    assert finish(start(tmp_path)) == (turns, False)

    [kernel] = (tmp_path / "home").rglob("*.nbc")
    kernel.write_bytes(kernel.read_bytes()[:1000])
    assert finish(start(tmp_path)) == (turns, True)

    shared = package / "strategies" / "laying.py"
    shared.write_text(shared.read_text() + "# edited\n")
    assert finish(start(tmp_path)) == (turns, True)
