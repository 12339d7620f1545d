"""Files saved by released versions. Never edit a sample: every later version must open it."""

import json
import shutil
from pathlib import Path

import pytest

import analyzer
from analyzer.api.requests import STUDIES
from analyzer.api.session import run_command
from analyzer.runner.watcher import Watcher
from analyzer.version import ENGINE

SAMPLES = Path(__file__).parents[1] / "samples"
RESULTS = sorted(SAMPLES.glob("*/results/*.json"))


def test_every_command_has_a_sample():
    assert {json.loads(path.read_text())["command"] for path in RESULTS} == {*STUDIES, "run"}


@pytest.mark.parametrize("path", RESULTS, ids=lambda path: path.stem)
def test_a_result_opens_whole_and_can_be_shown(path, tmp_path):
    saved = json.loads(shutil.copy(path, tmp_path / "result.json").read_text())
    result = analyzer.load(tmp_path)
    assert saved.items() <= result.to_dict().items()
    assert all(hasattr(result, key) for key in saved)
    assert f"{saved['games']:,} game" in repr(result)
    assert result.plot() or saved["command"] in ("replay", "run")


@pytest.mark.parametrize("name", ["simulate", "simulate-dice", "replay", "compare", "sweep"])
def test_a_result_s_request_still_makes_it(name):
    saved = json.loads((SAMPLES / "format-1" / "results" / f"{name}.json").read_text())
    again = run_command(saved["command"], saved["request"] | {"detail": "detail" in saved})
    kept = saved.keys() - {"timing", "version"} if saved["engine"] == ENGINE else {"rules", "games"}
    assert {key: again.to_dict()[key] for key in kept} == {key: saved[key] for key in kept}


class Restored(Watcher):
    games = 0

    def advance(self, games, restored=False):
        self.games += games * restored


def test_a_checkpoint_is_taken_up_where_it_stopped(tmp_path, no_plots):
    folder = shutil.copytree(SAMPLES / "format-1" / "checkpoint", tmp_path / "run")
    request = json.loads((folder / "checkpoint.json").read_text())["identity"]["request"]
    watcher = Restored()
    resumed = run_command("sweep", request | {"out": folder, "resume": True}, watcher)
    assert 24_000 < watcher.games < resumed.games
    assert resumed.to_dict()["points"] == run_command("sweep", request).to_dict()["points"]
