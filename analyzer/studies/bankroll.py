"""How do my chips run over many games, and how likely is ruin?"""

from dataclasses import dataclass, field

import numpy as np

from analyzer.engine.play import Stop, Totals, play_outcomes
from analyzer.errors import InputError
from analyzer.rules.metrics import NET_CHIPS
from analyzer.rules.options import Option
from analyzer.runner.jobs import Job, merged
from analyzer.runner.runner import Runner
from analyzer.stats.walks import PERCENTILES, Walk, walks_in
from analyzer.strategies.catalog import as_texts
from analyzer.studies.rows import Score, field_rows, named
from analyzer.studies.setup import Json, Setup, Study

BANKROLL = Option("bankroll", 1_000, 1, 10**12)
LENGTH = Option("length", 100, 1, 100_000)
_USUAL_BUY_INS = 10
_RISK = 0.05
_OUTCOMES_AT_ONCE = 8_192
_KEYS = [f"p{level}" for level in PERCENTILES]


@dataclass(frozen=True, eq=False)
class Sessions(Job):
    """Whole sessions, a group of them at a time: one that starts from each seat."""

    walk: Walk = field(kw_only=True)

    # Only one number is kept for each game, and large calls spread the cost of the histograms.
    most_at_once = 2**18

    @property
    def group(self) -> int:
        return self.table.group * self.walk.length

    def fingerprint(self) -> str:
        return f"{super().fingerprint()}-{self.walk.start}-{self.walk.length}"

    def play(self, first: int, games: int, stop: Stop) -> Totals:
        score, step = Score(self.table, games), self.table.whole(_OUTCOMES_AT_ONCE)
        totals: Totals = {}
        nets = []
        for start in range(first, first + games, step):
            outcomes = play_outcomes(self.table, start, min(step, first + games - start), stop)
            if stop:
                return {"games": np.array([games], object)}
            totals = merged(totals, score.kept(outcomes.totals()))
            nets.append(outcomes.of_player(0, NET_CHIPS))
        sessions = into_sessions(np.concatenate(nets), self.table.group, self.walk.length)
        return totals | self.walk.tally(sessions)


def into_sessions(games: np.ndarray, seats: int, length: int) -> np.ndarray:
    """[session, game], from games that put the player in seat 0, 1, 2, ... in turn.

    In a session the player moves on one seat after each game. Runs of consecutive games would do
    that too, but would all start from the same seat whenever `seats` divides `length`.
    """
    turn = np.arange(length)
    seat = (np.arange(seats)[:, None] + turn) % seats
    sessions: np.ndarray = games.reshape(-1, length, seats)[:, turn, seat]
    return sessions.reshape(-1, length)


class Bankroll(Study):
    command = "bankroll"
    shared = ("game", "rules", "games", "seed", "seating")

    def __init__(
        self,
        setup: Setup,
        strategies: object = None,
        field: object = None,
        bankroll: object = None,
        length: object = LENGTH.default,
    ) -> None:
        if reason := setup.game.unreported(setup.rules).get(NET_CHIPS):
            raise InputError(f"bankroll follows a player's chips, but {reason}. Use --game chips.")
        self._strategy, *others = setup.catalog.read_all(strategies) or [
            setup.catalog.read("threshold")
        ]
        if others:
            raise InputError(
                f"bankroll takes one strategy, not {1 + len(others)}. "
                "Name its opponents with --field."
            )
        self._field = setup.catalog.read_field(field)
        self._raw = {"strategies": as_texts(strategies), "field": as_texts(field)}
        self.setup = setup.among([self._strategy, *self._field.strategies])

        buy_in = setup.rules["buy_in"]
        start = _USUAL_BUY_INS * buy_in if bankroll is None else BANKROLL.read_whole(bankroll)
        if start < buy_in:
            raise InputError(
                f"bankroll ({start:,}) is below buy_in ({buy_in:,}), so no game could be played. "
                f"Raise bankroll to at least {buy_in:,}."
            )
        best = setup.game.span(setup.rules) - buy_in
        self._walk = Walk(start, LENGTH.read_whole(length), buy_in, best)
        self._table = self.setup.field_table(self._strategy, self._field)
        group = self._table.group * self._walk.length
        self.planned_games = -(-setup.games // group) * group

    def arguments(self) -> Json:
        return {**self._raw, "bankroll": self._walk.start, "length": self._walk.length}

    def run(self, runner: Runner) -> Json:
        walk = self._walk
        [totals] = runner.run([Sessions(self._table, self.planned_games, walk=walk)])
        return {
            "player": named(self._strategy) | Score(self._table, 0).metrics(totals),
            "field": field_rows(self._field),
            "bankroll": walk.start,
            "length": walk.length,
            "sessions": walks_in(totals),
            **walk.ruin(totals).named("ruin_rate"),
            **walk.ahead(totals).named("ahead_rate"),
            **walk.start_needed(totals, _RISK).named("bankroll_needed"),
            **{name: self._spread(totals, name) for name in ("final", "drawdown")},
            "path": self._path(totals) if totals else [],
        }

    def _spread(self, totals: Totals, name: str) -> Json:
        values = self._walk.percentiles(totals, name) if totals else [None] * len(PERCENTILES)
        return self._walk.mean(totals, name).named("mean") | dict(zip(_KEYS, values, strict=True))

    def _path(self, totals: Totals) -> list[Json]:
        rows = zip(self._walk.marks, self._walk.path(totals), totals["ruined"], strict=True)
        return [
            {
                "game": int(game),
                **dict(zip(_KEYS, values, strict=True)),
                "ruin_rate": int(ruined) / walks_in(totals),
            }
            for game, values, ruined in rows
        ]
