"""What happened in one game of a `simulate` run?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from msgspec.structs import replace as amended

from analyzer.engine.family import Strategy
from analyzer.engine.faults import Word
from analyzer.engine.log import Entry
from analyzer.engine.moves import EventKind
from analyzer.engine.play import Outcomes, fault_in, play_logged
from analyzer.engine.table import Mix, Table
from analyzer.rules import metrics
from analyzer.rules.options import Option
from analyzer.runner.jobs import AllMetrics
from analyzer.runner.runner import Runner
from analyzer.schema.replay import EventRow, Kind, ReplayAnswer, ReplayedPlayer
from analyzer.studies import lineup
from analyzer.studies.request import Request
from analyzer.studies.setup import Setup

# Studies keep some games apart by starting them at a high index, and those can be replayed too.
INDEX = Option("index", 0, 0, 2**62)


# In one game a rate is a yes or a no.
_FACTS = {metrics.WIN_RATE: "won", metrics.LOSS_RATE: "lost", metrics.BUST_RATE: "bust"}
_KINDS: dict[EventKind, Kind] = {
    EventKind.PLAY: "play",
    EventKind.PASS: "pass",
    EventKind.CHALLENGE: "challenge",
    EventKind.STAND: "stand",
    EventKind.PICK_UP: "pick_up",
    EventKind.DISCARD: "discard",
    EventKind.OUT: "out",
}


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Request[ReplayAnswer]):
    command = "replay"
    shared = ("game", "rules", "seed", "seating")
    takes_roster = True
    resumable = False
    seed_for = "the run whose game it is to show"

    players: tuple[Strategy, ...]
    table: Table
    index: int

    @classmethod
    def read(
        cls, setup: Setup, strategies: object = None, index: object = 0, team: object = None
    ) -> Self:
        number = INDEX.read_whole(index)
        seated = lineup.seat(replace(setup, detail=False), strategies, team)
        return cls(
            setup=seated.setup,
            arguments=seated.arguments | {"index": number},
            planned_games=1,
            players=seated.players,
            table=seated.table,
            index=number,
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.players

    def play(self, runner: Runner) -> ReplayAnswer:
        runner.prepare([AllMetrics(self.table, 1)])
        outcomes, entries = play_logged(self.table, self.index)
        story, fault = _Story(outcomes), fault_in(outcomes)
        if entries:
            events = [story.deal(entries[0]), *map(story.event, entries), story.end(entries[-1])]
        else:
            events = [story.deal(self._any_first_lead())]
        turns = int(outcomes.of_table(metrics.TURNS)[0])
        if fault:
            # What the engine did after a strategy went wrong is no part of the game.
            events = events[: 1 + outcomes.arrays.fault[Word.EVENTS]]
            turns = events[-1].turn
        players = [
            ReplayedPlayer(s.name, s.spelled, story.seats.index(n), {} if fault else story.facts(n))
            for n, s in enumerate(self.players)
        ]
        return ReplayAnswer(
            header=amended(self.header(runner), games=1),
            index=self.index,
            seats=story.seats,
            players=players,
            winner=None if fault else events[-1].player,
            turns=turns,
            events=events,
            fault=str(fault) if fault else None,
        )

    def _any_first_lead(self) -> Entry:
        """The real one went wrong, and left no log. The deal is the same whoever plays it."""
        players = (Mix.of(self.setup.catalog.read("threshold")),) * len(self.players)
        return play_logged(replace(self.table, players=players), self.index)[1][0]


class _Story:
    """The log of one game, in the words of its game."""

    def __init__(self, outcomes: Outcomes) -> None:
        self._outcomes, self._game = outcomes, outcomes.table.rules.game
        self.seats: list[int] = outcomes.seating[0].tolist()

    def facts(self, player: int) -> dict[str, bool | int]:
        values = {m: int(self._outcomes.of_player(player, m)[0]) for m in self._game.player_metrics}
        return {_FACTS.get(m, m.name): bool(n) if m.is_rate else n for m, n in values.items()}

    def deal(self, lead: Entry) -> EventRow:
        """The table before the first lead."""
        hands, chips = list(lead.hands), list(lead.chips)
        hands[lead.seat] = [a + b for a, b in zip(hands[lead.seat], lead.items, strict=True)]
        chips[lead.seat] += lead.amount
        before = replace(lead, turn=0, hands=hands, chips=chips)
        return amended(self._row("deal", None, before), amount=None)

    def end(self, last: Entry) -> EventRow:
        outcomes = self._outcomes
        won = outcomes.by_seat(metrics.WIN_RATE)[0]
        if self._game.has.stakes:
            final = outcomes.by_seat(metrics.NET_CHIPS)[0] + outcomes.table.rules["buy_in"]
            amount = int(outcomes.by_seat(metrics.SAFE_WON)[0].sum())
            last = replace(last, amount=amount, chips=final.tolist(), safe=0)
        row = self._row("end", int(won.argmax()) if won.any() else None, last)
        if outcomes.table.rules.raked:
            row = amended(row, rake=int(outcomes.of_table(metrics.RAKE)[0]))
        return amended(row, unfinished=bool(outcomes.of_table(metrics.UNFINISHED_RATE)[0]))

    def event(self, entry: Entry) -> EventRow:
        row = self._row("lead" if entry.leads else _KINDS[entry.kind], entry.seat, entry)
        value, items = self._game.values[entry.value], self._spelled(entry.items)
        claim = amended(row, value=value, count=entry.count)
        match entry.kind:
            case EventKind.PLAY:
                top = self._game.values[entry.top] if self._game.has.top else None
                if self._outcomes.table.rules.values.get("stake_per") == "card":
                    claim = amended(claim, card_stake=entry.named_stake)
                return amended(claim, items=items, lie=set(items) != {value}, top=top)
            case EventKind.CHALLENGE:
                call = "force" if entry.force else "bluff"
                return amended(
                    claim, claimant=entry.other, call=call, shown=items, caught=entry.caught
                )
            case EventKind.STAND:
                return claim
            case EventKind.PICK_UP | EventKind.DISCARD:
                return amended(row, count=entry.count, items=items)
            case EventKind.OUT:
                return amended(row, place=entry.count or None)
        return row

    def _row(self, kind: Kind, seat: int | None, entry: Entry) -> EventRow:
        stakes = self._game.has.stakes
        return EventRow(
            turn=entry.turn,
            kind=kind,
            seat=seat,
            amount=entry.amount if stakes else None,
            hands=[self._spelled(hand) for hand in entry.hands],
            chips=entry.chips if stakes else None,
            safe=entry.safe if stakes else None,
            player=None if seat is None else self.seats[seat],
        )

    def _spelled(self, counts: Sequence[int]) -> list[str]:
        pairs = zip(self._game.values, counts, strict=True)
        return [value for value, count in pairs for _ in range(count)]
