"""A plugin plays by what it holds now, and its hash covers all of that."""

import hashlib
import json
import multiprocessing
import pickle
import subprocess
import sys
import tarfile
import time
from types import ModuleType

import numba
import numpy as np
import pytest

import analyzer
from analyzer import strategy
from analyzer.api.result import Interrupted
from analyzer.strategies.plugins.family import family_of
from tests.inner import stopped
from tests.samples import SAMPLES

LEVEL = 0
TABLE = np.zeros(2)
settings = ModuleType("settings")
settings.level = 0
BESIDE = """
import json, pathlib
import numba
import helpers
from analyzer import strategy

DATA = json.loads(pathlib.Path(__file__).with_name("data.json").read_text())
BOLD = DATA["bold"]

@numba.njit(cache=True)
def lazy(x):
    return x

@numba.njit("int64(float64)", cache=True)
def whole(x):
    return x

@strategy("mine", base="threshold", parameters={"extra": (DATA["extra"], 0, 9)})
def mine(view, own, move):
    move.challenge = whole(0.5) + lazy(BOLD) + helpers.bold() + own.extra
"""


def level_of(module):
    return module.level


@numba.njit
def jitted_level():
    return LEVEL


@numba.extending.register_jitable
def jitable_level():
    return LEVEL


def overloaded_level():
    raise NotImplementedError


@numba.extending.overload(overloaded_level)
def _():
    return lambda: 0 * LEVEL


@strategy("mine", base="threshold")
def in_comprehension(view, own, move):
    move.challenge = sum([LEVEL for _ in range(1)])


@strategy("mine", base="threshold")
def in_module(view, own, move):
    move.challenge = settings.level


@strategy("mine", base="threshold")
def in_module_handed_on(view, own, move):
    move.challenge = level_of(settings)


@strategy("mine", base="threshold")
def in_array(view, own, move):
    move.challenge = TABLE[1]


@strategy("mine", base="threshold")
def in_helper(view, own, move):
    move.challenge = jitted_level() * jitable_level()


@strategy("mine", base="threshold")
def in_overload(view, own, move):
    move.challenge = overloaded_level()


