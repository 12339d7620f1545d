from pathlib import Path

import pytest

import analyzer
from analyzer.storage.slugs import folder_names
from tests.inner import read_experiment

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
STUDY = '[[study]]\nname = "café"\ncommand = "simulate"\n'


@pytest.fixture
def save(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "batch.toml").write_bytes(text.encode(encoding))
        return tmp_path / "batch.toml"

    return save


def test_every_version_reads_the_frozen_sample():
    result = analyzer.run(SAMPLES / "experiment.toml")
    sweep, compare, tournament = result.studies.values()
    assert list(result.folders.values()) == [
        "how-often-to-lie",
        "caution-in-a-mixed-café",
        "club-night",
    ]
    assert (result.seed, result.games) == (7, (11 + 2 + 16) * 10_000)
    assert sweep.points.bluff_rate.tolist() == [step / 10 for step in range(11)]
    assert compare.request["rules"] == {"buy_in": 50, "pass_price": 2}
    assert compare.field.weight.tolist() == [0.3, 0.7]
    assert set(tournament.ranking.name) == {"steady", "bold", "Zoë", "rich, honest"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_as_people_save_it(save, encoding):
    expected = read_experiment(save(STUDY), {})
    assert read_experiment(save(STUDY.replace("\n", "\r\n"), encoding), {}) == expected


def test_defaults_go_to_the_studies_that_take_them(save):
    text = f"""
        games = 5
        field = "liar"
        rules = {{ pass_price = 2, players = 3 }}
        {STUDY}
        games = 6
        rules = {{ Players = 5 }}
        [[study]]
        command = "compare"
        game = "dice"
    """
    first, second = read_experiment(save(text), {}).entries
    assert first.arguments == {"games": 6, "rules": {"pass_price": 2, "players": 5}}
    assert second.arguments == {
        "games": 5,
        "field": "liar",
        "game": "dice",
        "rules": {"players": 3},
    }
    assert second.name == "compare 2"
    first, _ = read_experiment(save(text), {"games": 7, "rules": ["players=6"]}).entries
    assert first.arguments == {"games": 7, "rules": {"pass_price": 2, "players": "6"}}


def test_a_default_that_no_study_takes_is_pointed_out(save, bluff):
    assert "takes field" in bluff("run", save(f'games = 24\nfield = "liar"\n{STUDY}')).err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no study"),
        ('[[studies]]\ncommand = "sweep"', "line 1: .* Did you mean 'study'"),
        ("\nsed = 1\n" + STUDY, "line 2: .* Did you mean 'seed'"),
        ("seed = -1\n" + STUDY, "line 1: seed must be"),
        (STUDY + "gams = 1", "line 4: .* Did you mean 'games'"),
        (STUDY + "games = 1\nGames = 2", "line 5: games is given twice"),
        (STUDY + "games = 1\ngames = 2\n", "line 5: .* given twice"),
        (STUDY + "threads = 2", "line 4: .* Give threads="),
        (STUDY + "games = 2.5M", "line 4: .* Put quotes around"),
        (STUDY + "games = 1,000", "line 4: .* no comma"),
        (STUDY + "game = “dice”", "line 4: .* straight quotes"),
        (STUDY + 'roster = "none.csv"', "Cannot read the roster"),
        (STUDY + "roster = 3", "line 4: roster needs a path"),
        (STUDY * 2, "line 4, study 'café': An earlier study has this name"),
        (STUDY.replace("simulate", "simulat"), "line 3, .* Did you mean 'simulate'"),
        (STUDY.replace("command", "comand"), "line 3: .* Did you mean 'command'"),
        ("[[study]]", "has no command"),
        ("rules = { dice = 3 }\n" + STUDY, "rule option of dice"),
        (STUDY + '[[study]]\ncommand = "compare"', "line 4, study 2: compare takes two"),
        pytest.param("a = " + "[" * 5_000, "not valid TOML", id="deep"),
        pytest.param("[[study]]\n" * 1_001, "limit of 1,000 studies", id="many"),
    ],
)
def test_the_whole_file_is_checked_before_anything_is_written(save, tmp_path, text, message):
    with pytest.raises(analyzer.InputError, match=message):
        analyzer.run(save(text), out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_folders_are_safe_and_distinct():
    expected = {
        "../x": "x",
        "X": "x-2",
        "x-2": "x-2-2",
        "result.json": "result-json",
        "..": "study",
        "/": "study-2",
        "Con": "con-2",
        "嘘 率": "嘘-率",
        "a" * 300: "a" * 50,
    }
    assert folder_names(expected) == expected
