import json
import shutil

import pandas as pd
import pytest

import analyzer
from analyzer.api.result import Interrupted
from analyzer.execution import session
from analyzer.runner.watcher import Watcher
from analyzer.storage import checkpoint
from analyzer.storage import results as saving
from tests.inner import run_batch

BATCH = """
games = 20_000

[[study]]
name = "Lies"
command = "sweep"
vary = { bluff_rate = [0, 0.5] }

[[study]]
name = "pair"
command = "compare"
strategies = ["liar", "honest"]
precision = 0.01

[[study]]
name = "all"
command = "tournament"
strategies = ["liar", "honest"]
"""


@pytest.fixture(autouse=True)
def undrawn(monkeypatch):
    monkeypatch.setattr(saving, "drawn_files", lambda *_: {})


@pytest.fixture
def file(tmp_path):
    (tmp_path / "batch.toml").write_text(BATCH)
    return tmp_path / "batch.toml"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def timeless(result):
    untimed = lambda pairs: {key: value for key, value in pairs if key != "timing"}  # noqa: E731
    return json.loads(json.dumps(result.to_dict()), object_pairs_hook=untimed)


class After(Watcher):
    """Does something once, when so many games are done."""

    def __init__(self, games, action):
        self.left, self.action = games, action

    def advance(self, games, restored=False):
        if self.left > 0 >= self.left - games:
            self.action()
        self.left -= games


def crashed(file, out, games, monkeypatch, **options):
    """The folder as a kill would leave it: a copy that is taken in the middle of the run."""
    monkeypatch.setattr(checkpoint, "_SAVE_SECONDS", 0)
    watcher = After(games, lambda: shutil.copytree(out, out.with_name("crashed")))
    return out.with_name("crashed"), run_batch({"file": file, "out": out, **options}, watcher)


def test_each_study_is_what_it_would_be_alone(file, out):
    result = analyzer.run(file, out=out)
    assert timeless(analyzer.load(out)) == timeless(result)
    for name, study in result.studies.items():
        assert timeless(analyzer.load(out / result.folders[name])) == timeless(study)
        assert timeless(getattr(analyzer, study.command)(**study.request)) == timeless(study)
    summary = pd.read_csv(out / "summary.csv")
    assert summary.study.tolist() == ["Lies"] * 2 + ["pair"] * 3 + ["all"] * 2
    assert summary.net_chips[1] == pytest.approx(result.studies["Lies"].points.net_chips[1])


def test_one_count_of_games_is_announced(file):
    plans, watcher = [], Watcher()
    watcher.plan = plans.append
    assert [run_batch({"file": file}, watcher).games] == plans == [160_000]


@pytest.mark.parametrize("games", [1, 55_000, 150_000])
def test_it_goes_on_after_a_crash_with_the_seed_that_was_drawn(file, out, monkeypatch, games):
    left, unbroken = crashed(file, out, games, monkeypatch)
    assert timeless(analyzer.run(file, out=left, resume=True)) == timeless(unbroken)
    assert not list(left.rglob("checkpoint*"))


def test_an_earlier_batch_does_not_pass_for_part_of_one_that_crashed(file, out, monkeypatch):
    analyzer.run(file, out=out, seed=1)
    left, unbroken = crashed(file, out, 1, monkeypatch, overwrite=True)
    assert timeless(analyzer.run(file, out=left, resume=True)) == timeless(unbroken)


@pytest.mark.parametrize("games", [1, 40_000, 45_000, 85_000, 125_000])
def test_a_stop_shows_what_is_known_and_can_be_resumed(file, out, monkeypatch, games):
    stop = session.Stop()
    with monkeypatch.context() as patch, pytest.raises(Interrupted) as stopped:
        patch.setattr(session, "Stop", lambda: stop)
        run_batch({"file": file, "out": out, "seed": 1, "threads": 2}, After(games, stop.set))
    partial = stopped.value.result
    assert "PARTIAL" in repr(partial)
    assert "PARTIAL" in repr(list(partial.studies.values())[-1])
    resumed = analyzer.run(file, out=out, resume=True)
    assert timeless(resumed) == timeless(analyzer.run(file, seed=1))


@pytest.mark.parametrize("finished", [True, False])
def test_an_edited_file_is_refused_with_the_difference(file, out, monkeypatch, finished):
    left, _ = crashed(file, out, 1, monkeypatch)
    edits = {
        "Study 'pair'.* precision was 0.01 and is now 0.02": BATCH.replace("0.01", "0.02"),
        "'all' has been removed": BATCH.replace('"all"', '"every"'),
        "'simulate 4' has been added": BATCH + '[[study]]\ncommand = "simulate"',
    }
    for message, text in edits.items():
        file.write_text(text)
        with pytest.raises(analyzer.InputError, match=message):
            analyzer.run(file, out=out if finished else left, resume=True)


def test_overwrite_clears_old_studies_and_keeps_the_users_files(file, out):
    analyzer.run(file, out=out, games=8)
    with pytest.raises(analyzer.InputError, match="overwrite=True"):
        analyzer.run(file, out=out)
    (out / "pair" / "notes.txt").write_text("mine")
    file.write_text(BATCH.replace('"pair"', '"two"').replace('"all"', '"every"'))
    analyzer.run(file, out=out, games=8, overwrite=True)
    assert {path.name for path in out.glob("*/") if path.is_dir()} == {
        "lies",
        "pair",
        "two",
        "every",
    }
    assert [path.name for path in (out / "pair").iterdir()] == ["notes.txt"]


def test_a_result_saves_each_study_too(file, out):
    result = analyzer.run(file, games=8)
    result.save(out)
    assert timeless(analyzer.load(out / "lies")) == timeless(result.studies["Lies"])


def test_an_edited_roster_is_refused_with_the_row(file, out):
    roster = "name,stake\n" + "".join(f"player {n},{n}\n" for n in range(1, 10))
    file.write_text('[[study]]\ncommand = "tournament"\nroster = "club.csv"\ngames = 4')
    file.with_name("club.csv").write_text(roster)
    analyzer.run(file, out=out)
    file.with_name("club.csv").write_text(roster.replace("9,9", "9,25"))
    with pytest.raises(analyzer.InputError, match=r"entry 9 of strategies was .*9.* now .*25"):
        analyzer.run(file, out=out, resume=True)
