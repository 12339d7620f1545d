"""Turns a referee into a game server, which asks for each move and keeps each seat's record.

A referee reads what is coming from the first of its `events`. Here that is worked out on demand.
"""

from collections import Counter

from tests.referee import REFEREES


class Moves:
    """In place of the events of a replay: `moves[0]` is the decision that has just been made."""

    def __init__(self, server):
        self._server = server

    def __getitem__(self, _):
        return self._server.decision


class Serving:
    """`ask(seat, asked, rows)` gives a row. No rule of the game may draw anything at random."""

    def __init__(self, rules, hands, ask):
        players = [{"strategy": "a bot"}] * len(hands)
        seats = list(range(len(hands)))
        super().__init__(
            {"rules": rules, "events": [{"hands": hands}], "seats": seats, "players": players}
        )
        self.events, self.ask_bot, self.decision, self.laid_last = Moves(self), ask, None, None
        self.rows = [self.row(seat, "deal", items=" ".join(hands[seat])) for seat in self.seats]

    def row(self, seat, move, **cells):
        return {"player": f"seat {seat}", "move": move, **cells}

    def seen_by(self, seat):
        def is_seen(row):
            return row["player"] == f"seat {seat}" or row["move"] in ("challenge", "force")

        return [row if is_seen(row) else row | {"items": None, "top": None} for row in self.rows]

    def decide(self, seat, asked):
        """Ask a seat, and put its answer in the form of an event."""
        row = self.ask_bot(seat, asked, self.seen_by(seat))
        kind, items = row["move"], row.get("items", "").split()
        self.decision = row | {"kind": kind, "seat": seat, "items": items}
        if kind == "play":
            self.decision |= {"amount": row.get("stake"), "card_stake": row.get("stake")}
            self.laid_last = row
        elif kind in ("challenge", "force"):
            shown = self.turned_up(kind)
            self.decision |= {"kind": "challenge", "call": kind, "shown": shown}
            is_true = set(shown) == {self.laid_last["value"]}
            row = row | {"items": " ".join(shown), "result": "wrong" if is_true else "caught"}
        if kind != "decline":
            self.rows.append(row)

    def turned_up(self, kind):
        last = self.laid_last
        if kind == "force":
            hand = self.hands[int(last["player"].split()[1])]
            return list(Counter([last["value"]]) & hand)
        return [last["top"]] if self.rules.get("reveal") == "top" else last["items"].split()

    def calls_now(self, seat):
        self.decide(seat, "challenge")
        return super().calls_now(seat)

    def wait_for_turn(self, seat):
        self.decide(seat, "turn")

    def expect(self, kind, seat, **facts):
        self.on_table()
        if kind == "pick_up":
            self.rows.append(self.row(seat, kind, items=" ".join(self.taken.elements())))


def serve(game, rules, hands, ask):
    """Play one game from these hands to its end, and return its referee."""
    kind = type("Server", (Serving, REFEREES[game.partition("-")[0]]), {})
    referee = kind(rules, hands, ask)
    referee.follow()
    return referee
