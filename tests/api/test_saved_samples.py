"""What released versions saved opens whole, and goes on, whatever has been added since."""

import gzip
import json
import re
import shutil
import sys
from dataclasses import replace

import pytest

import analyzer
from analyzer.engine.family import Parameter
from analyzer.execution.commands import COMMANDS
from analyzer.games import GAMES
from analyzer.inputs.plugins import Plugins
from analyzer.rules.options import Option
from analyzer.runner.watcher import Watcher
from analyzer.schema.answer import PluginRow
from analyzer.schema.sweep import TABLE_METRICS
from analyzer.storage import migrations
from analyzer.storage.checkpoint import Checkpoint
from analyzer.storage.identity import Identity
from analyzer.strategies import catalog
from analyzer.strategies.families.threshold import Threshold
from analyzer.strategies.plugins.marshal import Views
from analyzer.studies.rows import Score
from tests.inner import read_request, stopped
from tests.samples import SAMPLES, differences

RESULTS = sorted(SAMPLES.glob("*/results/*.json"))
PLAYED_AGAIN = "Some saved games lack figures that this version counts, and are played again."
OF_SWEEP = "|".join(metric.name for metric in TABLE_METRICS)
STOPS = {
    f"{path.parent.name}/{name}": (path.parent, name, *call[:2])
    for path in sorted(SAMPLES.glob("*/stops.json"))
    for name, call in json.loads(path.read_text()).items()
}


@pytest.fixture(params=["as it is", "with a new rule option"])
def version(request, monkeypatch):
    if request.param != "as it is":
        add_rule(monkeypatch)


def add_rule(monkeypatch):
    # It comes last and does nothing, so the kernels that are already compiled still serve.
    for name, game in GAMES.items():
        monkeypatch.setitem(GAMES, name, replace(game, options=(*game.options, Option("toll", 0))))
    monkeypatch.setattr("analyzer.games.CHIPS", GAMES["chips"])
    monkeypatch.setattr("analyzer.strategies.plugins.marshal.Views._put", put_known)


def put_known(views, record, fields, put=Views._put):
    put(views, record, {field: value for field, value in fields.items() if field != "toll"})


def test_every_command_has_a_sample():
    assert {json.loads(path.read_text())["command"] for path in RESULTS} == {*COMMANDS, "run"}


@pytest.mark.parametrize("path", RESULTS, ids=lambda path: path.stem)
def test_a_result_opens_whole_and_can_be_shown(path, version):
    saved, result = json.loads(path.read_text()), analyzer.load(path)
    assert not list(differences(saved, result.to_dict()))
    assert (result.timing, result.version) == (saved["timing"], saved["version"])
    assert all(hasattr(result, key) for key in saved)
    assert f"{saved['games']:,} game" in repr(result)
    assert result.plot() or saved["command"] in ("replay", "run")


@pytest.mark.parametrize("name", ["simulate", "simulate-dice", "replay", "compare", "sweep", "run"])
def test_a_result_s_request_still_makes_it(name):
    path = SAMPLES / "format-1" / "results" / f"{name}.json"
    saved = analyzer.load(path)
    again = getattr(analyzer, saved.command)(**saved.request, detail="detail" in saved.to_dict())
    assert not list(differences(json.loads(path.read_text()), again.to_dict()))


@pytest.fixture
def restored(monkeypatch):
    """The games of each job that a checkpoint gave back."""
    found, restore = [], Checkpoint.restore

    def counted(checkpoint, job):
        totals = restore(checkpoint, job)
        found.extend(totals.get("games", ()))
        return totals

    monkeypatch.setattr(Checkpoint, "restore", counted)
    return found


@pytest.fixture
def warned(monkeypatch):
    found = []
    monkeypatch.setattr(Watcher, "warn", lambda _, text: found.append(text))
    return found


