"""Hands, claims and moves are read back as they were meant, in every style, or else refused."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analyzer.errors import InputError
from analyzer.games import GAMES, read_rules
from analyzer.studies.stepping.moves import Move, read_move
from analyzer.text.items import read_claim, read_items, read_value

CARDS, DICE = GAMES["chips"], GAMES["dice"]
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES = {str(n): name for n, name in enumerate(NUMBERS)}
NAMES |= {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
SUITS = ("spades", "hearts", "diamonds", "clubs")
games = st.sampled_from([CARDS, DICE])
cases = st.sampled_from([str, str.lower, str.upper, str.capitalize])
commas = st.sampled_from([", ", ",", " and ", ", and ", "; ", " + "])


def hand_of(game, text):
    return sorted(game.values[item] for item in read_items(game, text))


def move_of(game, text):
    """Read a move for a leader who holds plenty of everything."""
    view = SimpleNamespace(
        hand=game.values * 20, limit=40, may_play=True, leads=True, value=None, may_force=True
    )
    view.may_challenge, view.least_stake, view.most_stake = True, 5, 25
    view.values, view.claimed_value, view.may_pass = game.values, None, True
    return read_move(text, read_rules(game), view)


def values_of(game):
    return st.lists(st.sampled_from(game.values), min_size=1, max_size=6)


def groups(game, count, value):
    """The ways to write `count` of one value which mean nothing else, wherever they stand."""
    name, number = NAMES[value], NUMBERS[count]
    ways = [f"{count}x{value}", f"{count} × {value}", f"{number} x {name}"]
    if count == 1:
        ways += [f"{'an' if name[0] in 'ae' else 'a'} {name}"]
        return st.sampled_from(ways + ([f"one {name}", f"one {value}"] if game is CARDS else []))
    names = name + ("es" if name == "six" else "s")
    ways += [f"{how_many} {what}" for how_many in (count, number) for what in (names, f"{value}'s")]
    ways += [f"{number} {value}s", f"{count}{names}"]
    ways += [f"{count} {value}s"] if game is DICE else []
    return st.sampled_from(ways + ([f"a pair of {names}"] if count == 2 else []))


def singles(game, value):
    ways = [value, NAMES[value]]
    if game is CARDS:
        ways += [value + suit for suit in "shdc♠♥♦♣"]
        ways += [f"the {NAMES[value]} of {suit}" for suit in SUITS]
    return st.sampled_from(ways)


@st.composite
def clear_hands(draw, game, values):
    """The values in one of the styles that must always be read."""
    style = draw(st.sampled_from(["symbols", "suits", "singles", "counts"]))
    if style == "singles":
        return draw(cases)(draw(commas).join(draw(singles(game, value)) for value in values))
    if style == "counts":
        parts = [draw(groups(game, count, value)) for value, count in Counter(values).items()]
        return draw(cases)(draw(commas | st.just(" ")).join(parts))
    if style == "suits" and game is CARDS:
        values = [value + draw(st.sampled_from("shdc♠♥♦♣")) for value in values]
    text = draw(st.sampled_from(["", " ", ", ", "-"])).join(values)
    return text.replace("10", draw(st.sampled_from(["10", "T"])))


@given(games, st.data())
def test_a_hand_is_read_back_in_every_style(game, data):
    values = data.draw(values_of(game))
    assert hand_of(game, data.draw(clear_hands(game, values))) == sorted(values)


@given(games, st.data())
def test_styles_may_be_mixed_between_commas(game, data):
    counts = Counter(data.draw(values_of(game)))
    parts = [
        data.draw(groups(game, count, value) | singles(game, value))
        if count == 1
        else data.draw(groups(game, count, value))
        for value, count in counts.items()
    ]
    assert hand_of(game, data.draw(commas).join(parts)) == sorted(counts.elements())


@given(games, cases, st.data())
def test_a_list_without_commas_is_read_back_or_refused(game, case, data):
    values = data.draw(values_of(game))
    style = data.draw(st.sampled_from([lambda value: value, NAMES.get]))
    suits = st.sampled_from(["", "s", "h"] if game is CARDS and style != NAMES.get else [""])
    text = case(" ".join(style(value) + data.draw(suits) for value in values))
    with suppress(InputError):
        assert hand_of(game, text) == sorted(values)


@given(games, st.integers(1, 10), cases, st.data())
def test_a_claim_is_read_back_in_every_style(game, count, case, data):
    value = data.draw(st.sampled_from(game.values))
    loose = [f"{count} {value}", f"{count} {value}s", f"{NUMBERS[count]} {NAMES[value]}"]
    loose += [" ".join([value] * count)] if count != 2 or not value.isdigit() else []
    text = case(data.draw(groups(game, count, value) | st.sampled_from(loose)))
    assert read_claim(game, text) == (count, game.values.index(value))


@given(games, st.data())
def test_a_move_is_read_back_in_every_style(game, data):
    items = tuple(sorted(data.draw(values_of(game)), key=game.values.index))
    value = data.draw(st.sampled_from(game.values))
    stake = data.draw(st.integers(5, 25)) if game is CARDS else None
    top = data.draw(st.sampled_from(items)) if game is DICE else None
    move = Move("play", items, value, stake, top)
    assert move_of(game, str(move)) == move

    laid = data.draw(clear_hands(game, items))
    claim = data.draw(st.sampled_from([value, NAMES[value]]) | groups(game, len(items), value))
    parts = data.draw(st.permutations([f"as {claim}", f"for {stake}" if stake else f"top {top}"]))
    text = " ".join([data.draw(st.sampled_from(["", "lay", "Lead"])), laid, *parts])
    try:
        assert move_of(game, text) == move
    except InputError:
        assert "as" in f"{laid} {claim}".lower().split()


WORDS = "a A an as As K Ks 7 7s 2 10 1 one two six sixes kings of spades pair x × , and for top ' ²"


@given(games, st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=6))
def test_no_text_gives_another_kind_of_error(game, words):
    for text in (" ".join(words), "".join(words)):
        for read in (read_items, read_claim, read_value, move_of):
            with suppress(InputError):
                assert read(game, text) is not None


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        (CARDS, "three kings, two sevens", "K K K 7 7"),
        (CARDS, "a king, a seven", "K 7"),
        (CARDS, "two kings and a 7", "K K 7"),
        (CARDS, "2 K", "2 K"),
        (CARDS, "A 7", "A 7"),
        (CARDS, "a k q", "A K Q"),
        (CARDS, "3, 7s", "3 7"),
        (CARDS, ["3", "7s"], "3 7"),
        (CARDS, "[2] [K] [K]", "2 K K"),
        (CARDS, "\uff2b\u00a0\uff17, two Q’s.", "K 7 Q Q"),
        (DICE, "two sixes", "6 6"),
        (DICE, "3 6s", "6 6 6"),
        (DICE, "two sixes and one five", "6 6 5"),
        (DICE, "six six two", "6 6 2"),
    ],
)
def test_hands(game, typed, meant):
    assert hand_of(game, typed) == sorted(meant.split())


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        *((CARDS, text) for text in ("3 7s", "2Ks", "two three", "two K", "2 king", "a 7")),
        *((CARDS, text) for text in ("2 K, 3 7", "2K 3Q", "two kings, 3 7", "a king queen")),
        (DICE, "one six"),
        (DICE, "two sixes, three four"),
    ],
)
def test_both_ways_to_write_a_doubtful_hand_are_offered_and_read(game, typed):
    with pytest.raises(InputError, match="two ways") as caught:
        read_items(game, typed)
    counted, apart = str(caught.value).split("'")[-4::2]
    assert len(set(hand_of(game, counted))) == 1 and len(hand_of(game, apart)) == 2


@pytest.mark.parametrize(
    "typed", ["kings", "a kings", "7 x2", "2xKQ", "1 2 3", "two pair of kings", "K at 5", "K²"]
)
def test_other_unclear_hands_are_refused(typed):
    with pytest.raises(InputError):
        read_items(CARDS, typed)


def test_a_claim_needs_a_count_unless_it_is_one_card():
    assert read_claim(CARDS, "7s") == read_claim(CARDS, "7h") == (1, CARDS.values.index("7"))
    for game, typed in ((CARDS, "sevens"), (DICE, "6s")):
        with pytest.raises(InputError, match="how many"):
            read_claim(game, typed)
    for typed in ("A K", "a, k", "3, 3"):
        with pytest.raises(InputError, match="not clear"):
            read_claim(CARDS, typed)


def test_a_counted_suit_is_held_to_the_deck():
    assert len(read_items(CARDS, "two Ks", copies=1)) == 2
    with pytest.raises(InputError, match="Kh is there 2 times"):
        read_items(CARDS, "2xKh", copies=1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("two kings as K", "K K as K for 5"),
        ("Ad As Ah", "A A A as A for 5"),
        ("ad as ah for max", "A A A as A for 25"),
        ("two As", "A A as A for 5"),
        ("7 AS K", "7 as K for 5"),
        ("7h as K", "7 as K for 5"),
        ("K As as K", "K A as K for 5"),
        ("as as k", "A as K for 5"),
        ("7 as as", "7 as A for 5"),
        ("K As for 6 as K", "K A as K for 6"),
        ("lay K 7 as two kings, for 25", "7 K as K for 25"),
        ("let it go", "pass"),
        ("call Force", "force"),
    ],
)
def test_moves(typed, meant):
    assert str(move_of(CARDS, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7 As K", "ace of spades"),
        ("7h as Ks", "ace of spades"),
        ("7h as kh", "ace of spades"),
        ("Ad as Ah", "ace of spades"),
        ("as K", "Write a move"),
        ("K as Q for 5 as J", "Write a move"),
        ("K as Q as J", "is not clear"),
        ("K 7 as three kings", "cannot claim three kings"),
        ("K K 25", "could be a stake"),
    ],
)
def test_unclear_moves_are_refused(typed, message):
    with pytest.raises(InputError, match=message):
        move_of(CARDS, typed)


def test_the_moves_that_a_release_saved_are_read_as_before():
    saved = Path(__file__).parents[1] / "samples/checkpoint-2/results/play.json"
    moves = json.loads(saved.read_text())["request"]["moves"]
    assert [str(move_of(CARDS, move)) for move in moves] == moves
