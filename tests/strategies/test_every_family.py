"""What every built-in family must do, in every game. A new family is tested with no edit here."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.engine.moves import EventKind
from analyzer.engine.play import merged, play_logged, play_outcomes, play_totals
from analyzer.runner.jobs import AllMetrics
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from tests.referee import drawn, follow
from tests.strategies.tables import CATALOG, FAMILIES, replay, table

three_games = pytest.mark.parametrize("game", ["chips", "dice-strict", "cheat"])
every_family = pytest.mark.parametrize("family", FAMILIES)
ANYONE = st.one_of(drawn.strategies_of(CATALOG.families[name]) for name in FAMILIES)
LONG_DICE = {"players": 8, "dice": 15, "finish": "last", "all_pass": "pickup", "max_turns": 400}
LONG_CHEAT = {"decks": 2, "max_play": 8, "finish": "last", "max_turns": 300}
RICH = {"buy_in": 10**6, "min_stake": 1000, "max_stake": 0}


@every_family
@drawn.every_game
@settings(max_examples=25)
@given(data=st.data())
def test_it_moves_legally(family, game, possible, data):
    rules, own = data.draw(possible), drawn.strategies_of(CATALOG.families[family])
    others = data.draw(st.lists(own | ANYONE, min_size=1, max_size=min(3, rules["players"] - 1)))
    players, seed = [data.draw(own), *others], data.draw(drawn.seeds)
    follow(replay(game, players, data.draw(drawn.indices), rules=rules, seed=seed))


@pytest.mark.slow
@every_family
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("chips", RICH | {"players": 2, "decks": 2, "max_play": 8, "short_stack": "all_in"}),
        ("chips", RICH | {"players": 8, "decks": 2, "pass_price": 0}),
        ("chips", {"buy_in": 1, "min_stake": 1, "max_stake": 1, "max_play": 1}),
        ("dice", LONG_DICE | {"force": True, "reveal": "random", "reroll": True}),
        ("dice-strict", LONG_DICE),
        ("cheat", LONG_CHEAT | {"players": 2}),
        ("cheat-rounds", LONG_CHEAT | {"players": 8, "challengers": "next"}),
    ],
)
def test_it_moves_legally_at_the_limits(family, game, rules):
    for index, other in enumerate([family, "liar:bluff_size=120,challenge_rate=0.2"]):
        follow(replay(game, [family, other], index, rules=rules))


@every_family
@three_games
def test_threads_and_chunks_change_nothing(family, game):
    seated = table(game, [family, "random", family, "threshold"])
    games = seated.whole(900 if game == "cheat" else 9000)  # its games are long
    whole = play_totals(seated, 0, games)
    results = [merged(play_totals(seated, 0, 24), play_totals(seated, 24, games - 24))]
    for pool in (Threads(1), Threads(3)):
        results += Runner(pool).run([AllMetrics(seated, games)])
        pool.close()
    for totals in results:
        np.testing.assert_equal(totals, whole)


@every_family
@three_games
def test_a_game_remembers_no_other(family, game):
    # A lane is used again only once all have had a game.
    seated = table(game, [family, "threshold", family, "random"])
    run = play_outcomes(seated, 0, 240).arrays.outcomes.reshape(240, -1)
    for index in range(0, 240, 3):
        assert play_outcomes(seated, index, 1).arrays.outcomes.tolist() == run[index].tolist()


def seen_from(seat, entry):
    """An event of the log, without what a seat may not know."""
    own_play = entry.kind is EventKind.PLAY and entry.seat == seat
    shown = own_play or entry.kind is EventKind.CHALLENGE
    return replace(
        entry,
        items=entry.items if shown else None,
        top=entry.top if own_play else None,
        hands=[hand if n == seat else sum(hand) for n, hand in enumerate(entry.hands)],
    )


def compare_twins(game, player):
    """Plays pairs of games in which only the opponents' hands and unshown plays differ.

    Each pair is followed until a call or a pile shows the player a difference. Returns how many of
    its decisions were the same although something hidden differed, and how many were not.
    """
    same = changed = 0
    rules = {"force": True, "dice": 9} if game == "dice-strict" else {}
    plain = table(game, [player, "conjurer"], rules=rules)
    for from_turn in (0, 3, 7, 15, 30):
        twin = table(game, [player, f"conjurer:from_turn={from_turn}"], rules=rules)
        for index in range(from_turn, from_turn + 24):
            outcomes, events = play_logged(plain, index)
            seat, differs = outcomes.seating[0].tolist().index(0), False
            for a, b in zip(events, play_logged(twin, index)[1], strict=False):
                if seen_from(seat, a) != seen_from(seat, b):
                    alike = (a.kind, a.seat, a.force) == (b.kind, b.seat, b.force)
                    changed += not (alike and a.kind in (EventKind.CHALLENGE, EventKind.PICK_UP))
                    break
                # It answers every play of another's, and every turn of its own.
                same += differs and (a.kind is EventKind.PLAY or a.seat == seat)
                differs |= a != b
    return same, changed


@every_family
@pytest.mark.parametrize("game", ["chips", "dice-strict", "cheat", "cheat-rounds"])
def test_hidden_information_changes_no_decision(family, game):
    same, changed = compare_twins(game, family)
    assert changed == 0
    assert same >= 100


@pytest.mark.parametrize("game", ["chips", "dice-strict", "cheat-rounds"])
@pytest.mark.parametrize("habit", ["at_play", "at_hand"])
def test_a_family_that_peeks_is_found_out(game, habit):
    assert compare_twins(game, f"peeker:{habit}=true")[1] > 0
