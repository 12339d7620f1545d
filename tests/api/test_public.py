"""The public functions, as an editor, a type checker and a Python caller meet them."""

import doctest
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import jedi
import pytest

import analyzer
from analyzer.api.arguments import CommonOptions
from analyzer.api.attributes import JsonKey
from analyzer.cli import program
from analyzer.execution.commands import COMMANDS
from analyzer.inputs.run_options import RunOptions
from analyzer.schema import codec
from analyzer.stats.estimates import Estimate
from tests.samples import SAMPLES

FUNCTIONS = [name for name in analyzer.__all__ if name.islower()]
STUDIES = [*COMMANDS, "run"]
SMALL = {
    "simulate": {"strategies": ["liar", "mine=honest"], "games": 48, "rules": "players=3"},
    "replay": {"index": 3, "seed": 1, "game": "dice"},
    "compare": {"a": "liar", "b": "honest", "field": ["liar@1", "honest@2"], "games": 40},
    "tournament": {"strategies": ["liar", "honest"], "games": 40, "seating": "fixed"},
    "sweep": {"strategy": "liar", "vary": {"stake": [5, 9], "players": "2:3"}, "games": 40},
    "bankroll": {"strategy": "liar", "length": 5, "games": 40},
    "evolve": {"strategies": ["liar", "honest"], "games": 40, "generations": 3},
    "optimize": {"strategy": "liar:stake=5", "budget": 1e5, "game": "dice"},
    "advise": {"hand": "66234", "as_": "liar", "field": "liar", "game": "dice", "games": 400},
    "review": {"record": SAMPLES.parents[1] / "docs" / "examples" / "record.csv"},
    "profile": {"record": SAMPLES.parents[1] / "docs" / "examples" / "game.csv"},
    "chart": {"strategy": "liar", "games": 40},
    "train": {"field": "liar", "budget": 2e4},
    "exploit": {"strategies": "liar", "budget": 1e5, "game": "dice-strict"},
    "equilibrium": {"strategies": ["liar", "honest"], "closed": True, "budget": 5e5},
    "audit": {"game": "dice", "budget": 5e5},
    "run": {"file": SAMPLES / "format-1" / "experiment.toml", "games": 8},
}
PROGRAM = """
import analyzer

result = analyzer.simulate(["liar", "honest"], games="1k", rules={"players": 3}, out="here")
total: int = result.games + analyzer.replay(seed=1).turns + len(result.players)
verdict: str = analyzer.compare("liar", "honest").verdict
analyzer.simulate(3.14)  # arg-type
result.playerz  # attr-defined
analyzer.simulat()  # attr-defined
analyzer.optimize(games=10)  # call-arg
result.verdict  # attr-defined
analyzer.audit(seating="fixed")  # call-arg
analyzer.bankroll(objective="win_rate")  # call-arg
analyzer.compare("liar", "honest", "skeptic")  # call-arg
name: str = analyzer.bankroll().ruin_rate_low  # assignment
count: int = analyzer.sweep().plotted  # assignment
analyzer.sweep().field.head()
analyzer.load("here").players  # attr-defined
"""
COMMON = (
    'game="dice", rules={"players": 3}, seed="1", plugins="mine.py", threads=2, scheduler="local", '
    'out="here", overwrite=True, resume=False, svg=True, detail=None'
)
for study in STUDIES:
    PROGRAM += f"""analyzer.{study}({COMMON})
analyzer.{study}(threads="two")  # arg-type
analyzer.{study}(treads=2)  # call-arg
"""


def timeless(result):
    untimed = lambda pairs: {key: value for key, value in pairs if key != "timing"}  # noqa: E731
    return json.loads(json.dumps(result.to_dict()), object_pairs_hook=untimed)


def declared_keys(kind):
    return {key for key in dir(kind) if isinstance(getattr(kind, key), JsonKey)}


def schema_keys(struct):
    for field in codec._fields(struct):
        if field.merged:
            yield from schema_keys(field.type)
        elif field.type in (Estimate, Estimate | None):
            yield from (field.name + end for end in ("", "_low", "_high"))
        else:
            yield field.name