def jobs_saved(folder):
    """The games of each saved job, and whether all that is counted today was counted in them."""
    for path in sorted(folder.rglob("checkpoint.json")):
        head = json.loads(path.read_text())
        lines = map(json.loads, path.with_suffix(".jsonl").read_text().splitlines())
        key = {"simulate": "product_games", "sweep": "surveyed", "bankroll": "nets"}.get(
            head["identity"]["command"] if head["format"] < 3 else None, "games"
        )
        for totals in (job["totals"] for job in [*lines, head["current"]] if job):
            yield totals["games"][0], totals.get(key, [0])[-1] == totals["games"][0]


# A new learner trains other weights, so test_replaced_expert.py takes up the stopped `train`.
@pytest.mark.parametrize("stop", [stop for stop in STOPS if STOPS[stop][2] != "train"])
def test_a_stopped_run_plays_again_only_what_lacks_a_count_and_ends_as_an_unbroken_one(
    stop, version, restored, warned, tmp_path, monkeypatch, no_plots, stable_sort
):
    folder, name, command, options = STOPS[stop]
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "copy"))
    shutil.unpack_archive(f"stops/{name}.tar.gz", filter="data")
    saved, study = list(jobs_saved(tmp_path / "copy" / "run")), getattr(analyzer, command)
    resumed = study(**options, seed=1, out="run", resume=True)
    assert saved and restored == [games for games, whole in saved if whole]
    assert warned == ([] if all(whole for _, whole in saved) else [PLAYED_AGAIN])

    again = {"per_game": "again.csv.gz"} if "per_game" in options else {}
    if (folder / "ends.json.gz").exists() and not again:
        unbroken = json.loads(gzip.decompress((folder / "ends.json.gz").read_bytes()))[name]
    else:
        unbroken = study(**options | again, seed=1, detail=True).to_dict()
    # A study of a batch that had ended keeps its result, which lacks what came later.
    later = rf"studies\..*\.(request\.(opponents|plot|precision)|points\.\d+\.({OF_SWEEP}).*)"
    # These played an earlier expert, and test_replaced_expert.py checks the note that says so.
    later += r"|(.*\.)?notes" if name in ("experts", "plugin-on-club", "batch", "levels") else ""
    changed = differences(unbroken, resumed.to_dict())
    assert [place for place in changed if not re.fullmatch(later, place)] == []
    if again:
        rows = [(tmp_path / "copy" / o["per_game"]).read_bytes() for o in (options, again)]
        assert gzip.decompress(rows[0]) == gzip.decompress(rows[1])


def test_a_run_that_plays_jobs_again_can_be_stopped_again(tmp_path, monkeypatch, warned, no_plots):
    _, name, command, options = STOPS["checkpoint-2/rows-begun-earlier"]
    monkeypatch.chdir(tmp_path)
    shutil.unpack_archive(SAMPLES / "checkpoint-2" / "stops" / f"{name}.tar.gz", filter="data")
    stopped(command, options | {"out": "run", "resume": True, "threads": 1}, after=4_000)
    analyzer.simulate(**options, out="run", resume=True)
    assert warned == [PLAYED_AGAIN]
    analyzer.simulate(**options | {"per_game": "again.csv.gz"}, seed=1)
    assert (tmp_path / "run/games.csv.gz").read_bytes() == (tmp_path / "again.csv.gz").read_bytes()


def test_the_first_checkpoint_is_taken_up_too(tmp_path, version, warned, no_plots):
    folder = shutil.copytree(SAMPLES / "format-1" / "checkpoint", tmp_path / "run")
    request = json.loads((folder / "checkpoint.json").read_text())["identity"]["request"]
    resumed = analyzer.sweep(**request, out=folder, resume=True)
    assert resumed.points.equals(analyzer.sweep(**request).points) and warned == [PLAYED_AGAIN]


