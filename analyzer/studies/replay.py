"""What happened in one game of a `simulate` run?"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from msgspec.structs import replace as amended

from analyzer.engine.family import Strategy
from analyzer.engine.faults import FaultWord
from analyzer.engine.kernels import capacity_for, kernel_for
from analyzer.engine.log import Entry, read_events
from analyzer.engine.play import Outcomes, arrays_for, fault_in, play_logged
from analyzer.engine.table import Mix, Table
from analyzer.errors import InputError
from analyzer.rules import metrics
from analyzer.rules.options import Option
from analyzer.runner.jobs import AllMetrics
from analyzer.runner.runner import Runner
from analyzer.schema.replay import ReplayAnswer, ReplayedPlayer
from analyzer.strategies.catalog import listed
from analyzer.studies import lineup
from analyzer.studies.request import Request
from analyzer.studies.setup import Setup
from analyzer.studies.sources import table_team_notes
from analyzer.studies.stepping.deals import read_deal
from analyzer.studies.stepping.stepper import Stepper
from analyzer.studies.story import Story

# Studies keep some games apart by starting them at a high index, and those can be replayed too.
INDEX = Option("index", 0, 0, 2**62)
# Each event holds every hand, so at the largest table this many make 100 MB of JSON.
MOST_EVENTS = 50_000


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Request[ReplayAnswer]):
    """Plays one game with a log, and turns that into events."""

    command = "replay"
    shared = ("game", "rules", "seed", "seating", "partners")
    takes_roster = True
    resumable = False
    seed_for = "the run whose game it is to show"

    players: tuple[Strategy, ...]
    table: Table
    index: int
    # The moves of the seats that are named `me`.
    moves: tuple[str, ...] = ()
    # The hand of each seat, if the game is not dealt as usual.
    deal: tuple[str, ...] = ()

    @classmethod
    def read(
        cls,
        setup: Setup,
        strategies: object = None,
        index: object = 0,
        team: object = None,
        moves: object = None,
        deal: object = None,
    ) -> Self:
        made = [str(move) for move in (moves if isinstance(moves, list) else listed(moves))]
        setup.catalog.admit_caller()
        number = INDEX.read_whole(index)
        seated = lineup.seat(replace(setup, detail=False), strategies, team)
        if moves is not None and not seated.has_caller:
            raise InputError("There is no seat for you to make moves in. Name one as me.")
        hands = () if deal is None or deal == () else read_deal(deal, seated.setup.rules)
        if hands and not seated.has_caller:
            raise InputError("A deal is for a game in which you have a seat. Name one as me.")
        return cls(
            setup=seated.setup,
            arguments=seated.arguments
            | {"index": number}
            | ({"moves": made} if seated.has_caller else {})
            | ({"deal": list(hands)} if hands else {}),
            planned_games=1,
            players=seated.players,
            table=seated.table,
            index=number,
            moves=tuple(made),
            deal=hands,
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.players

    def team_notes(self) -> list[str]:
        return table_team_notes(self.table)

    def play(self, runner: Runner) -> ReplayAnswer:
        runner.prepare([AllMetrics(self.table, 1)])
        if any(family.scripted for family in self.table.families):
            stepper = Stepper(self.table, self.index, deal=self.deal)
            outcomes, entries = stepper.played_out(self.moves)
            self._refuse_if_longer(len(entries))
        else:
            outcomes, entries = self._logged()
        story, fault = Story(outcomes), fault_in(outcomes)
        if entries:
            events = [*story.events(entries), story.end(entries[-1])]
        else:
            events = [story.deal(self._any_first_lead())]
        turns = int(outcomes.of_table(metrics.TURNS)[0])
        if fault:
            # What the engine did after a strategy went wrong is no part of the game.
            events = events[: 1 + outcomes.arrays.fault[FaultWord.EVENTS]]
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

    def _logged(self) -> tuple[Outcomes, list[Entry]]:
        """Play the game with a log of a fixed size, and read that only if the game fits in it."""
        table = self.table
        arrays = arrays_for(table, self.index, 1, 1, log=MOST_EVENTS)
        kernel_for(table.rules, table.families)(tuple(arrays))
        went_wrong = arrays.fault[FaultWord.GAME_AFTER]
        self._refuse_if_longer(int(arrays.fault[FaultWord.EVENTS] if went_wrong else arrays.log[0]))
        entries = read_events(arrays.log, capacity_for(table.rules).pack, table.rules.players)
        return Outcomes(table, arrays), entries

    def _refuse_if_longer(self, logged: int) -> None:
        events = logged + 2  # the deal and the end are not in the log
        if events > MOST_EVENTS:
            instead = "Choose another game, or rules under which it ends sooner."
            if "max_turns" in self.table.rules.values:
                instead = "To see how it begins, lower the rule max_turns to 10,000."
            raise InputError(
                f"Game {self.index} has {events:,} events, and a replay holds at most "
                f"{MOST_EVENTS:,}. {instead}"
            )

    def _any_first_lead(self) -> Entry:
        """The first lead of this game among `threshold` players, to show the deal.

        It is needed when the real first lead went wrong, and so left no log.
        """
        players = (Mix.of(self.setup.catalog.read_built_in("threshold")),) * len(self.players)
        return play_logged(replace(self.table, players=players), self.index)[1][0]