@pytest.mark.slow
def test_mypy_catches_mistakes_and_nothing_else(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", tmp_path / "program.py"]
    root = Path(analyzer.__file__).parents[1]
    printed = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
    found = re.findall(r"program.py:(\d+): error: .*\[([\w-]+)\]$", printed, re.M)
    lines = enumerate(PROGRAM.split("\n"), start=1)
    assert found == [(str(n), line.split("# ")[1]) for n, line in lines if "# " in line], printed


@pytest.mark.parametrize("name", STUDIES)
def test_an_editor_completes_each_keyword_and_attribute_from_the_source(name):
    def completions(code):
        project = jedi.Project(Path(analyzer.__file__).parents[1])
        script = jedi.Script(
            f"import analyzer\n{code}", project=project, environment=jedi.InterpreterEnvironment()
        )
        return {one.name for one in script.complete()}

    keywords = {word[:-1] for word in completions(f"analyzer.{name}(") if word.endswith("=")}
    assert keywords == set(inspect.signature(getattr(analyzer, name)).parameters)
    assert keywords >= set(CommonOptions.__annotations__)
    kind = getattr(analyzer, f"{name.capitalize()}Result")
    assert completions(f"analyzer.{name}().") >= declared_keys(kind)


@pytest.mark.parametrize("name", STUDIES)
@pytest.mark.parametrize("value", [2, None])
def test_a_misspelt_option_is_bad_input_with_a_hint(name, value):
    message = f"Unknown option of {name} 'treads'. Did you mean 'threads'"
    with pytest.raises(analyzer.InputError, match=message):
        getattr(analyzer, name)(treads=value)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_result_has_an_attribute_for_each_key_of_its_schema_and_no_other(name):
    kind = getattr(analyzer, f"{name.capitalize()}Result")
    assert declared_keys(kind) == set(schema_keys(COMMANDS[name].answer))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_names_and_explains_each_argument_and_has_an_example(
    name, tmp_path, monkeypatch
):
    function = getattr(analyzer, name)
    for parameter in inspect.signature(function).parameters.values():
        # Those of `player` are a strategy's parameters.
        assert name == "player" or "VAR" not in parameter.kind.name
        assert re.search(rf"  {parameter.name}: \S", function.__doc__)
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(
        function.__doc__, {"analyzer": analyzer}, name, "", 0
    )
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried > failed == 0


@pytest.mark.parametrize("name", COMMANDS)
def test_a_study_takes_the_same_options_everywhere(name):
    taken = {*COMMANDS[name].accepted, *vars(RunOptions())}
    if name == "simulate":
        taken |= {"per_game", "per_move"}
    keywords = set(inspect.signature(getattr(analyzer, name)).parameters)
    flags = {parameter.name for parameter in program.bluff.get_command(None, name).params}
    assert keywords - {"strategy", "a", "b"} == taken >= flags - {"form"}


@pytest.mark.parametrize("name", STUDIES)
def test_a_result_declares_its_keys_and_its_request_makes_it_again(name):
    function = getattr(analyzer, name)
    result = function(**SMALL[name])
    kind = getattr(analyzer, f"{name.capitalize()}Result")
    assert type(result) is kind and isinstance(result, analyzer.Result)
    declared = declared_keys(kind)
    sometimes = {"places", "detail", "fault", "plotted", "teams", "learned", "short_names"}
    sometimes |= {"untrained"}
    sometimes |= {"precision", "stopped_by"} if name in ("simulate", "sweep") else set()
    sometimes |= {"summary", "seats"} if name == "train" else set()
    assert declared - sometimes <= set(result.to_dict()) <= declared
    assert all(hasattr(result, key) for key in dir(result))
    assert timeless(function(**json.loads(json.dumps(result.request)))) == timeless(result)


def test_a_request_brings_along_a_strategy_that_has_no_file():
    @analyzer.strategy("mine", base="liar")
    def mine(view, own, move):
        move.challenge = False

    result = analyzer.compare(mine, "mine:stake=9", games=40)
    assert json.dumps(result.request["plugins"]) == "[]"
    assert timeless(analyzer.compare(**result.request)) == timeless(result)


@pytest.mark.parametrize(
    ("name", "options", "keyword", "flag"),
    [
        ("simulate", {"resume": True}, "resume=True needs a folder. Name it with out=", "--out"),
        ("simulate", {"out": ""}, "out= needs a path", "--out needs"),
        ("replay", {}, "needs the seed=", "the --seed"),
        ("bankroll", {"game": "dice"}, 'Use game="chips"', "Use --game chips"),
        ("sweep", {}, 'vary="bluff_rate=', "--vary bluff_rate="),
    ],
)
def test_a_message_speaks_as_its_caller_does(name, options, keyword, flag, bluff):
    with pytest.raises(analyzer.InputError, match=keyword) as refused:
        getattr(analyzer, name)(**options)
    assert "--" not in str(refused.value)
    words = [f"--{key}" if value is True else f"--{key}={value}" for key, value in options.items()]
    assert flag in bluff(name, *words).err


def test_no_flag_is_written_into_a_message_below_the_command_line():
    package = Path(analyzer.__file__).parent
    for path in (path for path in package.rglob("*.py") if "cli" not in path.parts):
        code = re.sub(r'"""[\s\S]*?"""|#.*|either\(.*', "", path.read_text())
        assert not re.findall(r"(?<![\w-])--[a-z]+", code), path
