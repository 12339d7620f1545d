"""What happened in one game of a `simulate` run?"""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.engine.faults import Word
from analyzer.engine.log import Entry
from analyzer.engine.moves import EventKind
from analyzer.engine.play import Outcomes, fault_in, play_logged
from analyzer.rules import metrics
from analyzer.rules.options import Option
from analyzer.runner.jobs import AllMetrics
from analyzer.runner.runner import Runner
from analyzer.strategies.catalog import as_texts
from analyzer.studies import lineup
from analyzer.studies.rows import named
from analyzer.studies.setup import Json, Setup, Study

# Studies keep some games apart by starting them at a high index, and those can be replayed too.
INDEX = Option("index", 0, 0, 2**62)


class Replay(Study):
    command = "replay"
    shared = ("game", "rules", "seed", "seating")
    planned_games = 1

    def __init__(self, setup: Setup, strategies: object = None, index: object = 0) -> None:
        self._raw, self._index = strategies, INDEX.read_whole(index)
        self.setup, self._players, self._table = lineup.seat(
            replace(setup, detail=False), strategies
        )
        self._has_chips = setup.game.has.stakes

    def arguments(self) -> Json:
        return {"strategies": as_texts(self._raw), "index": self._index}

    def run(self, runner: Runner) -> Json:
        runner.prepare([AllMetrics(self._table, 1)])
        outcomes, entries = play_logged(self._table, self._index)
        seating = outcomes.seating[0].tolist()
        players = [
            named(strategy) | {"seat": seating.index(number)} | self._metrics(outcomes, number)
            for number, strategy in enumerate(self._players)
        ]
        winner = next((n for n, player in enumerate(players) if player["won"]), None)
        turns = int(outcomes.of_table(metrics.TURNS)[0])
        events = [self._deal(entries[0]), *map(self._event, entries)]
        events.append(self._end(entries[-1], outcomes, None if winner is None else players[winner]))
        fault = fault_in(outcomes)
        if fault:
            # What the engine did after a strategy went wrong is no part of the game.
            events = events[: 1 + outcomes.arrays.fault[Word.EVENTS]]
            winner, turns = None, events[-1]["turn"]
            players = [{key: row[key] for key in ("name", "strategy", "seat")} for row in players]
        for event in events:
            event["player"] = None if event["seat"] is None else seating[event["seat"]]
        return {
            "games": 1,
            "index": self._index,
            "seats": seating,
            "players": players,
            "winner": winner,
            "turns": turns,
            "events": events,
            **({"fault": str(fault)} if fault else {}),
        }

    def _metrics(self, outcomes: Outcomes, player: int) -> Json:
        # In one game a rate is a yes or a no.
        facts = {metrics.WIN_RATE: "won", metrics.LOSS_RATE: "lost", metrics.BUST_RATE: "bust"}
        values = {f: int(outcomes.of_player(player, f)[0]) for f in self.setup.game.player_metrics}
        return {facts.get(f, f.name): bool(n) if f.is_rate else n for f, n in values.items()}

    def _deal(self, lead: Entry) -> Json:
        """The table before the first lead."""
        hands, chips = list(lead.hands), list(lead.chips)
        hands[lead.seat] = [a + b for a, b in zip(hands[lead.seat], lead.items, strict=True)]
        chips[lead.seat] += lead.amount
        table = self._table_after(replace(lead, hands=hands, chips=chips))
        return {"turn": 0, "kind": "deal", "seat": None, **table}

    def _end(self, last: Entry, outcomes: Outcomes, winner: Json | None) -> Json:
        end = {"turn": last.turn, "kind": "end", "seat": winner and winner["seat"]}
        end["unfinished"] = bool(outcomes.of_table(metrics.UNFINISHED_RATE)[0])
        if self._has_chips:
            end["amount"] = last.safe
            final = outcomes.by_seat(metrics.NET_CHIPS)[0] + self.setup.rules["buy_in"]
            last = replace(last, chips=final.tolist(), safe=0)
        return end | self._table_after(last)

    def _event(self, entry: Entry) -> Json:
        values, items = self.setup.game.values, self._spelled(entry.items)
        kind = "lead" if entry.leads else entry.kind.name.lower()
        event: Json = {"turn": entry.turn, "kind": kind, "seat": entry.seat}
        claim = {"value": values[entry.value], "count": entry.count}
        if entry.kind is EventKind.PLAY:
            event |= claim | {"items": items, "lie": set(items) != {claim["value"]}}
            event |= {"top": values[entry.top]} if self.setup.game.has.top else {}
        elif entry.kind is EventKind.CHALLENGE:
            event |= claim | {"claimant": entry.other, "call": "force" if entry.force else "bluff"}
            event |= {"shown": items, "caught": entry.caught}
        elif entry.kind is EventKind.STAND:
            event |= claim
        elif entry.kind in (EventKind.PICK_UP, EventKind.DISCARD):
            event |= {"count": entry.count, "items": items}
        elif entry.kind is EventKind.OUT and entry.count:
            event |= {"place": entry.count}
        if self._has_chips:
            event["amount"] = entry.amount
        return event | self._table_after(entry)

    def _table_after(self, entry: Entry) -> Json:
        hands = {"hands": [self._spelled(hand) for hand in entry.hands]}
        return hands | ({"chips": entry.chips, "safe": entry.safe} if self._has_chips else {})

    def _spelled(self, counts: Sequence[int]) -> list[str]:
        pairs = zip(self.setup.game.values, counts, strict=True)
        return [value for value, count in pairs for _ in range(count)]