def played(plugin, **options):
    result = analyzer.simulate(["mine", "honest"], plugins=plugin, games=24, seed=1, **options)
    return result.players.challenges[0] > 0, result.plugins[0]["sha256"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(BESIDE)
    change(tmp_path)
    return tmp_path


def change(folder, bold=0, extra=0, helper=0):
    (folder / "data.json").write_text(json.dumps({"bold": bold, "extra": extra}))
    (folder / "helpers.py").write_text(f"def bold():\n    return {helper}\n")


def raise_levels(patch):
    patch.setitem(globals(), "LEVEL", 1)
    patch.setitem(globals(), "TABLE", np.ones(2))
    patch.setattr(settings, "level", 1)


@pytest.mark.parametrize(
    "plugin",
    [in_comprehension, in_module, in_module_handed_on, in_array, in_helper],
    ids=lambda plugin: plugin._decide.__name__,
)
def test_a_changed_value_changes_the_play_and_the_hash(plugin, monkeypatch):
    before = played(plugin)
    with monkeypatch.context() as patch:
        raise_levels(patch)
        after, sent = played(plugin), pickle.dumps(plugin)
    assert (before[0], after[0]) == (False, True) and before[1] != after[1]
    assert played(plugin) == before
    assert played(pickle.loads(sent)) == after


def test_an_overload_still_works_and_counts_in_the_hash(monkeypatch):
    challenges, before = played(in_overload)
    raise_levels(monkeypatch)
    assert not challenges and family_of(in_overload).identity != before


@pytest.mark.parametrize("part", ["bold", "extra", "helper"])
def test_what_a_file_loads_or_imports_counts(folder, part):
    before = played(folder / "mine.py")
    change(folder, **{part: 1})
    after = played(folder / "mine.py")
    assert (before[0], after[0]) == (False, True) and before[1] != after[1]
    assert "helpers" not in sys.modules and str(folder) not in sys.path


def test_a_run_is_not_resumed_with_other_data(folder, no_plots):
    options = {"strategies": ["mine", "liar"], "plugins": folder / "mine.py", "games": 100_000}
    options |= {"out": folder / "run", "resume": True}
    stopped("simulate", options)
    change(folder, bold=1)
    with pytest.raises(analyzer.InputError, match="a value that it uses has changed"):
        analyzer.simulate(**options)
    change(folder)
    assert not analyzer.simulate(**options).partial


def test_a_file_that_depends_on_nothing_has_the_hash_of_its_text():
    file = SAMPLES / "format-1" / "plugins.py"
    [row, _] = analyzer.simulate(plugins=file, games=24).plugins
    assert row["sha256"] == hashlib.sha256(file.read_bytes()).hexdigest()


@pytest.mark.parametrize("kind", ["file", "object"])
def test_the_first_release_s_checkpoint_of_an_unchanged_plugin_resumes(
    kind, tmp_path, monkeypatch, no_plots
):
    monkeypatch.chdir(tmp_path)
    with tarfile.open(SAMPLES / "format-1" / "constants.tar.gz") as archive:
        archive.extractall(filter="data")
    if kind == "object" and sys.version_info[:2] != (3, 11):
        pytest.skip("its hash was of Python 3.11's bytecode")

    def resumed():
        scope = {"__name__": "notebook"}
        exec((tmp_path / "mine.py").read_text(), scope)
        plugin = "mine.py" if kind == "file" else scope["mine"]
        return analyzer.simulate(
            ["mine", "liar"], plugins=plugin, games=60_000, out=kind, resume=True
        )

    assert resumed().games == 60_000
    (tmp_path / "mine.py").write_text((tmp_path / "mine.py").read_text().replace("3", "4"))
    with pytest.raises(analyzer.InputError, match="has been edited"):
        resumed()


@pytest.mark.slow
def test_a_second_process_loads_the_compiled_plugin_and_plays_the_same(folder):
    program = (
        "import analyzer; from analyzer.strategies.plugins import compiling as c;"
        "link = c.Compiled._link; c.Compiled._link = lambda self: (print('compiles'), link(self));"
        "r = analyzer.simulate(['mine', 'honest'], plugins='../mine.py', games=24, seed=1);"
        "print(r.players.challenges[0] > 0)"
    )
    (folder / "elsewhere").mkdir()
    (folder / "mine.py").write_text(f"{BESIDE}    unique = {time.time_ns()}\n")

    def run():
        return subprocess.check_output(
            [sys.executable, "-c", program], cwd=folder / "elsewhere", text=True
        ).split()

    assert [run(), run()] == [["compiles", "False"], ["False"]]
    change(folder, helper=1)
    assert run() == ["compiles", "True"]


RECURSIVE = """
from analyzer import strategy

def ways(n):
    if n < 2:
        return 1
    return ways(n - 1) + ways(n - 2)

@strategy("mine", base="threshold")
def mine(view, own, move):
    move.challenge = view.size < ways(5)
"""


@pytest.mark.slow
def test_a_second_process_plays_a_recursive_plugin(folder):
    (folder / "mine.py").write_text(f"{RECURSIVE}    unique = {time.time_ns()}\n")
    command = ["simulate", "mine", "honest", "--plugin=mine.py", "--games=24", "--seed=1"]
    first, second = (
        subprocess.check_output([sys.executable, "-m", "analyzer", *command], cwd=folder)
        for _ in range(2)
    )
    assert first == second


@strategy("mine", base="threshold", parameters={"stake_of": (5, 1, 99)})
def staker(view, own, move):
    if own.stake_of > 5:
        move.stake = own.stake_of


def test_a_plugin_its_result_and_its_failures_cross_a_process_pool():
    calls = [
        (analyzer.simulate, ["mine"], {"games": 24}),
        (analyzer.simulate, ["mine:stake_of=99"], {"games": 24}),
        (analyzer.replay, ["mine:stake_of=99"], {}),
        (analyzer.simulate, ["mien"], {}),
    ]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        good, *bad = (
            pool.apply_async(function, [players], {"plugins": staker, "seed": 1, **options})
            for function, players, options in calls
        )
        assert good.get(120).request["plugins"].objects[0].name == "mine"
        for pending, kind in zip(bad, [analyzer.RunError] * 2 + [analyzer.InputError], strict=True):
            with pytest.raises(kind, match="mine") as raised:
                pending.get(120)
            assert pending is not bad[1] or raised.value.result.fault


def test_a_stop_pickles_with_its_result(tmp_path):
    result = stopped("simulate", {"games": 10**6, "out": tmp_path})
    again = pickle.loads(pickle.dumps(Interrupted("Stopped.", result)))
    assert (str(again), again.result.games) == ("Stopped.", result.games)
