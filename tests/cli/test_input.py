"""What people type: forms that are understood, and mistakes that get one clear message."""

import shlex

import pytest

import analyzer
from analyzer.report.terminal import result_text
from tests.inner import page_of

MISTAKES = {
    "simulat": "Did you mean 'simulate'?",
    "simulate --game chip": "Unknown game 'chip'. Did you mean 'chips'?",
    "simulate lair": "Unknown strategy 'lair'. Did you mean 'liar'?",
    "simulate me=lair:stake=3": "Unknown strategy 'lair'",
    "simulate ''": "Unknown strategy ''",
    "simulate liar:bluf_rate=1": "Did you mean 'bluff_rate'?",
    "simulate liar:stake": "NAME=VALUE, not 'stake'",
    "simulate liar:bluff_rate=1.5": "bluff_rate must be a number from 0 to 1, not '1.5'",
    "simulate liar:bluff_rate=nan": "a number from 0 to 1",
    "simulate liar:bluff_rate=0,3": "Write decimals with a point",
    "simulate liar:stake=inf": "a whole number from 1 to 1,000,000",
    "simulate liar:stake=2.5": "a whole number",
    "simulate liar:stake=1e999999999": "a whole number",
    "simulate liar:disguise=maybe": "true or false",
    "simulate liar:stake=1,Stake=1": "stake is given twice",
    "simulate --rule buyin=5": "Did you mean 'buy_in'?",
    "simulate --rule players=9": "players must be a whole number from 2 to 8",
    "simulate --rule decks=1 --rule decks=2": "decks is given twice",
    "simulate --rule short_stack=fold": "one of pass, all_in",
    "simulate --rule min_stake=101": "min_stake (101) is above buy_in (100)",
    "simulate --rule min_stake=30": "min_stake (30) is above max_stake (25)",
    "simulate --rule pass_price=101": "pass_price (101) is above buy_in (100)",
    "simulate --rule buy_in=5001": "at most 1,000 times min_stake",
    "simulate liar liar liar --rule players=2": "3 strategies were named for 2 seats",
    "simulate" + " liar" * 9: "9 strategies were named for 8 seats",
    "simulate --games 0": "games must be a whole number from 1 to 10,000,000,000,000",
    "simulate --games 1.1e13": "games must be",
    "simulate --games 1,5": "games must be",
    "simulate --seed -1": "seed must be a whole number from 0 to",
    "simulate --seed 9223372036854775808": "seed must be",
    "simulate --threads 0": "threads must be",
    "simulate --seating random": "one of balanced, fixed",
    "simulate --objective loss_rate": "no single loser",
    "simulate --resume": "--resume needs a folder",
    "simulate --out ''": "--out needs a path",
    "simulate --scheduler nowhere": "tcp://HOST:PORT or local",
    "simulate --plugin no-such-file.py": "Cannot read the plugin",
    "simulate --per-game games.xlsx": "ends in .csv, .csv.gz or .parquet",
    "simulate --game dice --rule players=2": "only with the call Force. Set force=true",
    "simulate --game dice --rule buy_in=5": "buy_in is a rule option of chips, not of dice",
    "simulate --rule reroll=yes": "reroll is a rule option of dice and dice-strict, not of chips",
    "simulate --game dice --objective net_chips": "played without chips. Use one of win_rate",
    "simulate --game dice --objective loss_rate": "only under the rule finish=last",
    "replay --seed 1 --index -1": "index must be",
    "replay --index 3": "needs the --seed",
}


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_gets_status_2_and_one_message(bluff, line):
    done = bluff(*shlex.split(line))
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert MISTAKES[line] in done.err


def test_loose_typing_means_the_same_as_exact(bluff):
    exact = "high-roller:bluff_rate=0.3,disguise=true,stake=1000 --rule short_stack=all_in"
    loose = (
        "' High Roller : Bluff-Rate = 30% , DISGUISE=Yes,stake=1,000,' --Rule 'Short Stack=All-In'"
    )
    rest = ["--games=24", "--seed=1", "--format=JSON", "--game= Chips"]
    one, other = (bluff("simulate", *shlex.split(line), *rest).json for line in (exact, loose))
    assert (one["rules"], one["seats"]) == (other["rules"], other["seats"])
    assert one["players"][0]["strategy"] == other["players"][0]["strategy"]


@pytest.mark.parametrize("games", ["2.4e3", "2_400", "2,400", "2 400", "2.4k", "0.0024M", 2400.0])
def test_a_number_of_games_in_any_form(games):
    assert analyzer.simulate(games=games, game="dice").games == 2400


@pytest.mark.parametrize("label", ["<b>x</b>", "[red]x", ":smile:", "=1+1", "a:b=c", "Åsa", "كذاب"])
def test_a_label_is_shown_as_typed(bluff, label):
    assert f"\n{label} " in bluff("simulate", f"{label}=liar:stake=6", "honest", "--games=24").out


def test_a_narrow_terminal_breaks_no_name():
    text = result_text(page_of(analyzer.simulate(games=240, seed=1)), width=80)
    assert max(map(len, text.splitlines())) <= 80
    assert not [line for line in text.splitlines() if "high-" in line and "high-roller" not in line]


def test_a_label_cannot_steer_the_terminal(bluff):
    out = bluff("simulate", "\x1b[2Jx=liar", "honest", "--games=24").out
    assert "\x1b" not in out and r"\x1b[2Jx" in out


@pytest.mark.parametrize(
    "options", [{"gmes": 5}, {"games": True}, {"rules": 3}, {"strategies": [3]}, {"seed": 1.5}]
)
def test_bad_input_from_python_is_an_input_error(options):
    with pytest.raises(analyzer.InputError):
        analyzer.simulate(**options)


def test_the_listings_give_defaults_and_ranges(bluff):
    chips = bluff("rules", "--format=json").json["games"][0]
    assert {"name": "buy_in", "default": 100, "high": 10**6}.items() <= chips["options"][2].items()
    assert "max_turns" in bluff("rules", "--game=dice").out
    assert "threshold:stake=25,bluff_stake=25" in bluff("strategies").out
    assert "threshold,bluff_rate,0.3,0,1" in bluff("strategies", "--format=csv").out
