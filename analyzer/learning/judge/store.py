"""Finds the judge for a case: one that is shipped, one in the user's cache, or a new one.

A file is named by its case's key, so one that was learned for another `expert` is never found.
"""

import io
import os
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from analyzer.files import reason, write_all
from analyzer.learning.judge.case import Case
from analyzer.learning.judge.judge import Judge
from analyzer.learning.judge.training import learn
from analyzer.network.shape import LARGEST_WEIGHT, layer_starts
from analyzer.runner.runner import Runner
from analyzer.strategies.families.policy.archive import archive_of, read_array
from analyzer.strategies.judging.inputs import judge_features, judge_shape

SHIPPED = Path(__file__).parent / "shipped"


class _About(msgspec.Struct):
    games: int
    # The name and the top of each feature, so that a file outlasts the adding of new ones.
    inputs: list[tuple[str, int]]


def cache_folder() -> Path:
    """Where the judges that were learned on first use are kept."""
    if chosen := os.environ.get("BLUFF_CACHE_DIR"):
        return Path(chosen) / "judges"
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    # Unlike `Path.home`, this does not raise for a user who has no home.
    usual = usual or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(usual) / "bluff-analyzer" / "judges"


def file_name(case: Case) -> str:
    return f"{case.rules.game.name}-{case.key}.npz"


def ready(case: Case) -> Judge | None:
    """The judge for a case, if one is shipped or kept. A damaged file counts as none."""
    for folder in (SHIPPED, cache_folder()):
        with suppress(Exception):  # a damaged archive can fail in a dozen ways
            return _read(case, (folder / file_name(case)).read_bytes())
    return None


def learned(case: Case, runner: Runner) -> Judge | None:
    """Learn the judge for a case and keep it, showing progress. None if the runner is stopped."""
    watcher, folder = runner.watcher, cache_folder()
    watcher.note(
        "Learning a judge for these rules and opponents. That takes about a minute, once: it is "
        f"kept in {folder}."
    )
    judge = learn(case, None, runner.threads, watcher, runner.should_stop)
    if judge:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_all(folder, {file_name(case): as_file(judge)})
        except OSError as error:
            watcher.warn(
                f"The judge cannot be kept in {folder}: {reason(error)}. It will be learned again "
                "next time, unless BLUFF_CACHE_DIR names a folder that can be written."
            )
    return judge


def as_file(judge: Judge) -> bytes:
    """The content of a judge's file, which is the same at any time and on any system."""
    inputs = [(one.name, one.top) for one in judge_features(judge.case.rules.game)]
    about = np.frombuffer(msgspec.json.encode(_About(judge.games, inputs)), np.uint8)
    return archive_of({"about": about, "weights": judge.values.astype(np.float16)})


def _read(case: Case, content: bytes) -> Judge:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        about = msgspec.json.decode(read_array(archive, "about", np.uint8).tobytes(), type=_About)
        saved = read_array(archive, "weights", np.float16)
    if not (np.abs(saved) <= LARGEST_WEIGHT).all():
        raise ValueError("a weight is out of range")
    game, width = case.rules.game, case.expert.about.width
    shape, start = judge_shape(game, width), layer_starts(width).first
    firsts = dict(zip((one.name for one in judge_features(game)), shape.firsts, strict=True))
    rows = [firsts[name] + level for name, top in about.inputs for level in range(top)]
    values = np.zeros(shape.size, np.float32)
    values[:start] = saved[:start]
    shape.layers(values).first[rows] = saved[start:].reshape(len(rows), width)
    return Judge(case, values, about.games)
