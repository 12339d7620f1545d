"""Reads what `advise` is asked. From a summary, it finds the position and tries the moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self, cast

from msgspec import structs

from analyzer.callers import either, flag
from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix, Table
from analyzer.errors import InputError
from analyzer.inputs.precision import read_precision
from analyzer.runner.runner import Runner
from analyzer.schema.advise import AdviseAnswer
from analyzer.schema.rows import NamedRow
from analyzer.stats.estimates import Estimate
from analyzer.strategies.catalog import as_texts
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.probe.guide import Probe
from analyzer.strategies.probe.words import Question
from analyzer.studies.advice.candidates import candidates_for
from analyzer.studies.advice.levels import conditions_in_words, loosened_in_words, placed_in_words
from analyzer.studies.advice.lie_share import lie_chance, to_play_on
from analyzer.studies.advice.matches import USUAL_MATCHES, Finder
from analyzer.studies.advice.position import Position, read_position
from analyzer.studies.advice.trials import Trials
from analyzer.studies.request import Request
from analyzer.studies.rows import field_rows
from analyzer.studies.setup import Setup
from analyzer.text.items import spelled

if TYPE_CHECKING:
    from analyzer.records.record import Record

# The fewest and the most matches that any precision calls for.
_LEAST_MATCHES, _MOST_MATCHES = 1_000, 1_000_000
# Of the games that it may look through, one in so many may be played on as well.
_GAMES_FOR_A_TRIAL = 3
# The moves are tried anew, on more matches, if the first were too few.
_ROUNDS = 2


@dataclass(frozen=True, kw_only=True)
class AdviseRequest(Request[AdviseAnswer]):
    """Finds a position in simulated games, and plays them on after each candidate move."""

    command = "advise"
    default_games = 1_200_000

    position: Position
    player: Strategy
    field: Mix
    table: Table
    precision: float
    # Whether the precision is wanted of every interval, and not just of the leading moves' worth.
    is_strict: bool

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
        seen: object = None,
        record: "Record | None" = None,
        player: object = None,
        as_: object = None,
        field: object = None,
        opponents: object = None,
        precision: object = None,
    ) -> Self:
        amounts = {"stake": stake, "left": left, "chips": chips, "safe": safe, "pile": pile}
        mix = setup.catalog.read_field(field or (None if opponents else EXPERT), opponents)
        others = {"field": as_texts(field), "opponents": as_texts(opponents)}
        if record is not None:
            # Imported late, as a summary needs neither pandas nor the judge.
            from analyzer.studies.advice.from_record import RecordRequest

            summary = {"hand": hand, "claim": claim, "round": round, "seen": seen, **amounts}
            for name, value in (summary | {"as_": as_, "precision": precision}).items():
                if value is not None:
                    typed = either(flag(name.rstrip("_")), flag(name))
                    raise InputError(f"{typed} is for a summary. With a record, leave it out.")
            usual = _usual_precision(setup)
            return cast(Self, RecordRequest.read(setup, record, player, mix, others, usual))
        if player is not None:
            raise InputError(
                f"{flag('player')} names someone in a {flag('record')}. Give that too."
            )
        position = read_position(setup.rules, hand, claim, round, seen, amounts)
        strategy, game = setup.catalog.read(as_ or EXPERT), setup.game
        table = replace(setup.field_table(strategy, mix), guide=Probe)
        aim = read_precision(precision, setup.objective)
        value = game.values[position.value]
        return cls(
            setup=setup,
            arguments={
                "hand": spelled(game, position.hand),
                "claim": None if claim is None else f"{position.claim} {value}",
                "round": None if round is None else value,
                **{name: position.amounts.get(name) for name in amounts},
                "seen": None if position.seen is None else spelled(game, position.seen),
                "as_": str(as_ or EXPERT),
                **others,
                "precision": aim,
            },
            planned_games=table.whole(setup.games) + setup.games // _GAMES_FOR_A_TRIAL,
            position=position,
            player=strategy,
            field=mix,
            table=table,
            precision=aim or _usual_precision(setup),
            is_strict=bool(aim),
        )

    def strategies(self) -> Iterable[Strategy]:
        return self.player, *self.field.strategies

    def play(self, runner: Runner) -> AdviseAnswer:
        position, setup = self.position, self.setup
        finer = min(_usual_precision(setup) / self.precision, _MOST_MATCHES)
        wanted = min(max(round(USUAL_MATCHES * finer**2), _LEAST_MATCHES), _MOST_MATCHES)
        finder, earlier = Finder(runner, self.table, position, setup.games), 0
        candidates, most = candidates_for(position), setup.games // _GAMES_FOR_A_TRIAL // _ROUNDS
        for rounds_left in reversed(range(_ROUNDS)):
            nested = finder.find(wanted)
            matches, matched = nested[-1], len(nested[-1].indices)
            played = to_play_on(nested)
            trials = Trials(self.table, matches.conditions, played, candidates, setup.objective)
            if matched:
                trials.play(runner, self.precision, most)
            # What the hidden items of the matches leave in doubt, only more matches can settle.
            margin = trials.widest_margin if self.is_strict else trials.leading_margin
            too_wide = margin() / self.precision if trials.games else 0
            if too_wide <= 1 or runner.stopped or not (rounds_left and finder.has_games_left):
                break
            wanted, earlier = min(round(1.3 * matched * too_wide**2), _MOST_MATCHES), trials.games
        is_precise = trials.games > 0 and too_wide <= 1
        asked = position.question is Question.CHALLENGE
        may_not_play = setup.game.has.stakes and any(one.true or one.false for one in candidates)
        lie_rate = Estimate(1.0, 1.0, 1.0, 0.0) if position.proof else lie_chance(nested)
        return AdviseAnswer(
            header=structs.replace(self.header(runner), games=matches.games),
            player=NamedRow(self.player.name, self.player.spelled),
            field=field_rows(self.field),
            lie_rate=lie_rate if asked else Estimate(None),
            moves=trials.rows(),
            precision=self.precision,
            proof=position.proof,
            matched=matched,
            trials=earlier + trials.games,
            conditions=conditions_in_words(position, matches.level),
            placed=placed_in_words(position, matches.level),
            loosened=loosened_in_words(position, matches.level),
            playable=matches.playable / matched if matched and may_not_play else None,
            claims=matches.claims if asked else None,
            false_claims=matches.false_claims if asked else None,
            stopped_by=None if runner.stopped else "precision" if is_precise else "games",
            advised=None,
            next_moves=[],
        )


def _usual_precision(setup: Setup) -> float:
    """One point of a rate, or 3 chips at the default table."""
    return (4 if setup.objective.is_rate else 3) * setup.rules.tolerance(setup.objective)
