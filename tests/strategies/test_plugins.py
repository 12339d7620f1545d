"""Users' own strategies at play. Most are on one base, so that they share a kernel."""

import math
import re
import time
from pathlib import Path

import numba
import numpy as np
import pytest

import analyzer
from analyzer import strategy
from analyzer.strategies.plugins.snapshot import Snapshot
from tests.referee import follow

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "my_strategy.py"
GAMES = ["chips", "dice"]


def metrics(result):
    return result.players.drop(columns=["name", "strategy"]).to_dict("records")


@strategy("same", base="threshold", parameters={"relay": False, "never_lie": False})
def same(view, own, move):
    if view.asked_to_challenge:
        return
    true = move.items[move.value]
    if own.never_lie:
        view.lay(move, min(view.hand[move.value], view.limit) * (move.items.sum() > 0), 0)
    elif own.relay:
        view.lay(move, true, move.items.sum() - true)


@strategy("rogue", base="threshold", parameters={"sin": (0, 0, 20), "odds": (1.0, 0, 1)})
def rogue(view, own, move):
    if view.random() >= own.odds:
        return
    if view.asked_to_challenge:
        if own.sin == 1:
            move.challenge = move.force = True
    elif own.sin == 2:
        move.items[:] = 0
    elif own.sin == 3:
        move.items[0] = view.hand[0] + 1
    elif own.sin == 4:
        move.items[5] = -1
    elif own.sin == 5:
        move.value = 13
    elif own.sin == 6 and not view.leads:
        move.value = (view.value + 1) % view.values
    elif own.sin == 7:
        for value in range(view.values):
            move.items[value] = view.hand[value]
    elif own.sin == 8:
        move.stake = 2**32 + 5
    elif own.sin == 9:
        move.top = np.argmin(move.items)
    elif own.sin == 10:
        move.stake = 1 // (view.seat - view.seat)
    elif own.sin == 11:
        own.memory[view.size + 64] = 1
    elif own.sin == 12:
        raise ValueError("no idea")
    elif own.sin == 13:
        view.hand[0] = 9
        move.items[0] = 9


@pytest.mark.parametrize("game", GAMES)
def test_a_function_that_changes_nothing_plays_the_games_of_its_base(game):
    habits = "bluff_size=2,disguise=true,hold_back=0.3,challenge_rate=0.1"
    options = {"game": game, "games": 2400, "seed": 1, "plugins": [same]}
    base = metrics(analyzer.simulate([f"threshold:{habits}", "skeptic"], **options))
    for relay in (False, True):
        own = analyzer.simulate([f"same:{habits},relay={relay}", "skeptic"], **options)
        assert metrics(own) == base


def test_its_own_parameters_take_effect():
    result = analyzer.simulate(["same:never_lie=yes", same, "honest"], games=240, seed=1)
    assert list(result.players["lies"] > 0) == [False, True, False, False]
    assert result.players["strategy"][0].endswith("relay=false,never_lie=true")


@pytest.mark.parametrize("game", GAMES)
def test_the_example_plays_legally_on_any_threads(game):
    assert len(EXAMPLE.read_text().splitlines()) < 30
    players, options = ["my-strategy", "threshold"], {"game": game, "seed": 2, "plugins": EXAMPLE}
    for index in range(10):
        follow(analyzer.replay(players, index=index, **options).to_dict())
    one, two = (analyzer.simulate(players, games=12_000, threads=n, **options) for n in (1, 2))
    assert metrics(one) == metrics(two)
    assert one.players["lies_high"][0] < one.players["lies_low"][1]


def test_a_plugin_can_be_swept():
    vary = {"danger": "0,13"}
    points = analyzer.sweep("my-strategy", vary=vary, plugins=EXAMPLE, games=2000, seed=1).points
    assert points["net_chips"].nunique() == 2


@pytest.mark.parametrize(
    ("sin", "game", "said"),
    [
        (1, "dice", "it called Force, but Force needs the rule force=true"),
        (2, "chips", "it passed, but a leader cannot pass"),
        (3, "chips", "only items that they hold"),
        (4, "dice", "only items that they hold"),
        (5, "chips", "a value is a number below 13"),
        (6, "chips", "only a leader names a value"),
        (7, "chips", r"at most max_play \(4\)"),
        (8, "chips", "stake of 4294967301, but the stake had to be from 5 to 25"),
        (9, "dice", "the die on top must be one of those laid"),
        (10, "chips", r"raised ZeroDivisionError.*test_plugins.py, line \d+"),
        (11, "chips", r"raised IndexError.*test_plugins.py, line \d+"),
        (12, "dice", r"raised ValueError: no idea \(.*test_plugins.py, line \d+"),
        (13, "chips", "only items that they hold"),
    ],
)
def test_a_wrong_move_stops_the_run_and_says_why(sin, game, said):
    with pytest.raises(analyzer.RunError, match=rf"In game \d+, villain .*{said}"):
        analyzer.simulate([f"villain=rogue:sin={sin}", "honest"], game=game, plugins=rogue, seed=1)


