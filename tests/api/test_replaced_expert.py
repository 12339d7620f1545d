"""A stopped run still goes on after the built-in policies, or the learner, have been replaced."""

import base64
import gzip
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import analyzer
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from analyzer.strategies.families.policy import expert
from analyzer.studies import train
from analyzer.version import LEARNER
from tests.inner import stopped
from tests.samples import SAMPLES, differences

pytestmark = pytest.mark.usefixtures("no_plots")
FOLDER = SAMPLES / "checkpoint-2"
STOPS = json.loads((FOLDER / "stops.json").read_text())
ENDS = json.loads(gzip.decompress((FOLDER / "ends.json.gz").read_bytes()))
EARLIER_EXPERT = "expert, club and novice are those of the earlier version that began this run."


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "copy"))
    return lambda archive: shutil.unpack_archive(f"{archive}.tar.gz", filter="data")


@pytest.fixture
def new_learner(monkeypatch):
    def install():
        for module in ("migrations.learners", "saved_job"):
            monkeypatch.setattr(f"analyzer.storage.{module}.LEARNER", LEARNER + 1)

    return install


def resumed(name):
    command, options = STOPS[name]
    return getattr(analyzer, command)(**options, out="run", resume=True)


@pytest.mark.parametrize("name", ["experts", "plugin-on-club", "batch"])
def test_a_run_ends_with_the_experts_that_it_began_with(name, unpack):
    unpack(f"stops/{name}")
    result = resumed(name)
    changed = differences(ENDS[name], result.to_dict())
    assert [place for place in changed if not place.endswith("notes")] == []
    assert EARLIER_EXPERT in (result.studies["second"] if name == "batch" else result).notes
    # Asked for afresh, the same run has today's.
    command, options = STOPS[name]
    if command == "simulate":
        afresh = analyzer.simulate(**options | {"games": 24}, seed=1)
        assert afresh.to_dict()["files"] != ENDS[name]["files"] and afresh.notes == []


def test_a_finished_run_is_given_more_games_of_the_same_experts(unpack):
    unpack("finished/experts")
    assert list(differences(ENDS["experts"], resumed("experts").to_dict())) == ["notes"]


def test_a_saved_game_opens_whole():
    saved = json.loads((FOLDER / "results" / "play.json").read_text())
    game = analyzer.load(FOLDER / "results" / "play.json")
    assert not list(differences(saved, game.to_dict())) and "Bo" in repr(game)


def test_training_goes_on_from_its_saved_weights(unpack, monkeypatch):
    unpack("stops/train")
    lines = Path("run/checkpoint.jsonl").read_text().splitlines()
    stages = [json.loads(line)["totals"] for line in lines]
    state = np.frombuffer(base64.b64decode(stages[-1]["states"][0]), "<f4")
    before = sum(stage["games"][0] for stage in stages)
    starts, reply_training = [], train.reply_training
    monkeypatch.setattr(
        train,
        "reply_training",
        lambda *given, **more: starts.append(given[2]) or reply_training(*given, **more),
    )
    shutil.copytree("run", "unbroken")

    stopped("train", STOPS["train"][1] | {"out": "run", "resume": True}, after=5_000)
    result = resumed("train")
    # The inputs that it did not have come last.
    saved, added = np.split(starts[0].values, [len(state) // 3])
    assert np.array_equal(saved, state[1 : 1 + len(saved)]) and not added.any()
    assert f"An earlier version's learner played the first {before:,} games" in result.notes[-1]
    assert before < result.progress.games.min() < result.training_games
    assert 0.95 * 30_000 < result.games <= 30_000
    unbroken = analyzer.train(**STOPS["train"][1], out="unbroken", resume=True)
    assert result.policy == unbroken.policy


@pytest.mark.parametrize("after", [pytest.param(8_000, marks=pytest.mark.slow), 28_500])
def test_a_league_goes_on_however_little_of_its_budget_is_left(after, tmp_path, new_learner):
    options = {"budget": 30_000, "seed": 1, "out": tmp_path, "resume": True}
    begun = stopped("train", options, after - 1_000)
    new_learner()
    result = analyzer.train(**options)
    assert begun.training_games <= result.training_games < result.games <= 30_000
    assert (result.policy == begun.policy) == (after > 20_000)
    assert "went on from the weights" in result.notes[-1]


def test_a_stopped_attack_goes_on_from_the_expert_that_it_began_with(tmp_path, monkeypatch):
    options = {"strategies": "expert", "game": "dice-strict", "budget": 1e5, "seed": 1}
    with monkeypatch.context() as earlier:
        first = expert.Expert.load("dice-strict", [FIRST_EXPERTS / "dice.npz"])
        earlier.setattr(expert, "shipped_expert", lambda _: first)
        unbroken = analyzer.exploit(**options)
        stopped("exploit", options | {"out": tmp_path, "resume": True}, after=30_000)
    result = analyzer.exploit(**options, out=tmp_path, resume=True)
    assert result.notes[0] == EARLIER_EXPERT
    assert result.to_dict()["attacks"] == unbroken.to_dict()["attacks"]