@pytest.mark.parametrize("name", ["experts", "sweep"])
def test_saved_totals_are_added_to(name, tmp_path, monkeypatch, warned, no_plots):
    folder, played = SAMPLES / "checkpoint-2", []
    command, options = json.loads((folder / "finished.json").read_text())[name]
    shutil.unpack_archive(folder / "finished" / f"{name}.tar.gz", tmp_path, filter="data")
    shorter = analyzer.load(tmp_path / "run")
    monkeypatch.setattr(
        Watcher, "advance", lambda _, n, restored=False: played.append((n, restored))
    )
    options |= {"games": 2 * options["games"]}
    longer = getattr(analyzer, command)(**options, out=tmp_path / "run", resume=True)
    assert sum(games for games, restored in played if restored) == shorter.games
    # That release did not record whether its CSV files were edited, so they are kept.
    assert all(re.fullmatch(r"Kept the \w+\.csv that was there .*", text) for text in warned)
    assert longer.games == 2 * shorter.games
    if name == "sweep":
        fresh = analyzer.sweep(**options, seed=1).points
        assert without_targets(longer.points).equals(without_targets(fresh))
        # The figures that the earlier release did not count are from the later half of the games.
        name = "first_seat_advantage"
        reach = fresh[f"{name}_high"] - fresh[name]
        assert (abs(longer.points[name] - fresh[name]) < 2 * reach).all()
        assert (longer.points[f"{name}_high"] - longer.points[name]).mean() > 1.2 * reach.mean()


def without_targets(points):
    return points.drop(columns=points.filter(regex="first_seat_advantage|turns_p90").columns)


def test_the_first_results_gain_the_ratios_that_follow_from_their_means():
    saved = analyzer.load(SAMPLES / "format-1" / "results" / "simulate.json")
    now = analyzer.simulate(**saved.request).players
    for ratio in ("got_through", "cost_per_lie", "called_right"):
        assert list(saved.players[ratio]) == pytest.approx(list(now[ratio]), nan_ok=True)
        assert saved.players[f"{ratio}_low"].isna().all()


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the hash is of Python 3.11's bytecode")
def test_a_plugin_with_compiled_helpers_is_known_by_its_earlier_hash(tmp_path):
    earlier = "bb31e9940c7f4f31afa2c2409189cc484f74bc14cce9895336deedeb90dd4306"
    text = (SAMPLES / "checkpoint-2" / "helpers.py").read_text()
    for edited in (False, True):
        (tmp_path / "mine.py").write_text(text.replace("2 * x", "3 * x") if edited else text)
        plugins = Plugins()
        plugins.add(tmp_path / "mine.py")
        wanted = Identity("simulate", 1, None, {}, plugins.rows)
        saved = Identity(
            "simulate", 1, None, {}, [PluginRow("mine", str(tmp_path / "mine.py"), earlier)]
        )
        assert saved != wanted
        upgraded = migrations.upgrade_identity(saved, wanted, plugins.hashes, pytest.fail)
        assert upgraded == (saved if edited else wanted)


def fingerprints(strategy="liar", **options):
    setup = read_request("simulate", {"seed": 1, **options}).setup
    job = Score(setup.field_table(setup.catalog.read(strategy), setup.catalog.read_field(None)), 8)
    return job.fingerprint(), migrations.earlier_fingerprint(job)


def test_fingerprints_are_blind_to_what_is_at_its_default_and_to_nothing_else(monkeypatch):
    class Later(Threshold):
        nerve = Parameter(0.5)

    before = fingerprints()
    add_rule(monkeypatch)
    monkeypatch.setattr(catalog, "built_in", lambda: {"threshold": Later})
    assert fingerprints() == fingerprints("liar:nerve=0.5", rules="toll=0") == before
    others = [
        fingerprints("liar:nerve=0.6"),
        fingerprints("liar:stake=6"),
        *(fingerprints(rules=rule) for rule in ("toll=1", "pass_price=2")),
        *(fingerprints(game=game) for game in ("dice", "dice-strict")),
        fingerprints(seed=2),
        fingerprints(seating="fixed"),
    ]
    assert len({new for new, _ in [before, *others]}) == 1 + len(others)
    assert before[1] not in [old for _, old in others]
