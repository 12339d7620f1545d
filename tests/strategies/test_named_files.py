"""Policies and mixtures, wherever a strategy can be named."""

import shutil
from pathlib import Path

import pytest

import analyzer
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.policy.expert import SHIPPED
from tests.inner import stopped

MIXTURE = 'strategy,weight\n"liar:stake=9,bluff_size=2",0.25\nhonest,0.75\n'
FIELD = ["liar:stake=9,bluff_size=2@1", "honest@3"]
NO_LEANINGS = "lie_bias=0,challenge_bias=0,stake_bias=0,temperature=1"
NO_LEANINGS += ",forgetting=0,challenge_proven=false"
SMALL = {"games": 480, "seed": 1}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("run").mkdir()
    Path("run/mixture.csv").write_text(MIXTURE)
    shutil.copy(SHIPPED / "cards.npz", "run/policy.npz")


def net(field, player="skeptic", **options):
    return analyzer.compare(player, "honest", field=field, **SMALL, **options).a.net_chips


def test_a_mixture_plays_as_the_field_that_it_lists():
    assert net("run/mixture.csv") == net(FIELD) != net("honest")
    Path("outer.csv").write_text("strategy,weight\nrun/mixture.csv,4\ncautious,4\n")
    assert (
        net("outer.csv") == net(["run/mixture.csv@1", "cautious@1"]) == net([*FIELD, "cautious@4"])
    )


@pytest.mark.parametrize(
    "text",
    [
        "Weight;Strategy;\r\n25%;liar:stake=9,bluff_size=2\r\n\r\n0,75; honest \r\n0;cautious;",
        '\ufeffMy mixture\n\nstrategy\tweight\n"liar:stake=9,bluff_size=2"\t1\nHONEST\t3\n',
    ],
)
def test_it_may_be_saved_in_any_way(text):
    Path("m.CSV").write_bytes(text.encode())
    assert net("m.CSV") == net(FIELD)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No header"),
        ("strategy\nliar", "one column called weight"),
        ("strategy,weight\n", "no strategy with a weight"),
        ("strategy,weight\nliar,0", "no strategy with a weight"),
        ("strategy,weight\nliar,-1", "line 2: weight"),
        ("strategy,weight\nliar,", "weight is empty"),
        ("strategy,weight\nlier,1", "Did you mean 'liar'"),
        ("strategy,weight\nliar:stake=9,bluff_size=2,1", "quotes"),
        ("strategy,weight,stake\nliar,1,9", "column 'stake'"),
        ("liar,1\nstrategy,weight\nhonest,1", "above the header"),
        ("strategy,weight\nm.csv,1", "member of itself"),
        ("strategy,weight\n" + "liar,1\n" * 1001, "limit of 1,000"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_mixture_is_refused_with_the_cause(text, message, bluff):
    Path("m.csv").write_text(text)
    done = bluff("simulate", "m.csv")
    assert done.status == 2 and message in done.err and "m.csv" in done.err


def test_what_equilibrium_saves_is_a_mixture(no_plots):
    named = ["run/mixture.csv", "liar", "high-roller"]
    found = analyzer.equilibrium(named, closed=True, budget=5e5, seed=1, out="safe")
    field = dict(zip(found.mixture.strategy, found.mixture.weight, strict=True))
    assert net("safe/mixture.csv") == net(field)


@pytest.mark.parametrize("folder", ["plain", "rake=5", "me@home", "C:", "a b"])
def test_labels_parameters_and_weights_go_with_any_path(folder):
    shutil.copytree("run", folder)
    path, catalog = f"{folder}/policy.npz", Catalog()
    assert catalog.read(path).name == path
    [one] = catalog.read_field(f"mine={path}:blunder_rate=10%@2").strategies
    assert (one.name, one.spelled) == ("mine", f"{path}:blunder_rate=0.1,{NO_LEANINGS}")
    assert catalog.read_field(path).strategies[0].name == path
    assert catalog.read(analyzer.player(path, label="mine", blunder_rate=0.1)) == one


def test_a_path_in_a_file_is_looked_for_beside_that_file():
    Path("run/roster.csv").write_text(
        "name,strategy,blunder_rate\na,policy.npz,0.5\nb,mixture.csv,"
    )
    table = analyzer.simulate(roster="run/roster.csv", **SMALL)
    assert list(table.players.strategy[:2]) == [
        f"run/policy.npz:blunder_rate=0.5,{NO_LEANINGS}",
        "run/mixture.csv",
    ]
    Path("run/e.toml").write_text(
        '[[study]]\ncommand="compare"\nstrategies=["skeptic","honest"]\nfield=["mixture.csv@2"]'
    )
    assert analyzer.run("run/e.toml", **SMALL).studies["compare 1"].a.net_chips == net(FIELD)


PLUGIN = """
from analyzer import strategy

@strategy("mine", base="{}", parameters={{"meek": False}})
def mine(view, own, move):
    if own.meek:
        move.challenge = False
"""


@pytest.mark.parametrize("base", ["policy.npz", "mixture.csv"])
def test_either_may_be_a_plugin_s_base(base):
    Path("run/mine.py").write_text(PLUGIN.format(base))
    assert net("liar", "mine", plugins="run/mine.py") == net("liar", f"run/{base}")
    meek = analyzer.simulate(["mine:meek=true", "liar"], plugins="run/mine.py", **SMALL)
    assert meek.players.challenges[0] == 0 < meek.players.plays[0]
    assert [Path(row["file"]).name for row in meek.files] == [base]


def test_a_run_does_not_go_on_with_a_file_that_has_changed():
    options = {"strategies": ["run/mixture.csv"], "games": 10**7, "out": "out"}
    stopped("simulate", options)
    Path("run/mixture.csv").write_text(MIXTURE + "liar,1\n")
    with pytest.raises(analyzer.InputError, match=r"run/mixture\.csv is not the same"):
        analyzer.simulate(**options, resume=True)


def test_a_mixture_has_no_parameters(bluff):
    assert "parameter of a mixture" in bluff("simulate", "run/mixture.csv:stake=9").err
    assert "a chart has no parameters" in bluff("optimize", "run/mixture.csv").err
