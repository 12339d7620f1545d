"""No run destroys its own input, a file that was edited, or what it trained."""

import json
import os
import shutil
from pathlib import Path

import pytest

import analyzer
from analyzer.strategies.families.policy.expert import SHIPPED
from tests.inner import CtrlC, stopped
from tests.samples import SAMPLES

pytestmark = pytest.mark.usefixtures("no_plots", "in_empty_folder")
SMALL = ("--games=24", "--seed=1", "--out=d", "--overwrite")
TRAIN = ("train", "--field=liar", "--budget=2e4", "--seed=1")


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_policy_that_is_played_or_trained_on_from_is_kept(bluff):
    assert bluff(*TRAIN, "--out=d").status == 0
    policy = Path("d/policy.npz").read_bytes()
    shutil.copytree("d", "copy")
    assert bluff("simulate", "d/policy.npz", "skeptic", *SMALL).status == 0
    assert Path("d/policy.npz").read_bytes() == policy and not Path("d/progress.csv").exists()
    # It is the user's own from then on.
    assert bluff("simulate", *SMALL).status == 0 and Path("d/policy.npz").exists()

    done = bluff(*TRAIN, "--start=copy/policy.npz", "--out=copy", "--overwrite")
    assert "policy.old.npz" in done.err and Path("copy/policy.old.npz").read_bytes() == policy


@pytest.mark.parametrize("how", ["save", "batch", "removed study"])
def test_a_mixture_that_a_result_rests_on_is_kept(how):
    swept = {"command": "sweep", "vary": "stake=5", "field": ["liar", "honest"]}
    table = {"command": "simulate", "strategies": ["d/a/field.csv"]}
    options = {"games": 24, "seed": 1, "out": "d", "overwrite": True}
    analyzer.run(studies={"a": swept}, **options)
    field = Path("d/a/field.csv").read_bytes()
    studies = {"b": table} if how == "removed study" else {"a": {"command": "simulate"}, "b": table}
    if how == "save":
        analyzer.run(studies=studies, games=24).save("d", overwrite=True)
    else:
        analyzer.run(studies=studies, **options)
    assert Path("d/a/field.csv").read_bytes() == field and not Path("d/a/points.csv").exists()


def test_an_edited_file_is_kept_whether_or_not_it_is_in_the_way(bluff):
    bluff("simulate", *SMALL)
    for name in ("players.csv", "flows.csv"):
        Path("d", name).write_text("edited")
    assert "players.old.csv" in bluff("simulate", "--game=dice", *SMALL).err
    assert {Path("d", name).read_text() for name in ("players.old.csv", "flows.csv")} == {"edited"}
    assert [path.name for path in Path("d").glob("*.old*")] == ["players.old.csv"]


def test_in_a_folder_of_an_earlier_release_too(bluff):
    shutil.unpack_archive(SAMPLES / "checkpoint-2" / "finished" / "sweep.tar.gz", filter="data")
    Path("run").rename("d")
    written = Path("d/.files.json").stat().st_mtime
    for name, later in (("points.csv", 0), ("report.html", 60)):
        Path("d", name).write_text("edited")
        os.utime(Path("d", name), (written + later,) * 2)
    assert bluff("simulate", *SMALL).status == 0
    assert {Path("d", name).read_text() for name in ("points.csv", "report.html")} == {"edited"}
    assert not list(Path("d").glob("*.old*"))


@pytest.mark.parametrize("arguments", [["mine.csv"], ["--roster=mine.csv"]])
def test_the_rows_do_not_replace_an_input(bluff, arguments):
    text = "strategy,weight\nliar,1\n" if arguments == ["mine.csv"] else "name,strategy\nBo,liar\n"
    Path("mine.csv").write_text(text)
    done = bluff("simulate", *arguments, "--per-game=./mine.csv", *SMALL)
    assert "This run reads" in done.err and Path("mine.csv").read_text() == text


def test_a_resumed_run_does_not_replace_a_file_with_its_rows(bluff):
    bluff("simulate", *SMALL)
    Path("mine.csv").write_text("mine")
    done = bluff("simulate", "--games=48", "--out=d", "--resume", "--per-game=mine.csv")
    assert done.status == 0 and Path("mine.old.csv").read_text() == "mine"


def test_train_keeps_its_policy_under_a_new_name_and_says_where(bluff):
    shutil.copy(SHIPPED / "dice.npz", "policy.npz")
    done = bluff(*TRAIN, "--format=json")
    assert "The policy is saved as policy-2.npz" in done.err
    assert Path("policy.npz").read_bytes() == (SHIPPED / "dice.npz").read_bytes()
    [used] = analyzer.simulate(["policy-2.npz", "liar"], games=24).files
    assert used["sha256"] == done.json["policy"]["sha256"]
    assert len(json.dumps(done.json)) < 20_000


def test_train_keeps_what_it_had_when_it_was_stopped(bluff, monkeypatch):
    monkeypatch.setattr("analyzer.cli.progress.Progress.advance", CtrlC(5_000).advance)
    done = bluff(*TRAIN)
    assert done.status == 130 and "saved as policy.npz" in done.err
    assert analyzer.simulate(["policy.npz", "liar"], games=24).games == 24


class KilledError(BaseException):
    pass


def test_a_kill_as_the_checkpoint_is_removed_leaves_no_journal(monkeypatch):
    options, unlink = {"games": 120_000, "out": "d", "resume": True}, Path.unlink
    stopped("simulate", options)
    journal = Path("d/checkpoint.jsonl").read_bytes()

    def killed_after_one(path, missing_ok=False):
        unlink(path, missing_ok)
        if path.name.startswith("checkpoint."):
            raise KilledError

    with monkeypatch.context() as patch, pytest.raises(KilledError):
        patch.setattr(Path, "unlink", killed_after_one)
        analyzer.simulate(**options)
    assert [path.name for path in Path("d").glob("checkpoint*")] == ["checkpoint.json"]
    assert analyzer.simulate(**options).to_dict() == analyzer.load("d").to_dict()
    assert not list(Path("d").glob("checkpoint*"))
    # An earlier release removed them in the other order.
    Path("d/checkpoint.jsonl").write_bytes(journal)
    analyzer.simulate(**options)
    assert not list(Path("d").glob("checkpoint*"))
