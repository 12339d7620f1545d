"""A run that is stopped at any point goes on to exactly the result of an unbroken one."""

import json
from pathlib import Path

import pytest

import analyzer
from tests.inner import run_command, stopped

pytestmark = pytest.mark.usefixtures("no_plots")
EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "my_strategy.py"
STUDIES = {
    "simulate": {"games": 120_000},
    "compare": {"strategies": ["liar", "honest"], "games": 200_000, "precision": 1},
    "sweep": {"strategies": ["liar"], "vary": {"stake": "5:25:1"}, "games": 6000},
    "tournament": {"strategies": ["liar", "honest", "skeptic"], "games": 12_000},
    "bankroll": {"strategies": ["honest"], "games": 120_000, "length": 10},
    "optimize": {"budget": 1e6},
    "equilibrium": {"budget": 3e6},
}


def timeless(result):
    return result.to_dict() | {"timing": None}


@pytest.mark.parametrize(
    "command",
    [pytest.param(one, marks=pytest.mark.slow) if one == "equilibrium" else one for one in STUDIES],
)
def test_a_study_stopped_twice_ends_as_if_it_had_not_been(tmp_path, command):
    options = STUDIES[command] | {"out": tmp_path}
    first = stopped(command, options | {"threads": 1})
    second = stopped(command, options | {"resume": True, "threads": 3})
    resumed = run_command(command, options | {"resume": True})
    assert 0 < first.games < second.games < resumed.games
    unbroken = run_command(command, STUDIES[command] | {"seed": first.seed, "detail": True})
    assert timeless(resumed) == timeless(unbroken) == timeless(analyzer.load(tmp_path))
    assert not list(tmp_path.glob("checkpoint*"))
    assert run_command(command, options | {"resume": True}).to_dict() == resumed.to_dict()


@pytest.mark.parametrize("kind", ["csv", "csv.gz", "parquet"])
def test_a_per_game_file_goes_on_from_the_checkpoint(tmp_path, kind):
    options = {"games": 120_000, "seed": 1}
    analyzer.simulate(**options, per_game=tmp_path / f"whole.{kind}")
    options |= {"out": tmp_path, "per_game": tmp_path / f"games.{kind}", "resume": True}
    stopped("simulate", options)
    with (tmp_path / f"games.{kind}.part").open("ab") as part:
        part.write(b"rows written after the last checkpoint")
    analyzer.simulate(**options)
    assert (tmp_path / f"games.{kind}").read_bytes() == (tmp_path / f"whole.{kind}").read_bytes()
    assert not list(tmp_path.glob("*.part"))


def test_a_record_goes_on_from_the_checkpoint_beside_a_per_game_file(tmp_path):
    def files(name):
        return {"per_move": tmp_path / f"{name}.parquet", "per_game": tmp_path / f"{name}.csv"}

    options = {"games": 4_800, "seed": 1}
    analyzer.simulate(**options, **files("whole"))
    options |= {"out": tmp_path, "resume": True, **files("resumed")}
    assert 0 < stopped("simulate", options, after=1_000).games < 4_800
    with (tmp_path / "resumed.parquet.part").open("ab") as part:
        part.write(b"rows written after the last checkpoint")
    analyzer.simulate(**options)
    for whole, resumed in zip(files("whole").values(), files("resumed").values(), strict=True):
        assert whole.read_bytes() == resumed.read_bytes()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"seed": 2}, "seed was 1 and is now 2"),
        ({"games": 5}, "games was 120000 and is now 5"),
        ({"rules": {"pass_price": 3}}, "pass_price was 1 and is now 3"),
        ({"strategies": ["liar"]}, r'strategies was not set and is now \["liar"\]'),
        ({"detail": False}, "detail was true and is now false"),
        ({"per_game": "games.csv"}, "per_game was not set"),
        ({"per_move": "moves.csv"}, "per_move was not set"),
    ],
)
def test_other_options_are_refused_by_name(tmp_path, change, said):
    options = {"games": 120_000, "seed": 1, "out": tmp_path}
    stopped("simulate", options)
    saved = (tmp_path / "checkpoint.json").read_bytes()
    with pytest.raises(analyzer.InputError, match=said):
        analyzer.simulate(**options | change, resume=True)
    with pytest.raises(analyzer.InputError, match="holds a run that was stopped"):
        analyzer.simulate(**options)
    assert (tmp_path / "checkpoint.json").read_bytes() == saved


def test_another_engine_is_refused(tmp_path, monkeypatch):
    stopped("simulate", {"games": 120_000, "out": tmp_path})
    monkeypatch.setattr("analyzer.studies.request.ENGINE", 99)
    with pytest.raises(analyzer.InputError, match="this is engine 99"):
        analyzer.simulate(games=120_000, out=tmp_path, resume=True)


def test_an_edited_plugin_is_refused(tmp_path):
    plugin = tmp_path / "mine.py"
    plugin.write_text(EXAMPLE.read_text())
    options = {"strategies": ["my-strategy", "liar"], "plugins": plugin, "out": tmp_path}
    stopped("simulate", options)
    plugin.write_text(EXAMPLE.read_text().replace("> own.danger", ">= own.danger"))
    with pytest.raises(analyzer.InputError, match="the plugin my-strategy has been edited"):
        analyzer.simulate(**options, resume=True)


def flip_a_digit(content):
    place = content.rindex(b"]") - 8
    place += next(n for n, byte in enumerate(content[place:]) if chr(byte).isdigit())
    return content[:place] + (b"2" if content[place] == ord("1") else b"1") + content[place + 1 :]


@pytest.mark.parametrize("name", ["checkpoint.json", "checkpoint.jsonl"])
@pytest.mark.parametrize("damage", [flip_a_digit, lambda content: content[:50], lambda _: b"[]"])
def test_a_damaged_checkpoint_is_reported_and_left(tmp_path, name, damage):
    options = STUDIES["sweep"] | {"out": tmp_path, "resume": True, "seed": 1}
    stopped("sweep", options)
    json.loads((tmp_path / "checkpoint.json").read_bytes())
    damaged = damage((tmp_path / name).read_bytes())
    (tmp_path / name).write_bytes(damaged)
    with pytest.raises(analyzer.InputError, match="is damaged"):
        run_command("sweep", options)
    assert (tmp_path / name).read_bytes() == damaged
