"""Every call of `counter`, against its suspicion worked out again in plain Python."""

from collections import Counter, defaultdict
from math import comb

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.referee import drawn
from tests.strategies.tables import replay

ROUNDING = 1e-5


def after_unseen(items, count):
    return +Counter({value: number - count for value, number in items.items()})


class Memory:
    """What seat 0 knows, from the events that it sees."""

    def __init__(self, game):
        self.rules, self.dealt = game["rules"], Counter(game["events"][0]["hands"][0])
        self.holds, self.took_back, self.proved = (defaultdict(Counter) for _ in range(3))
        self.pile, self.gone, self.has_pile = Counter(), Counter(), "safe" not in game["events"][0]

    def see(self, event):
        kind, seat = event["kind"], event["seat"]
        if kind in ("lead", "play"):
            self.play, self.held = event, self.holds[seat]
            self.holds[seat] = after_unseen(self.held, event["count"])
            self.pile += Counter(event["items"] if seat == 0 else ())
        elif kind == "challenge" and event["claimant"] != 0:
            see = self.see_in_pile if self.has_pile else self.see_cards
            see(event, event["claimant"], Counter(event["shown"]))
        elif kind in ("pick_up", "discard"):
            if kind == "pick_up" and seat != 0 and not self.rules.get("reroll"):
                self.holds[seat] = self.holds[seat] + self.pile
            self.gone += self.pile if kind == "discard" else Counter()
            self.pile = Counter()
        for other, hand in enumerate(event["hands"]):
            assert kind == "challenge" or self.holds[other] <= Counter(hand)

    def see_cards(self, event, seat, shown):
        if event["caught"]:
            self.holds[seat] = self.held | shown
            self.took_back[seat] |= shown
        else:
            self.holds[seat] = self.held - shown
            self.took_back[seat] -= shown
            self.proved[seat] += shown

    def see_in_pile(self, event, seat, shown):
        if event["call"] == "force":
            self.holds[seat] = self.holds[seat] | shown
        else:
            self.pile += shown
            self.holds[seat] = after_unseen(self.held - shown, event["count"] - shown.total())

    def suspicion(self):
        seat, value, count = self.play["seat"], self.play["value"], self.play["count"]
        unknown = len(self.play["hands"][seat]) + count - self.held.total()
        short = range(min(count - self.held[value], unknown + 1))
        if "decks" not in self.rules:
            return sum(comb(unknown, k) * 5 ** (unknown - k) for k in short) / 6**unknown
        elsewhere = [cards for other, cards in self.took_back.items() if other != seat]
        placed = sum([*elsewhere, *self.proved.values(), self.held], self.dealt)
        if self.has_pile:
            elsewhere = [cards for other, cards in self.holds.items() if other != seat]
            placed = sum(
                [*elsewhere, self.pile, self.gone, self.held], Counter(self.play["hands"][0])
            )
        copies = 4 * self.rules["decks"] - placed[value]
        cards = 52 * self.rules["decks"] - placed.total()
        ways = sum(comb(copies, k) * comb(cards - copies, unknown - k) for k in short)
        return ways / comb(cards, unknown)


@drawn.every_game
@settings(max_examples=80)
@given(data=st.data(), bar=st.floats(0.05, 0.98), seed=drawn.seeds)
def test_it_calls_just_when_its_suspicion_is_above_the_threshold(game, possible, data, bar, seed):
    rules = data.draw(st.just({"force": True} if game == "dice" else {}) | possible)
    own = f"counter:challenge_threshold={bar},endgame_threshold={bar},challenge_rate=0,caution=0"
    others = "threshold:bluff_size=2,disguise=true,challenge_threshold=0.7,force_rate=0.3"
    played = replay(game, [own, others], 0, rules=rules, seed=seed, seating="fixed")
    memory, events = Memory(played), played["events"]
    for place, event in enumerate(events[:-1]):
        memory.see(event)
        answer = next(e for e in events[place + 1 :] if e["kind"] != "stand")
        calls = answer["kind"] == "challenge" and answer["seat"] == 0
        # Seat 0 is the first to be asked about a play from the last seat.
        from_last_seat = event["seat"] == len(event["hands"]) - 1
        is_in = event["chips"][0] if game == "chips" else event["hands"][0]
        if event["kind"] in ("lead", "play") and (calls or (from_last_seat and is_in)):
            excess = memory.suspicion() - bar
            assert calls == (excess > 0) or abs(excess) < ROUNDING
