"""`bot`, with the referee as its server."""

import io
import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

import analyzer
from analyzer.strategies.catalog import Catalog
from analyzer.studies.bot import Bot
from analyzer.studies.setup import Setup
from tests.referee.server import serve
from tests.test_docs import ROOT

slow = pytest.mark.slow
DEAL = [
    {"player": "Ann", "move": "deal", "items": "2 2 4 6 7 7 7 8 9 10 A A A"},
    *({"player": name, "move": "deal"} for name in ("Bo", "Cy", "Di")),
]
SO_FAR = [
    *DEAL,
    {"player": "Ann", "move": "play", "items": "7 7 7", "value": 7, "stake": 10},
    *({"player": name, "move": "pass"} for name in ("Bo", "Cy")),
    {"player": "Di", "move": "play", "count": 2, "stake": 25},
]
ASKING = {"game": "table 7", "player": "Ann", "asked": "turn", "rows": SO_FAR}


@contextmanager
def piped(*arguments):
    command = [sys.executable, "-m", "analyzer", "bot", *map(str, arguments)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as bot:

        def ask(question):
            bot.stdin.write(json.dumps(question).encode() + b"\n")
            bot.stdin.flush()
            return json.loads(bot.stdout.readline())

        yield ask
    assert bot.returncode == 0


def in_process(strategy, **options):
    setup = Setup.read({"seed": 1, **options}, Catalog(), 1)
    bot = Bot(setup, setup.catalog.read(strategy))
    return lambda question: bot.answer(json.dumps(question).encode())


def assert_it_plays_the_games_of_simulate(ask, strategy, games, **options):
    """With the same seed and deals, a game that is numbered by its index is the very same game."""
    options |= {"seed": 1, "seating": "fixed"}
    result, wins, lies = analyzer.simulate([strategy], games=games, **options), 0, 0
    for index in range(games):

        def ask_seat(seat, asked, rows, index=index):
            return ask({"game": index, "player": f"seat {seat}", "asked": asked, "rows": rows})

        replay = analyzer.replay([strategy], index=index, **options).to_dict()
        referee = serve(result.game, result.rules, replay["events"][0]["hands"], ask_seat)
        assert (referee.turns, referee.winner) == (replay["turns"], replay["winner"])
        for counts, player in zip(referee.counts, replay["players"], strict=True):
            assert counts == {metric: player[metric] for metric in counts}
        wins, lies = wins + (referee.winner == 0), lies + referee.counts[0]["lies"]
    assert (wins / games, lies / games) == (result.players.win_rate[0], result.players.lies[0])


def test_whole_games_through_a_pipe_are_those_of_simulate():
    with piped("club", "--seed", 1) as ask:
        assert_it_plays_the_games_of_simulate(ask, "club", 8)


@pytest.mark.parametrize(
    ("strategy", "game", "rules"),
    [
        ("liar:challenge_rate=0.2,force_rate=0.5", "dice", "force=true max_play=3 finish=last"),
        ("threshold", "cheat-rounds", "players=3 max_turns=60"),
        ("docs/examples/mixture.csv", "chips", "buy_in=30"),
        *(
            pytest.param(strategy, game, rules, marks=slow)
            for strategy in ("expert", "adaptive", "counter", "random")
            for game, rules in (
                ("chips", "challengers=anyone stake_per=card short_stack=all_in players=5"),
                ("chips", "challengers=next after_pass=sits_out"),
                ("dice-strict", "force=true all_pass=pickup max_turns=80"),
                ("cheat", "challengers=next max_turns=80"),
            )
        ),
    ],
)
def test_so_are_those_of_other_games_rules_and_strategies(strategy, game, rules):
    strategy = str(ROOT / strategy) if "/" in strategy else strategy
    options = {"game": game, "rules": rules.split()}
    assert_it_plays_the_games_of_simulate(in_process(strategy, **options), strategy, 6, **options)


@slow
def test_so_are_those_of_a_plugin():
    plugin = ROOT / "docs" / "examples" / "my_strategy.py"
    with piped("my-strategy", "--plugin", plugin, "--seed", 1) as ask:
        assert_it_plays_the_games_of_simulate(ask, "my-strategy", 12, plugins=plugin)


def test_the_answer_follows_from_the_seed_the_game_and_what_the_seat_saw():
    ask, lead = in_process("threshold:bluff_rate=0.5"), ASKING | {"rows": DEAL}
    leads = [ask(lead | {"game": f"table {number}"})["items"] for number in range(40)]
    assert set(leads) == {"7 7 7", "10"}
    assert leads == [ask(lead | {"game": f"table {n}"})["items"] for n in range(40)]
    other = in_process("threshold:bluff_rate=0.5", seed=2)
    assert leads != [other(lead | {"game": f"table {n}"})["items"] for n in range(40)]

    challenge = {"game": "table 7", "player": "Ann", "move": "challenge"}
    assert ask(ASKING) == ask(ASKING | {"asked": "challenge"}) == challenge
    typed = [{key.upper(): cell for key, cell in row.items()} for row in SO_FAR]
    typed[4] |= {"ITEMS": [7, "7", 7], "STAKE": "10", "note": {"any": "thing"}}
    assert ask(ASKING | {"rows": typed, "player": " ann"})["move"] == "challenge"
    assert in_process("trusting")(ASKING | {"asked": "challenge"}) == {"move": "decline"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"asked": "move"}, "Invalid enum value 'move'"),
        ({"game": None}, "$.game"),
        ({"rows": []}, "no rows"),
        ({"player": "Ed"}, "'Ed' has no deal"),
        ({"player": "Bo"}, "row 5: The hand of 'Bo' is not known"),
        ({"rows": SO_FAR[:5]}, "It is the turn of 'Bo', and not of 'Ann'"),
        ({"rows": DEAL, "asked": "challenge"}, "'Ann' has no play to challenge"),
        ({"rows": [*DEAL, SO_FAR[4] | {"items": "K"}]}, "row 4: 'Ann' does not hold"),
        ({"rows": [*DEAL, SO_FAR[4] | {"stake": 99}]}, "must be from 5 to 25"),
        ({"rows": [*DEAL, SO_FAR[7] | {"player": "Ann", "value": 7}, *SO_FAR[5:]]}, "not known"),
        ({"rows": DEAL[:1]}, "It has a deal for 1"),
        ({"rows": [{"player": "Ann", "move": {"a": 1}}]}, "Unknown move"),
    ],
)
def test_a_bad_question_gets_an_error_that_names_the_cause(change, message):
    ask = in_process("threshold")
    assert message in ask(ASKING | change)["error"]
    assert ask(ASKING)["move"] == "challenge"


def test_a_game_that_is_over():
    game = analyzer.new_game(["Ann=me", "threshold"], seed=1)
    while not game.over:
        game.step(game.legal_moves()[0])
    rows = json.loads(game.record.to_json(orient="records"))
    assert in_process("threshold")(ASKING | {"rows": rows}) == {"error": "The game is over."}


def test_every_line_gets_one_line_and_the_process_goes_on(bluff, monkeypatch):
    good = json.dumps(ASKING).encode()
    bad = [b"", b"{", b"[1]", b'"\xff"', b"[" * 100_000, b"x" * 10_000_001, b"x" * 25_000_000]
    lines = b"\n".join([b"\xef\xbb\xbf" + good + b"\r", *bad, good])
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
    done = bluff("bot", "threshold")
    first, *errors, last = map(json.loads, done.out.splitlines())
    assert done.status == 0 and first == last and first["move"] == "challenge"
    assert [list(one) for one in errors] == [["error"]] * len(bad)
    assert "limit of 10 MB" in errors[-1]["error"]


@pytest.mark.parametrize("words", [["me"], ["liar:stake=x"], ["--game", "poker"]])
def test_bad_options_end_it_at_once(bluff, words):
    assert bluff("bot", *words).status == 2