def test_the_first_bad_game_is_named_whatever_the_threads():
    players, options = ["rogue:sin=2,odds=0.00002", "honest"], {"plugins": rogue, "seed": 3}
    messages = set()
    for threads in (1, 2):
        with pytest.raises(analyzer.RunError) as caught:
            analyzer.simulate(players, threads=threads, **options)
        messages.add(str(caught.value))
    [message] = messages
    first = int(message.split()[2].rstrip(","))
    assert first > 1000
    assert analyzer.simulate(players, games=first // 24 * 24, **options).games == first // 24 * 24


def test_a_changed_value_takes_effect_in_a_notebook():
    calls = False

    @strategy("moody", base="threshold")
    def moody(view, own, move):
        move.challenge = calls

    assert analyzer.simulate([moody, "honest"], games=24).players["challenges"][0] == 0
    calls = True
    assert analyzer.simulate([moody, "honest"], games=24).players["challenges"][0] > 0


@pytest.mark.parametrize("game", GAMES)
def test_events_and_memory_let_it_follow_every_hand_size(game):
    def moved(own, seat, items):
        own.memory[seat] += items

    @strategy("clerk")
    def clerk(view, own, move):
        dealt = 52 // view.players if view.has_chips else view.rules.dice
        for seat in range(view.players):
            if view.sizes[seat] != dealt + own.memory[seat]:
                raise ValueError("lost count")
        if view.hand.sum() != view.size or view.rules.finish_last == view.has_chips:
            raise ValueError("wrong view")
        move.challenge = view.random() < 0.25

    @clerk.observe
    def watch(view, own, event):
        if event.played:
            moved(own, event.seat, -event.count)
        elif event.picked_up:
            moved(own, event.seat, event.count)
        elif event.challenged and event.caught and view.has_chips:
            moved(own, event.other, event.shown.sum())

    rules = {"players": 5} | ({"finish": "last"} if game == "dice" else {})
    result = analyzer.simulate([clerk, clerk, "liar"], game=game, rules=rules, games=3000, seed=1)
    assert result.players["lies"][0] == 0
    assert result.players["caught"][0] > 0


@numba.njit(boundscheck=False)
def scribble(memory, place):
    memory[place] = 1


def ways(n):
    if n < 2:
        return 1
    return ways(n - 1) + ways(n - 2)


def total_of(view):
    return view.stacks.sum()


@strategy("by-name", base="threshold")
def by_name(view, own, move):
    if view.turn == 0 and getattr(view, "sizes").sum() != 52:  # noqa: B009
        raise ValueError("sizes were not filled in")


@strategy("by-helper", base="threshold")
def by_helper(view, own, move):
    if view.turn == 0 and total_of(view) != 400:
        raise ValueError("stacks were not filled in")


@pytest.mark.parametrize("reader", [by_name, by_helper])
def test_the_view_is_whole_however_a_plugin_reaches_its_members(reader):
    found = analyzer.simulate([reader], games=240, seed=1)
    assert metrics(found) == metrics(analyzer.simulate("threshold", games=240, seed=1))


@strategy("careless", base="threshold", parameters={"slip": (0, 0, 20)})
def careless(view, own, move):
    if len(view.sizes) != view.players or len(view.stacks) != view.players:
        raise ValueError("padded seats")
    if len(view.hand) != view.values or len(move.items) != view.values or ways(5) != 8:
        raise ValueError("padded values")
    if view.turn == 0 and view.sizes.min() != view.sizes[-1]:
        raise ValueError("a seat that is not there")
    move.items = move.items.copy()
    move.challenge = 1.0 * move.challenge
    own.memory[2] = np.log(own.memory[3])  # harmless, though NumPy would warn of it
    if own.slip == 1:
        move.stake = view.sizes[view.players]
    elif own.slip == 2:
        move.stake = view.hand[6]
    elif own.slip == 3:
        scribble(own.memory, 64)
    elif own.slip == 4:
        move.challenge = 0.3
    elif own.slip == 5:
        move.force = np.float32(0.5)
    elif own.slip == 6:
        move.items = np.zeros(13, np.int64)
    elif own.slip == 7:
        own.memory[0] = math.log(own.memory[1])  # only plain Python refuses this
        move.stake = view.hand[7]


@careless.observe
def careless_watch(view, own, event):
    if len(event.shown) != view.values:
        raise ValueError("padded values")


@pytest.mark.parametrize("game", GAMES)
def test_arrays_have_their_real_lengths(game):
    options = {"game": game, "rules": "players=3", "games": 240, "seed": 1}
    assert metrics(analyzer.simulate(careless, **options)) == metrics(
        analyzer.simulate("threshold", **options)
    )


def slip_of(number):
    with pytest.raises(analyzer.RunError) as caught:
        players = [f"careless:slip={number}", "liar"]
        analyzer.simulate(players, game="dice", plugins=careless, seed=1)
    return caught


@pytest.mark.parametrize(
    ("slip", "said", "code"),
    [
        (1, "index 4 is out .* size 4; view.sizes and view.stacks have view.players", "sizes[view"),
        (2, "index 6 is out of bounds .* size 6", "hand[6]"),
        (3, "index 64 is out of bounds .* size 64", "[place]"),
        (4, r"not a chance.* view.random\(\) < 0.3", "challenge = 0.3"),
        (5, "not a chance", "force = np.float32"),
        (6, "a count for each of the view.values values", "np.zeros(13"),
    ],
)
def test_a_slip_is_named_with_its_line(slip, said, code):
    found = re.search(rf"{said}.*test_plugins.py, line (\d+)", str(slip_of(slip).value))
    assert code in Path(__file__).read_text().splitlines()[int(found[1]) - 1]


def test_no_line_is_blamed_for_what_only_plain_python_refuses():
    assert slip_of(7).match(r"IndexError: index is out of bounds \(.*test_plugins.py\)")


def test_the_plain_copy_of_a_function_can_call_what_imports_on_use():
    # NumPy's `min` does so only once in a process, so it would not show this reliably.
    [copy] = Snapshot([lambda: time.strptime("7", "%d").tm_mday]).functions
    assert copy() == 7
