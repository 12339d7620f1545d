"""--out: what is refused, what is replaced, and what a full disk leaves."""

import errno
import json
import os

import pytest

import analyzer
from analyzer.storage.folder import claimed

pytestmark = pytest.mark.usefixtures("no_plots")
SMALL = ("simulate", "--games=240", "--seed=1", "--format=json")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".lock"}


def test_the_saved_result_is_the_printed_one(bluff, tmp_path):
    printed = bluff(*SMALL, "--out", tmp_path / "new" / "deep")
    assert (tmp_path / "new/deep/result.json").read_text() == printed.out
    assert analyzer.load(tmp_path / "new/deep").to_dict() == printed.json
    assert "detail" in printed.json


def test_a_folder_that_cannot_be_written_is_found_before_any_game(bluff, tmp_path):
    (tmp_path / "file").touch()
    for out in (tmp_path / "file", tmp_path / "file" / "below"):
        done = bluff("simulate", "--games=1e13", "--out", out)
        assert done.status == 2 and "Cannot write to" in done.err


def test_a_result_is_replaced_only_with_overwrite_and_then_wholly(bluff, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    bluff(*SMALL, "--out", tmp_path)
    before = contents(tmp_path)
    refused = bluff(*SMALL, "--game=dice", "--out", tmp_path)
    assert refused.status == 2 and "--overwrite" in refused.err
    assert bluff(*SMALL, "lair", "--out", tmp_path, "--overwrite").status == 2
    assert contents(tmp_path) == before
    assert bluff(*SMALL, "--game=dice", "--out", tmp_path, "--overwrite").status == 0
    assert before.keys() - contents(tmp_path).keys() == {"flows.csv"}


def test_a_file_of_the_user_s_that_is_in_the_way_is_kept(bluff, tmp_path):
    (tmp_path / "players.csv").write_text("mine")
    assert "players.old.csv" in bluff(*SMALL, "--out", tmp_path).err
    assert (tmp_path / "players.old.csv").read_text() == "mine"


def test_a_second_run_on_one_folder_is_refused(bluff, tmp_path):
    with claimed(tmp_path):
        done = bluff(*SMALL, "--out", tmp_path, "--overwrite")
    assert done.status == 2 and "Another run is writing" in done.err


@pytest.mark.parametrize("writes_left", [0, 2, 4])
def test_a_full_disk_leaves_earlier_files_whole_and_still_prints(
    bluff, tmp_path, monkeypatch, writes_left
):
    bluff(*SMALL, "--out", tmp_path)
    before, room = contents(tmp_path), iter(range(writes_left))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as full:
        full.setattr(os, "fsync", fsync)
        done = bluff(*SMALL, "liar", "--out", tmp_path, "--overwrite")
    assert done.status == 1 and "no space left on device" in done.err
    assert before.items() <= contents(tmp_path).items()
    assert json.loads(done.out)["players"][0]["name"] == "liar"
    if writes_left:
        mended = bluff(*SMALL, "liar", "--out", tmp_path, "--resume").json
        assert mended["players"] == json.loads(done.out)["players"]


def test_a_full_disk_under_a_per_game_file_still_prints(bluff, tmp_path, monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "games.csv").write_text("earlier")
    monkeypatch.setattr(os, "fsync", fsync)
    done = bluff(*SMALL, "--per-game", tmp_path / "games.csv", "--overwrite")
    assert done.status == 1 and "no space left on device" in done.err
    assert json.loads(done.out)["games"] == 240
    assert contents(tmp_path) == {"games.csv": b"earlier"}
