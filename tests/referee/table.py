"""What the games' referees have in common."""

from collections import Counter, deque

from tests.referee.threshold import Threshold, Unknown


class Referee:
    def __init__(self, replay):
        self.replay, self.rules = replay, replay["rules"]
        self.seats = range(self.rules["players"])
        self.events = deque(replay["events"])
        self.hands = [Counter(hand) for hand in self.events[0]["hands"]]
        self.turns = 0
        self.counts = [Counter() for _ in self.seats]
        self.winner = None
        assert sorted(replay["seats"]) == list(self.seats)
        spelled = [replay["players"][player]["strategy"] for player in replay["seats"]]
        self.habits = [
            Threshold(text, self.values) if text.startswith("threshold:") else Unknown()
            for text in spelled
        ]

    def coming(self, *kinds):
        return self.events[0]["kind"] in kinds

    def calls_now(self, seat):
        """Whether a seat that is asked about the open play challenges it."""
        return self.coming("challenge") and self.events[0]["seat"] == seat

    def wait_for_turn(self, seat):
        """Called before the play or the pass of a seat is read. In a replay it is there already."""

    def expect(self, kind, seat, **facts):
        """The next event must be this one, and must show the table as the referee has it."""
        event = self.events.popleft()
        wanted = {"kind": kind, "seat": seat, "turn": self.turns, **self.on_table(), **facts}
        assert {key: event.get(key) for key in wanted} == wanted
        assert list(map(sorted, event["hands"])) == [sorted(hand.elements()) for hand in self.hands]
        assert event["player"] == (None if seat is None else self.replay["seats"][seat])

    def on_table(self):
        return {}

    def lay(self, seat, value, limit):
        """Take the coming play from a hand. Returns its items, and whether it is a lie."""
        event = self.events[0]
        items = Counter(event["items"])
        assert 1 <= items.total() == event["count"] <= limit
        assert items <= self.hands[seat]
        assert value in self.values
        self.hands[seat] -= items
        lie = items[value] < items.total()
        self.counts[seat].update(plays=1, lies=lie)
        return items, lie

    def count_call(self, caller, claimant, caught, lie):
        self.counts[caller].update(challenges=1, caught=caught)
        self.counts[claimant].update(lies_caught=caught and lie)

    def clockwise(self, seat):
        """The other seats, from the next one on."""
        return [(seat + step) % len(self.seats) for step in self.seats[1:]]

    def check_counts(self):
        assert not self.events
        assert self.replay["turns"] == self.turns
        seats = self.replay["seats"]
        assert self.replay["winner"] == (None if self.winner is None else seats[self.winner])
        for seat, player in enumerate(seats):
            self.counts[seat]["won"] = seat == self.winner
            row = dict(self.replay["players"][player])
            assert row.pop("seat") == seat
            del row["name"], row["strategy"]
            assert set(self.counts[seat]) <= set(row)
            assert row == {metric: self.counts[seat][metric] for metric in row}
