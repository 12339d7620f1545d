"""`advise` in Cheat, where it matters which ranks a hand holds."""

from collections import Counter

import numpy as np
import pytest

import analyzer
from analyzer.engine.kernels import capacity_for
from analyzer.engine.log import read_events
from analyzer.engine.moves import EventKind
from analyzer.engine.picked import PickedGames
from analyzer.games.cards import RANK_NAMES
from analyzer.strategies.probe.words import Choice
from analyzer.studies.advice.candidates import candidates_for
from analyzer.studies.advice.levels import encoded, levels_of
from analyzer.text.items import read_claim, read_items
from tests.inner import read_request

PLAIN = {"game": "cheat", "as_": "threshold", "field": "threshold", "seed": 1}
HAND = "2 3 3 4 5 5 6 8 8 9 J K"


def words(result):
    return " ".join(repr(result).split())


def moved(ranks, by):
    return Counter((rank + by) % 13 for rank in ranks)


def plays_made(request, level, choice, games=6_000, most=4):
    """Yield the first play that `choice` changes in some matching games, and the event before."""
    rules, conditions = request.table.rules, np.array(encoded(request.position, [level]))
    search = PickedGames(request.table, games, len(Choice), 2)
    search.look_for(conditions)
    search.indices[:] = np.arange(games)
    search.play(games)
    found = np.flatnonzero(search.seen[:, 0])[:most]
    assert len(found) == most
    for index in found:
        logs = []
        # A play of the very same cards would change nothing, so two other moves mark the place.
        for move in ([0, 0, 0, 1, 0, 0, 0], [0, 0, 0, 2, 0, 0, 0], choice):
            game = PickedGames(request.table, 1, len(Choice), 2, log=5_000)
            game.look_for(conditions)
            game.indices[0], game.given[0] = index, [0, 1, *move]
            game.play(1)
            logs.append(read_events(game.arrays.log, capacity_for(rules).pack, rules.players))
        at = next(n for n, pair in enumerate(zip(*logs[:2], strict=False)) if pair[0] != pair[1])
        assert logs[2][at].kind is EventKind.PLAY
        yield logs[2][at], logs[2][:at]


def ranks_of(counts):
    return [rank for rank, count in enumerate(counts) for _ in range(count)]


@pytest.mark.parametrize(
    "rules",
    [
        {"max_turns": 300},
        {"max_turns": 300, "players": 7, "after_challenge": "winner"},
        pytest.param({"max_turns": 300, "players": 5, "finish": "last"}, marks=pytest.mark.slow),
        pytest.param({"max_turns": 300, "players": 8, "decks": 2}, marks=pytest.mark.slow),
    ],
)
def test_the_cards_that_a_move_names_are_those_that_were_laid(rules):
    options = {**PLAIN, "hand": "7 9 Q", "round": "7", "rules": rules, "as_": "honest"}
    request = read_request("advise", options)
    position, game = request.position, request.setup.game
    lies = [one for one in candidates_for(position) if one.kind == "lie"]
    assert len(lies) == 4
    for lie in lies:
        named = read_items(game, lie.words.removeprefix("lay ").partition(" as ")[0])
        for play, _ in plays_made(request, levels_of(position)[0], lie.choice, 30_000, most=2):
            back, laid = position.value - play.value, ranks_of(play.items)
            assert moved(laid + ranks_of(play.hands[play.seat]), back) == Counter(position.hand)
            assert moved(laid, back) == Counter(named)


def test_each_of_three_adjacent_ranks_is_claimed_as_it_is_named():
    options = {**PLAIN, "hand": "2 2 5 6 8 8 9 J Q K", "round": "A", "rules": "ranks=adjacent"}
    request = read_request("advise", options)
    position, claimed = request.position, set()
    for move in candidates_for(position):
        count, rank = read_claim(
            request.setup.game, move.words.rpartition(" as ")[2].removeprefix("lay ")
        )
        claimed.add((RANK_NAMES[rank], move.kind))
        for play, before in plays_made(request, levels_of(position)[-1], move.choice, 300, most=2):
            assert before[-1].kind is EventKind.PLAY and play.count == count
            assert (play.value - before[-1].value) % 13 == (rank - position.value) % 13
            assert play.items[play.value] == move.true
    assert claimed == {("K", "truth"), ("2", "truth"), ("K", "lie"), ("A", "lie"), ("2", "lie")}


def test_a_forced_lie_keeps_the_card_that_is_due_next(bluff):
    options = "--game cheat --as threshold --field threshold --games 6000 --seed 1 --due 7"
    done = bluff("advise", "--hand", "3 J", *options.split())
    said = " ".join(done.out.split())
    assert "you must lie" in said and "lay 3 as one seven" in said and "sevens due" in said
    assert "interchangeable" not in said and "round of" not in said
    # With three players, threes come up before jacks do.
    three = analyzer.advise("3 J", round=7, rules="players=3", games=3_000, **PLAIN)
    assert set(three.moves.move) == {"lay J as one seven", "lay J 3 as two sevens"}


def test_a_call_is_judged_with_a_pile_near_the_one_that_was_given():
    loose = PLAIN | {"field": "trusting:bluff_size=2", "as_": "trusting", "games": 2_000}
    result = analyzer.advise(HAND, "two kings", pile=14, **loose)
    assert sorted(result.moves.move) == ["challenge", "let it go"] and result.matched > 100
    assert "a pile of 7 to 21" in result.conditions and 0 < result.lie_rate < 1
    assert analyzer.advise(f"{HAND} K K", "two kings", **loose).lie_rate == 1


def test_once_someone_is_out_fewer_take_turns_and_no_move_can_win():
    table = PLAIN | {"as_": "trusting", "field": ["trusting", "honest"], "rules": "finish=last"}
    result = analyzer.advise("2 3 4 4 5 6 8 9 J K", round=7, left=0, games=4_000, **table)
    assert "lay 4 as one seven" in set(result.moves.move) and not result.moves.win_rate.any()
    assert "3 players still in" in result.conditions and "no move can win" in words(result)


def test_only_rounds_allow_a_pass_and_make_ranks_interchangeable():
    result = analyzer.advise(HAND, round=8, games=2_000, **PLAIN | {"game": "cheat-rounds"})
    assert {"pass", "lay two eights", "lay 8 8 K as three eights"} <= set(result.moves.move)
    assert "a round of eights" in words(result) and "interchangeable" in words(result)
    result = analyzer.advise(HAND, round=8, rules="ranks=round", games=2_000, **PLAIN)
    assert set(result.moves.kind) == {"truth", "lie"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--hand K2", "as in --due 7"),
        ("--hand K2 --due 7 --left 0", "the game is over"),
        ("--hand K2 --due 7 --pile 0 --rule ranks=adjacent", "from 1 to 52"),
        ("--hand K2 --claim 2K --pile 1", "from 2 to 52"),
        ("--hand K2 --claim 2K --pile 30 --left 21", "53 cards"),
        ("--hand K2 --claim 2K --stake 5", "no meaning in cheat"),
    ],
)
def test_an_impossible_position_names_the_cause(bluff, arguments, message):
    done = bluff("advise", "--game", "cheat", *arguments.split())
    assert done.status == 2 and message in " ".join(done.err.split())
