"""Reads the position, picks how closely games must match it, and tries the moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from analyzer.engine.family import Strategy
from analyzer.engine.play import Totals, merged
from analyzer.engine.table import Mix, Table
from analyzer.inputs.precision import read_precision
from analyzer.runner.runner import Runner
from analyzer.schema.advise import AdviseAnswer, MoveRow
from analyzer.schema.rows import NamedRow
from analyzer.stats.estimates import Estimate, Sums, rate_estimate
from analyzer.stats.multiple_comparisons import chance_each
from analyzer.stats.paired import difference_estimate
from analyzer.stats.stopping import is_within, looks
from analyzer.strategies.catalog import as_texts
from analyzer.strategies.families.policy.weights import EXPERT
from analyzer.strategies.probe import Probe, Question
from analyzer.strategies.turn_rules import turns_on_pile
from analyzer.studies.advice.candidates import Candidate, candidates_for
from analyzer.studies.advice.levels import (
    Level,
    conditions_in_words,
    encoded,
    levels_of,
    loosened_in_words,
)
from analyzer.studies.advice.position import Position, read_position
from analyzer.studies.advice.trials import Search, Trials
from analyzer.studies.request import Request
from analyzer.studies.rows import estimate, field_rows
from analyzer.studies.setup import Setup
from analyzer.text.items import spelled

# The share of the games that only count matches, and the matches that the rest should then give.
_PILOT_SHARE, _ENOUGH = 0.1, 400
# A game that turns on the pile is long, so one move counts for less and takes more matches to see.
_ENOUGH_WITH_PILE = 4_000
# The default precision, as a multiple of `Rules.tolerance`.
_USUAL_PRECISION = 4
# With fewer matches, an interval could be narrow by luck.
_LEAST_TO_STOP = 1_000


@dataclass(frozen=True, kw_only=True)
class AdviseRequest(Request[AdviseAnswer]):
    """Finds a position in simulated games, and plays them on after each candidate move."""

    command = "advise"
    default_games = 300_000

    position: Position
    player: Strategy
    field: Mix
    table: Table
    precision: float

    @classmethod
    def read(
        cls,
        setup: Setup,
        hand: object = None,
        claim: object = None,
        round: object = None,
        stake: object = None,
        left: object = None,
        chips: object = None,
        safe: object = None,
        pile: object = None,
        as_: object = None,
        field: object = None,
        opponents: object = None,
        precision: object = None,
    ) -> Self:
        amounts = {"stake": stake, "left": left, "chips": chips, "safe": safe, "pile": pile}
        position = read_position(setup.rules, hand, claim, round, amounts)
        player, game = setup.catalog.read(as_ or EXPERT), setup.game
        mix = setup.catalog.read_field(field or (None if opponents else EXPERT), opponents)
        table = replace(setup.field_table(player, mix), guide=Probe)
        usual = _USUAL_PRECISION * setup.rules.tolerance(setup.objective)
        aim, value = (
            read_precision(precision, setup.objective) or usual,
            game.values[position.value],
        )
        return cls(
            setup=setup,
            arguments={
                "hand": spelled(game, position.hand),
                "claim": None if claim is None else f"{position.claim} {value}",
                "round": None if round is None else value,
                **{name: position.amounts.get(name) for name in amounts},
                "as_": str(as_ or EXPERT),
                "field": as_texts(field),
                "opponents": as_texts(opponents),
                "precision": aim,
            },
            planned_games=table.whole(setup.games),
            position=position,
            player=player,
            field=mix,
            table=table,
            precision=aim,
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.player, *self.field.strategies

    def play(self, runner: Runner) -> AdviseAnswer:
        position, (level, pilot) = self.position, self._level(runner)
        # A move cannot be named by an amount that the games no longer share.
        exact = {name: n for name, n in position.amounts.items() if level.ranges[name] == (n, n)}
        candidates = candidates_for(replace(position, amounts=exact))
        totals, stopped_by = self._try(runner, level, candidates, pilot)
        matched, lies, playable = totals["matched"] if totals else (0, 0, 0)
        asked = position.question is Question.CHALLENGE
        has_plays = any(one.true or one.false for one in candidates)
        return AdviseAnswer(
            header=self.header(runner),
            player=NamedRow(self.player.name, self.player.spelled),
            field=field_rows(self.field),
            matched=matched,
            conditions=conditions_in_words(position, level),
            loosened=loosened_in_words(position, level),
            lie_rate=rate_estimate(Sums(lies, lies, matched)) if asked else Estimate(None),
            playable=playable / matched
            if matched and has_plays and self.setup.game.has.stakes
            else None,
            moves=self._rows(candidates, totals),
            precision=self.precision,
            stopped_by=stopped_by,
        )

    def _level(self, runner: Runner) -> tuple[Level, int]:
        """Run a pilot to find the strictest level at which enough games should match.

        Returns the level, and the games that the pilot used.
        """
        levels, games = levels_of(self.position), self.planned_games
        if len(levels) == 1 or games < 10 * self.table.group:
            return levels[0], 0
        pilot = self.table.whole(int(_PILOT_SHARE * games))
        conditions = tuple(encoded(self.position, levels).tolist())
        [totals] = runner.run([Search(self.table, pilot, conditions=conditions)])
        counts = totals["matched"].tolist() if totals else [0] * len(levels)
        # If none has enough, nothing is loosened that would hardly add to the matches.
        wanted = _ENOUGH_WITH_PILE if turns_on_pile(self.setup.game.has) else _ENOUGH
        enough = min(wanted * pilot / (games - pilot), 0.8 * counts[-1])
        pairs = zip(levels, counts, strict=True)
        return next((one for one, count in pairs if count and count >= enough), levels[-1]), pilot

    def _try(
        self, runner: Runner, level: Level, candidates: list[Candidate], first: int
    ) -> tuple[Totals, Literal["precision", "games"] | None]:
        """Try the moves from game `first` on. Returns the totals, and why it stopped."""
        job = Trials(
            self.table,
            0,
            conditions=tuple(encoded(self.position, [level]).tolist()),
            choices=tuple(tuple(map(int, one.choice)) for one in candidates),
            objective=self.setup.rules.objectives.index(self.setup.objective),
        )
        totals: Totals = {}
        done = 0
        for end in looks(self.planned_games - first, self.table.group):
            [more] = runner.run([replace(job, first=first + done, games=end - done)])
            totals, done = merged(totals, more) if more else totals, end
            if runner.stopped:
                return totals, None
            if totals["matched"][0] >= _LEAST_TO_STOP and self._is_precise(candidates, totals):
                return totals, "precision"
        return totals, "games"

    def _is_precise(self, candidates: list[Candidate], totals: Totals) -> bool:
        """Whether every score, and the gap of every pair, is within the precision.

        Every pair counts, so that stopping does not depend on which move is ahead.
        """
        places, rows = range(len(candidates)), self._rows(candidates, totals)
        gaps = (self._gap(totals, one, other) for one in places for other in range(one))
        scores = (row[self.setup.objective] for row in rows)
        return all(is_within(found, self.precision) for found in (*scores, *gaps))

    def _rows(self, candidates: list[Candidate], totals: Totals) -> list[MoveRow]:
        """A row for each move, the best first."""
        if not (totals and (matched := totals["matched"][0])):
            return []
        rules, metric = self.setup.rules, self.setup.objective
        sums = totals["sums"][rules.objectives.index(metric)]
        order = sorted(range(len(candidates)), key=lambda place: -metric.merit(sums[place]))
        return [
            MoveRow(
                move=candidates[place].words,
                kind=candidates[place].kind,
                items=candidates[place].true + candidates[place].false,
                stake=candidates[place].stake,
                estimates={
                    one.name: estimate(
                        rules,
                        one,
                        Sums(totals["sums"][n, place], totals["squares"][n, place], matched),
                    )
                    for n, one in enumerate(rules.objectives)
                },
                behind=self._gap(totals, order[0], place),
            )
            for place in order
        ]

    def _gap(self, totals: Totals, better: int, worse: int) -> Estimate:
        """How far one move is behind another.

        The intervals of all the pairs hold simultaneously, so they allow for picking the best.
        """
        if better == worse:
            return Estimate(0.0, 0.0, 0.0, 0.0)
        rules, metric = self.setup.rules, self.setup.objective
        sums = totals["sums"][rules.objectives.index(metric)]
        gap = (sums[better] - sums[worse]) * (-1 if metric.less_is_better else 1)
        paired = Sums(gap, totals["gap_squares"][better, worse], totals["matched"][0])
        differing = totals["differing"][better, worse]
        return difference_estimate(paired, differing, rules.span(metric), chance_each(len(sums)))
