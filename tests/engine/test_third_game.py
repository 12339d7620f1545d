"""A game with cards and a pile but no chips needs nothing outside its own package.

Like Cheat, the game here allows no pass, and each play must claim the next rank up. So the value
last claimed is never the one to claim, and a leader does not pick it.
"""

from collections import Counter
from dataclasses import replace
from itertools import cycle, pairwise

import pytest
from analyzer.games.chips.dealing import deal_cards
from msgspec.structs import replace as amended
from rich.console import Console

import analyzer
from analyzer.cli import drawing
from analyzer.engine.capacity import Capacity
from analyzer.engine.family import Strategy, defaults_of
from analyzer.engine.hands import Pack
from analyzer.engine.play import play_logged
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES, read_rules
from analyzer.games.chips.suspicion import at_least
from analyzer.games.dice.legal import DiceMoves
from analyzer.games.dice.turn import DiceGame
from analyzer.lanes import I16
from analyzer.learning.learner import random_weights
from analyzer.report.pages.simulate import SimulatePage
from analyzer.report.terminal import result_text
from analyzer.rules.metrics import CHIPS_A_GAME, Metric
from analyzer.rules.spec import Traits
from analyzer.stats.estimates import Estimate
from analyzer.strategies.charts.family import Chart
from analyzer.strategies.families.policy.weights import SHIPPED, About, Weights
from tests.inner import page_of

RANKS = GAMES["chips"].values
ACE = 1 << len(RANKS) - 1
SURE = "counter:challenge_threshold=0.999998,endgame_threshold=1"
PLAYERS = [SURE, "adaptive", "random", "liar:bluff_size=3"]


class Ascending(DiceMoves):
    may_pass = picks_value = property(lambda self: self.constant(False))

    @property
    def next_value(self):
        last = self.facts.claimed_value
        return self.xp.where(last == ACE, 1, last << 1)


class PileOfCards(DiceGame):
    """The turn of the dice game, with a deck. The first play is twos."""

    legal_moves = Ascending

    @staticmethod
    def capacity(rules):
        return Capacity(Pack(values=13, planes=4), I16)

    def start(self):
        super().start()
        self.claimed_value = ACE

    def deal(self, deal):
        deal_cards(deal, I16(1), self.rules["dice"])

    def chance_to_hold(self, needed, unknown, placed):
        copies = 4 - placed.count(self.claimed_value)
        return at_least(needed, unknown, copies, 52 - placed.size(), I16(4))


@pytest.fixture
def cards(monkeypatch):
    """Adds the game, and gives the arguments that play it."""
    game = replace(
        GAMES["dice-strict"],
        name="cards",
        has=Traits(deck=True, pile=True, asks_everyone=True, forced_lies=True),
        state_type=lambda _: PileOfCards,
        item="card",
        items="cards",
        values=RANKS,
    )
    monkeypatch.setitem(GAMES, "cards", game)
    monkeypatch.setattr("analyzer.games.dice.turn.roll", lambda *_: 0)  # cards are never rerolled
    return {"game": "cards", "rules": {"dice": 13, "max_play": 4, "max_turns": 300}, "seed": 1}


@pytest.fixture
def policy(cards, tmp_path):
    """The file of an untrained policy for the game."""
    path = tmp_path / "policy.npz"
    path.write_bytes(Weights(About("cards", moves="wide"), random_weights("cards", 1)).as_file())
    return path


def check_moves(events):
    """Nobody passes, the ranks go up, and every play is of cards that its player held."""
    due, hands = cycle(RANKS), events[0]["hands"]
    for event in events:
        assert event["kind"] != "pass"
        if event["kind"] in ("lead", "play"):
            assert event["value"] == next(due) and 1 <= len(event["items"]) == event["count"] <= 4
            assert Counter(event["items"]) <= Counter(hands[event["seat"]])
        hands = event["hands"]
        assert max(Counter(card for hand in hands for card in hand).values()) <= 4


def test_every_family_plays_it_and_it_can_be_reported(cards):
    result = analyzer.simulate(PLAYERS, games=2400, detail=True, **cards)
    assert "net_chips" not in result.players and "chip" not in repr(result)
    assert list(result.plot()) == ["players", "bluffs", "endings", "seats"]
    for index in range(20):
        check_moves(analyzer.replay(PLAYERS, index=index, **cards).to_dict()["events"])


def test_a_policy_that_was_made_for_it_plays_it(cards, policy):
    for index in range(20):
        check_moves(analyzer.replay(policy, index=index, **cards).to_dict()["events"])


def test_a_chart_that_never_lies_still_plays_the_rank_that_is_due(cards):
    chart = Strategy("chart", Chart, defaults_of(Chart))  # every cell is 0
    rules = read_rules(GAMES["cards"], cards["rules"])
    plays = play_logged(Table(rules, (Mix.of(chart),) * 4, seed=1), 0)[1][:20]
    assert [(play.value, play.count > 0) for play in plays] == [(n % 13, True) for n in range(20)]


def test_a_replay_speaks_of_cards_and_a_pile(cards):
    replay = analyzer.replay(PLAYERS, **cards)
    shown = page_of(replay).template_values()["game"]
    assert (shown["items"], shown["pile"], shown["stakes"]) == ("cards", True, False)
    pick_ups = [step["told"] for step in shown["steps"] if step["kind"] == "pick_up"]
    assert pick_ups and all(text.endswith(("card", "cards")) for text in pick_ups)


