"""A finished run that is resumed with more games plays only the rest, and is the longer run."""

import shutil

import pytest

import analyzer
from analyzer.runner.watcher import Watcher
from analyzer.storage.totals import TOTALS
from tests.inner import run_command, stopped
from tests.samples import SAMPLES

pytestmark = [
    pytest.mark.usefixtures("no_plots"),
    pytest.mark.filterwarnings("error:.*played again"),
]
PAIR = ["liar", "honest"]
STUDIES = [
    ("simulate", {}),
    ("simulate", {"strategies": ["a=liar", "b=liar", "honest"], "team": ["a", "b"]}),
    ("simulate", {"precision": 0.01}),
    ("compare", {"strategies": PAIR}),
    ("compare", {"strategies": PAIR, "precision": 0.9}),
    ("sweep", {"vary": {"players": [3, 5]}}),
    ("sweep", {"vary": {"bluff_rate": [0, 1]}, "precision": 0.5}),
    ("tournament", {"strategies": [*PAIR, "skeptic"], "rules": "rake=5%"}),
]


class Counting(Watcher):
    played = 0

    def advance(self, games, restored=False):
        self.played += 0 if restored else games


def timeless(result):
    return result.to_dict() | {"timing": None}


def files(folder):
    kept = (*folder.glob("*.csv"), folder / TOTALS)
    return {path.name: path.read_bytes() for path in kept}


@pytest.mark.parametrize(("command", "options"), STUDIES)
def test_only_the_rest_is_played(tmp_path, command, options):
    grown, whole, watcher = tmp_path / "grown", tmp_path / "whole", Counting()
    short = run_command(command, options | {"games": 15_001, "out": grown})
    longer = run_command(
        command, options | {"games": 50_000, "out": grown, "resume": True}, watcher
    )
    unbroken = run_command(command, options | {"games": 50_000, "out": whole, "seed": short.seed})
    assert timeless(longer) == timeless(unbroken) == timeless(analyzer.load(grown))
    assert watcher.played == longer.games - short.games > 0
    assert files(grown) == files(whole)


@pytest.mark.parametrize("precision", [None, 0.01])
def test_the_longer_run_can_be_stopped_and_loses_nothing(tmp_path, precision):
    options = {"seed": 1, "precision": precision, "out": tmp_path, "resume": True}
    short, watcher = analyzer.simulate(games=35_000, **options), Counting()
    part = stopped("simulate", options | {"games": 150_000})
    assert analyzer.load(tmp_path).to_dict() == short.to_dict()
    with pytest.raises(analyzer.InputError, match="Finish it with games=150_000 first"):
        analyzer.simulate(games=200_000, **options)
    longer = run_command("simulate", options | {"games": 150_000}, watcher)
    assert watcher.played == longer.games - part.games
    assert timeless(longer) == timeless(analyzer.simulate(**longer.request, detail=True))


@pytest.mark.parametrize("harm", ["removed", "cut", "another run's"])
def test_without_its_totals_a_result_is_played_again_with_a_note(tmp_path, harm):
    analyzer.simulate(games=2400, seed=1, out=tmp_path)
    content = (tmp_path / TOTALS).read_bytes()
    (tmp_path / TOTALS).unlink()
    if harm == "cut":
        (tmp_path / TOTALS).write_bytes(content[:-20])
    elif harm != "removed":
        analyzer.simulate(games=2400, seed=2, out=tmp_path / "other")
        shutil.copy(tmp_path / "other" / TOTALS, tmp_path)
    with pytest.warns(UserWarning, match="its games are played again"):
        longer = analyzer.simulate(games=4800, out=tmp_path, resume=True)
    assert timeless(longer) == timeless(analyzer.simulate(games=4800, seed=1, detail=True))


@pytest.mark.parametrize("name", ["simulate", "compare", "sweep", "tournament"])
def test_a_result_of_the_first_release_is_played_again(tmp_path, name):
    shutil.copy(SAMPLES / "format-1" / "results" / f"{name}.json", tmp_path / "result.json")
    request = analyzer.load(tmp_path).request
    request["games"] *= 2
    with pytest.warns(UserWarning, match="played again"):
        longer = run_command(name, request | {"out": tmp_path, "resume": True})
    assert timeless(longer) == timeless(run_command(name, request | {"detail": True}))


def test_a_file_of_games_is_written_again_whole(tmp_path):
    options = {"seed": 1, "out": tmp_path, "per_game": tmp_path / "games.csv"}
    analyzer.simulate(games=240, **options)
    with pytest.warns(UserWarning, match="cannot have rows added"):
        analyzer.simulate(games=480, resume=True, **options)
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 481


def test_anything_else_is_still_refused(tmp_path):
    analyzer.simulate(games=480, seed=1, out=tmp_path / "a")
    analyzer.bankroll(games=400, seed=1, out=tmp_path / "b")
    for study, options, said in (
        (analyzer.simulate, {"games": 240, "out": tmp_path / "a"}, "games was 480 and is now 240"),
        (analyzer.simulate, {"games": 960, "seed": 2, "out": tmp_path / "a"}, "seed was 1"),
        (analyzer.bankroll, {"games": 800, "out": tmp_path / "b"}, "games was 400"),
    ):
        with pytest.raises(analyzer.InputError, match=said):
            study(**options, resume=True)


def test_a_batch_grows_too(tmp_path):
    file = tmp_path / "batch.toml"
    file.write_text('seed = 1\n[[study]]\nname = "a"\ncommand = "simulate"\n')
    analyzer.run(file, games=240, out=tmp_path / "run")
    longer = analyzer.run(file, games=480, out=tmp_path / "run", resume=True)
    assert longer.games == analyzer.load(tmp_path / "run").games == 480
    unbroken = analyzer.simulate(games=480, seed=1, detail=True)
    assert timeless(analyzer.load(tmp_path / "run" / "a")) == timeless(unbroken)


def test_totals_that_were_saved_earlier_still_serve(tmp_path):
    folder, watcher = (
        shutil.copytree(SAMPLES / "learning" / "short-run", tmp_path / "run"),
        Counting(),
    )
    longer = run_command("simulate", {"games": 480, "out": folder, "resume": True}, watcher)
    assert watcher.played == 240
    assert timeless(longer) == timeless(analyzer.simulate(games=480, seed=1, detail=True))
