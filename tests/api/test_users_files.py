"""No file of the user's, and no game that was played, is lost or mixed with another run's."""

import errno
import os
from pathlib import Path

import pandas as pd
import pytest

import analyzer
from analyzer.runner.watcher import Watcher
from tests.inner import run_command, stopped

pytestmark = pytest.mark.usefixtures("no_plots")
SMALL = ("simulate", "--games=240", "--seed=1")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".lock"}


@pytest.mark.parametrize(
    "name", ["result.json", "players.csv", "checkpoint.json", "checkpoint.jsonl"]
)
def test_overwrite_keeps_a_file_that_no_run_wrote(bluff, tmp_path, name):
    for own in {name, "result.json"}:
        (tmp_path / own).write_text(f'{{"mine": "{own}"}}')
    done = bluff(*SMALL, "--out", tmp_path, "--overwrite")
    kept = (tmp_path / name).with_stem(f"{Path(name).stem}.old")
    assert done.status == 0 and kept.name in done.err
    assert kept.read_text() == f'{{"mine": "{name}"}}'


@pytest.mark.parametrize("name", ["checkpoint.json", "checkpoint.jsonl", ".probe"])
def test_saving_a_result_leaves_files_that_only_look_like_ours(tmp_path, name):
    (tmp_path / name).write_text("mine")
    analyzer.simulate(games=24).save(tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_two_runs_cannot_share_a_per_game_file(tmp_path):
    options, watcher = {"per_game": tmp_path / "games.csv", "overwrite": True}, Watcher()

    def second(*_, **__):
        with pytest.raises(analyzer.InputError, match="Another run is writing"):
            analyzer.simulate(games=24, **options)

    watcher.advance = second
    run_command("simulate", options | {"games": 48}, watcher)
    assert len(pd.read_csv(tmp_path / "games.csv")) == 48
    assert list(contents(tmp_path)) == ["games.csv"]


def test_a_part_that_is_not_this_run_s_is_left(bluff, tmp_path):
    (tmp_path / "games.csv.part").write_text("mine")
    done = bluff(
        *SMALL, "--per-game", tmp_path / "games.csv", "--out", tmp_path / "run", "--overwrite"
    )
    assert done.status == 2 and "is in the way" in done.err
    assert bluff(*SMALL, "--per-game", tmp_path / "games.csv").status == 0
    assert (tmp_path / "games.csv.part").read_text() == "mine"
    assert len(pd.read_csv(tmp_path / "games.csv")) == 240


def test_a_run_is_not_resumed_on_another_run_s_rows(tmp_path):
    options = {"games": 120_000, "per_game": tmp_path / "games.csv"}
    stopped("simulate", options | {"out": tmp_path / "a", "seed": 1})
    (tmp_path / "games.csv.part").unlink()
    stopped("simulate", options | {"out": tmp_path / "b", "seed": 2}, after=80_000)
    with pytest.raises(analyzer.InputError, match="another run's"):
        analyzer.simulate(**options, out=tmp_path / "a", resume=True)
    assert analyzer.simulate(**options, out=tmp_path / "b", overwrite=True).games == 120_000


def test_rows_and_the_result_s_own_files_do_not_meet(bluff, tmp_path):
    options = ("--out", tmp_path, "--overwrite", "--per-game")
    done = bluff(*SMALL, *options, tmp_path / "x" / ".." / "Players.csv")
    assert done.status == 2 and "a file of the result itself" in done.err
    bluff("sweep", "--vary=stake=5", "--games=8", "--out", tmp_path)
    assert bluff(*SMALL, *options, tmp_path / "points.csv").status == 0
    assert len(pd.read_csv(tmp_path / "points.csv")) == 240


@pytest.mark.parametrize("rules", ["players=4", "game=dice"])
def test_simulate_declares_every_table_that_it_writes(rules):
    options = {"game": "dice", "rules": "finish=last"} if "dice" in rules else {}
    page = analyzer.simulate(games=24, **options)._page
    assert set(page.tables()) < set(page.table_names)


def test_a_path_with_a_colon_is_no_url(bluff, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert bluff(*SMALL, "--per-game", "liar:stake=20/g.parquet").status == 0
    with (tmp_path / "liar:stake=20" / "g.parquet").open("rb") as file:
        assert len(pd.read_parquet(file)) == 240


def test_no_file_is_renamed_while_it_is_open(tmp_path, monkeypatch):
    psutil, replace = pytest.importorskip("psutil"), Path.replace

    def as_on_windows(source, target):
        assert not any(
            Path(f.path).samefile(source)
            for f in psutil.Process().open_files()
            if Path(f.path).exists()
        )
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert analyzer.simulate(games=24, per_game=tmp_path / "games.csv", out=tmp_path).games


@pytest.mark.parametrize("name", ["players.csv", "flows.csv", "result.json"])
def test_a_file_in_use_leaves_the_folder_as_it_was(bluff, tmp_path, monkeypatch, name):
    bluff(*SMALL, "--out", tmp_path)
    before, replace = contents(tmp_path), Path.replace

    def in_use(source, target):
        if target.name == name:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), source, None, target)
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", in_use)
        done = bluff(*SMALL, "liar", "--out", tmp_path, "--overwrite")
    assert done.status == 1 and f"({name}). The files that were there are unchanged" in done.err
    assert {k: v for k, v in contents(tmp_path).items() if "checkpoint" not in k} == before
    assert bluff(*SMALL, "liar", "--out", tmp_path, "--resume").status == 0


def test_a_failure_to_draw_costs_no_data(bluff, tmp_path, monkeypatch):
    monkeypatch.setattr("analyzer.storage.results.drawn_files", lambda *_: 1 / 0)
    done = bluff(*SMALL, "--out", tmp_path, "--per-game", tmp_path / "games.csv", "--format=json")
    assert done.status == 1 and "could not be drawn (ZeroDivisionError" in done.err
    assert (tmp_path / "result.json").read_text() == done.out
    assert len(pd.read_csv(tmp_path / "games.csv")) == 240 and (tmp_path / "players.csv").exists()