def test_a_counter_knows_that_its_items_come_from_a_deck(cards):
    # It challenges only the impossible, and so is never wrong.
    counter = analyzer.simulate(PLAYERS, games=2400, **cards).players.iloc[0]
    assert counter.caught == counter.challenges > 0.2


def test_a_counter_remembers_the_cards_that_it_laid_in_the_pile(cards):
    # The others challenge only a play that empties a hand, so the pile grows large.
    players, impossible = [SURE, "threshold:challenge_threshold=1,bluff_rate=0.8"], 0
    for index in range(20):
        events = analyzer.replay(players, index=index, seating="fixed", **cards).to_dict()["events"]
        laid = []
        for event, answer in pairwise(events):
            if event["kind"] == "pick_up":
                laid = []
            elif event["kind"] in ("lead", "play") and event["seat"] == 0:
                laid += event["items"]
            elif event["kind"] in ("lead", "play") and event["hands"][event["seat"]]:
                # Its hand leaves room for the claim, but not with the cards that it has laid.
                room = 4 - event["hands"][0].count(event["value"]) - event["count"]
                if 0 <= room < laid.count(event["value"]):
                    assert (answer["kind"], answer["seat"]) == ("challenge", 0)
                    impossible += 1
    assert impossible > 5


@pytest.mark.parametrize("name", ["expert", "novice", SHIPPED / "cards.npz", SHIPPED / "dice.npz"])
def test_a_policy_for_another_game_is_refused(cards, name):
    with pytest.raises(analyzer.InputError, match="cannot play cards"):
        analyzer.simulate([name, "liar"], games=24, **cards)


def test_its_policy_is_refused_in_the_chip_game(policy):
    with pytest.raises(analyzer.InputError, match="trained for cards, and cannot play chips"):
        analyzer.simulate([policy, "liar"], games=24)


@analyzer.strategy("own", parameters={"mistake": (0, 0, 2)})
def own(view, own, move):
    # With no passes, the turn says which rank is due, and which was last claimed.
    if view.value != (view.turn - view.asked_to_challenge) % view.values:
        raise ValueError("the view has the wrong value")
    if not view.asked_to_challenge and view.turn > 0:
        if own.mistake == 1:
            move.items[:] = 0
        elif own.mistake == 2:
            move.value = view.value - 1


def test_a_plugin_is_held_to_its_rules(cards):
    check_moves(analyzer.replay("own", plugins=[own], **cards).to_dict()["events"])
    for mistake, rule in ((1, "the rules allowed no pass"), (2, "the rules called for value 1")):
        with pytest.raises(analyzer.RunError, match=rule):
            analyzer.replay(f"own:mistake={mistake}", plugins=[own], **cards)


def test_a_person_is_held_to_its_rules(cards):
    game, spec = analyzer.new_game(["me"], **cards), GAMES["cards"]
    assert game.view.leads and game.view.value == "2"
    with pytest.raises(analyzer.InputError, match="You must claim twos"):
        game.step(f"{game.view.hand[0]} as K")
    game.step(game.view.hand[0])
    while game.view.may_challenge:
        assert game.view.value == "2"
        game.step("pass")

    assert not game.view.leads and game.view.value == "3"
    assert {(move.kind, move.value) for move in game.legal_moves()} == {("play", "3")}
    for move, message in (("pass", "You cannot pass"), (f"{game.view.hand[0]} as 2", "threes")):
        with pytest.raises(analyzer.InputError, match=message):
            game.step(move)
    prompt, console = game._stepper.prompt, Console(record=True)
    console.print(drawing.table(prompt, game.names, spec), drawing.question(prompt, spec))
    screen = console.export_text()
    assert all(text in screen for text in ("Pile 1", "one two", "Lay some cards as threes."))
    assert "round" not in screen and "pass" not in screen


def test_advice_offers_only_its_legal_moves(cards):
    options = {"as_": "threshold", "field": "threshold", "games": 4_000, **cards}
    hand = "2 3 3 4 5 5 6 7 8 8 9 J K"
    moves = analyzer.advise(hand, round="3", **options).moves
    assert set(moves.kind) == {"truth", "lie"} and all("three" in move for move in moves.move)
    assert set(analyzer.advise(hand, "1 3", **options).moves.kind) == {"challenge", "pass"}
    with pytest.raises(analyzer.InputError, match="the rules set the value"):
        analyzer.advise(hand, **options)
    with pytest.raises(analyzer.InputError, match="That makes 53 cards"):
        analyzer.advise(hand, "1 3", left=20, pile=20, **options)


def test_a_new_payment_needs_no_change_in_a_report(monkeypatch):
    played = page_of(analyzer.simulate(games=240, seed=1)).result
    tips, chips = Metric("paid_tips", "Tips", CHIPS_A_GAME), GAMES["chips"]
    monkeypatch.setitem(GAMES, "chips", replace(chips, payments=(*chips.payments, tips)))
    paid = {tips.name: Estimate(12.3)}
    players = [amended(row, estimates=row.estimates | paid) for row in played.players]
    page = SimulatePage(amended(played, players=players))
    plots = {plot.name: plot for plot in page.plots()}
    assert "Tips" in result_text(page) and "tips 49.2" in plots["chip-flow"].alt
    assert "Tips" in [text.get_text() for text in plots["ledger"].figure.legends[0].get_texts()]
