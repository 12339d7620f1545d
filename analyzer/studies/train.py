"""What is strong play under these rules, or what beats these opponents best?"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product, starmap
from typing import Self

from msgspec.structs import replace as amended

from analyzer.callers import flag
from analyzer.engine.family import Strategy
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix
from analyzer.errors import InputError, quoted
from analyzer.games import read_changes
from analyzer.inputs.grid import Axis, read_grid, vary_pairs, vary_texts
from analyzer.learning.hyperparameters import HYPERPARAMETERS
from analyzer.learning.matchmaking import BATCH
from analyzer.learning.reply import Reply
from analyzer.learning.rounds import Rounds
from analyzer.learning.rule_sets import RuleSets
from analyzer.learning.training import Training
from analyzer.network.shape import WIDTHS
from analyzer.rules.options import Option, read_options
from analyzer.rules.spec import GameSpec, Rules
from analyzer.runner.runner import Runner
from analyzer.schema.train import POLICY_FILE, TrainAnswer
from analyzer.strategies.catalog import as_texts, listed
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.families.policy.weights import Changes, Weights
from analyzer.studies.progress import diagnostics_rows, file_of, progress_rows
from analyzer.studies.request import EarlierTraining, Request
from analyzer.studies.rows import field_rows
from analyzer.studies.search.budget import Budget, StoppedError, read_budget
from analyzer.studies.search.evaluator import Evaluator
from analyzer.studies.search.rounds import run_rounds
from analyzer.studies.search.selfplay import selfplay_summary
from analyzer.studies.search.training import (
    Choices,
    league_training,
    measure_reply,
    reply_training,
    run_trainings,
    weights_of,
)
from analyzer.studies.setup import Setup
from analyzer.text.words import as_number, settings, written

_USUAL_FOR_REPLY, _USUAL_FOR_LEAGUE, _LEAST_BUDGET = 1_000_000, 5_000_000, 20_000
_MOST_ACROSS = 200
_ROUNDS, _USUAL_FOR_ROUND = Option("rounds", 1, 1, 100), 1_500_000
# The share of the games that measure what was learned, and the most that are worth spending so.
_MEASURING, _MOST_MEASURING = 0.06, 200_000
_MORE_RULES = (
    "It trained under {} sets of rules in turn. The figures are for the first alone, which is the "
    "one that this result names."
)
_NEW_LEARNER = (
    "An earlier version's learner played the first {:,} games of training. This version's went on "
    "from the weights that it saved."
)


@dataclass(frozen=True, kw_only=True)
class TrainRequest(Request[TrainAnswer]):
    command = "train"
    shared = ("game", "rules", "seed", "seating", "partners", "objective")

    # With no field, it trains in a league.
    field: Mix | None
    start: Weights | None
    choices: Choices
    # Trained attackers for the league to start with.
    attackers: tuple[Strategy, ...] = ()
    earlier: EarlierTraining | None = None

    @classmethod
    def read(
        cls,
        setup: Setup,
        field: object = None,
        opponents: object = None,
        start: object = None,
        team: object = 1,
        budget: object = None,
        width: object = None,
        also: object = None,
        across: object = None,
        hyperparameters: object = None,
        attackers: object = None,
        rounds: object = None,
    ) -> Self:
        setup, mix = setup.as_team(team), None
        if as_texts(field) or as_texts(opponents):
            mix = setup.catalog.read_field(field, opponents)
        elif setup.team > 1:
            mix = setup.catalog.read_field(EXPERT)
        elif setup.seating is Seating.FIXED:
            raise InputError(
                f"A league plays every seat, so {flag('seating', 'fixed')} needs {flag('field')}."
            )
        points = [
            read_changes(setup.game, one)
            for one in ([also] if isinstance(also, Mapping) else listed(also))
        ]
        axes = _read_across(across, setup.game)
        first = None if start is None else _read_start(setup, start)
        choices = Choices(
            width=None if width is None else _read_width(width, first),
            also=tuple(map(setup.rules_at, points)),
            across={axis.name: axis.values for axis in axes},
            hyperparameters=read_options(
                "hyperparameter", HYPERPARAMETERS, settings("hyperparameter", hyperparameters)
            ),
            rounds=None if rounds is None else _read_rounds(rounds, first, mix),
        )
        _check_rules(choices.rule_sets(setup, mix), axes)
        given = tuple(_read_attacker(setup, one, first, choices) for one in as_texts(attackers))
        if given and mix:
            raise InputError(
                "An attacker joins a league, and a reply to a field has none. Leave out the "
                "attacker, or else the field, the opponents and the team."
            )
        usual, least = _USUAL_FOR_REPLY if mix else _USUAL_FOR_LEAGUE, _least_budget(choices)
        usual = choices.rounds * _USUAL_FOR_ROUND if choices.rounds else usual
        games = read_budget(budget, max(usual, least), least)
        return cls(
            setup=setup,
            arguments={
                "field": as_texts(field),
                "opponents": as_texts(opponents),
                "start": None if start is None else str(start),
                "team": setup.team,
                "budget": games,
                "width": choices.width,
                "also": [",".join(f"{n}={written(v)}" for n, v in p.items()) for p in points],
                "across": vary_texts(axes),
                "hyperparameters": dict(choices.hyperparameters) or None,
                "attackers": as_texts(attackers) or None,
                "rounds": choices.rounds,
            },
            planned_games=games,
            field=mix,
            start=first,
            choices=choices,
            attackers=given,
        )

    def all_rules(self) -> list[Rules]:
        return [self.setup.rules, *self.choices.also]

    def strategies(self) -> Iterable[Strategy]:
        return self.field.strategies if self.field else self.attackers

    def players_named(self) -> Iterable[Strategy]:
        return self.field.strategies if self.field else ()

    def going_on_from(self, earlier: EarlierTraining) -> Self:
        return replace(self, start=earlier.weights, earlier=earlier)

    def notes(self) -> list[str]:
        notes = super().notes()
        if self.choices.across or self.choices.also:
            sets = "many" if self.choices.across else 1 + len(self.choices.also)
            notes.append(_MORE_RULES.format(sets))
        if self.earlier:
            notes.append(_NEW_LEARNER.format(self.earlier.games))
        return notes

    def play(self, runner: Runner) -> TrainAnswer:
        setup, games = self.setup, self.planned_games
        measuring = min(_MEASURING * games, _MOST_MEASURING)
        if self.earlier:
            runner.watcher.note(_NEW_LEARNER.format(self.earlier.games))
            runner.count_restored(self.earlier.games)
            games -= self.earlier.games
        evaluator = Evaluator(setup, Budget(runner, games, setup.seed))
        start, left = self.start, max(0, games - measuring)
        attackers = list(filter(None, (weights_of(one, setup) for one in self.attackers)))
        training = (
            reply_training(setup, self.field, start, left, choices=self.choices)
            if self.field
            else league_training(setup, start, left, self.choices, attackers)
        )
        with suppress(StoppedError):
            # What an earlier learner left of the budget may be too little to train on.
            if left >= (1 - _MEASURING) * _least_budget(self.choices) - 1:
                _train(evaluator, training)
            answer = self._unmeasured(runner, training)
            answer = self._measured(evaluator, training, answer, min(measuring, games))
            return amended(answer, header=self.header(runner))
        return self._unmeasured(runner, training)

    def _unmeasured(self, runner: Runner, training: Training) -> TrainAnswer:
        """The policy and its learning curve, as far as training has gone."""
        row, content = file_of(training.policy(POLICY_FILE))
        curves = {"learner": "policy", "attacker": "attacker"}
        before = self.earlier.games if self.earlier else 0
        progress = progress_rows(self.setup, training.history, curves)
        return TrainAnswer(
            header=self.header(runner),
            policy=row,
            team=self.setup.team,
            training_games=before + training.games,
            progress=[amended(stage, games=before + stage.games) for stage in progress],
            field=field_rows(self.field) if self.field else None,
            diagnostics=diagnostics_rows(training.history, before),
            attached={row.file: content},
        )

    def _measured(
        self, evaluator: Evaluator, training: Training, answer: TrainAnswer, games: float
    ) -> TrainAnswer:
        """The answer, with how the policy does in `games` that it has not been trained on."""
        evaluator.say("Measuring it on fresh games")
        policy = training.policy(POLICY_FILE).changed({}, "best reply")
        if self.field and isinstance(training, Reply):
            # After a change of learner, no policy is kept from three quarters of the whole way.
            earlier = None if self.earlier else training.earlier
            best, players, late_gain = measure_reply(evaluator, policy, earlier, self.field, games)
            return amended(answer, best=best, players=players, late_gain=late_gain)
        # With the league's other family, no second kernel is compiled.
        threshold = self.setup.catalog.read_built_in("threshold")
        among = replace(evaluator, setup=self.setup.among([threshold]))
        summary, seats = selfplay_summary(among, Mix.of(policy), games)
        return amended(answer, summary=summary, seats=seats)


def _read_start(setup: Setup, raw: object) -> Weights:
    strategy = setup.catalog.read(raw)
    weights = weights_of(strategy, setup)
    if weights is None or strategy.changes:
        raise InputError(
            f"{flag('start')} takes expert, or a policy.npz that train saved, with no parameters. "
            f"{quoted(raw)} is neither; to train against it, use {flag('field')}."
        )
    return weights


def _read_attacker(setup: Setup, raw: object, start: Weights | None, choices: Choices) -> Strategy:
    strategy = setup.catalog.read(raw)
    weights = weights_of(strategy, setup)
    if weights is None or strategy.changes:
        raise InputError(
            "An attacker must be a policy that train or exploit saved, with no parameters. "
            f"{quoted(raw)} is not one."
        )
    if weights.about.width > (width := choices.width_from(start)):
        raise InputError(
            f"{weights.source} has a width of {weights.about.width}, and the league's policy only "
            f"{width}. Raise {flag('width')}."
        )
    return strategy


def _read_rounds(raw: object, start: Weights | None, field: Mix | None) -> int:
    rounds = _ROUNDS.read_whole(raw)
    if field:
        raise InputError(
            f"{flag('rounds')} is for a league, and a reply to a field has none. Leave it out, or "
            "else the field, the opponents and the team."
        )
    if start is None:
        raise InputError(
            f"{flag('rounds')} hardens a policy that plays well already. Name one with "
            f"{flag('start')}, such as expert."
        )
    return rounds


def _read_width(raw: object, start: Weights | None) -> int:
    if (width := as_number(raw)) is None or width not in WIDTHS:
        accepted = ", ".join(map(str, WIDTHS))
        raise InputError(f"{flag('width')} must be one of {accepted}, not {quoted(written(raw))}.")
    if start and width < start.about.width:
        raise InputError(
            f"{start.source} has a width of {start.about.width}, and a policy cannot be made "
            f"narrower. Raise {flag('width')}, or leave it out."
        )
    return int(width)


def _check_rules(rule_sets: RuleSets, axes: list[Axis]) -> None:
    """Refuse a listed set that it cannot train under, and a value that could never be drawn."""
    for rules in rule_sets.listed:
        rule_sets.check(rules)
    singles = [{axis.name: value} for axis in axes for value in axis.values]

    def refusal(rules: Rules, changes: Changes) -> InputError | None:
        try:
            rule_sets.changed(rules, changes)
        except InputError as error:
            return error
        return None

    for one in singles:
        # Some values need another change too, as two players of dice need Force.
        tries = product(rule_sets.listed, (other | one for other in ({}, *singles)))
        if all(starmap(refusal, tries)):
            [(name, value)] = one.items()
            raise InputError(f"At {name}={written(value)}: {refusal(rule_sets.listed[0], one)}")


def _read_across(raw: object, game: GameSpec) -> list[Axis]:
    """Each option is read alone, as their values are drawn and never make up a grid."""
    axes = [
        axis for name, values in vary_pairs(raw) for axis in read_grid({name: values}, None, game)
    ]
    if together := next((axis.together for axis in axes if axis.together), None):
        raise InputError(
            f"{flag('across')} draws each option by itself, so it cannot take {together}. Give "
            f"options that change together with {flag('also')}."
        )
    names = [axis.name for axis in axes]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{twice} is given twice. Give all its values at once.")
    if sum(len(axis.values) for axis in axes) > _MOST_ACROSS:
        raise InputError(f"{flag('across')} takes at most {_MOST_ACROSS} values in all.")
    return axes


def _least_budget(choices: Choices) -> int:
    """Enough games for every stage to have an update under each set of rules."""
    batches = max(1, -(-int(choices.hyperparameters.get("batch", 0)) // BATCH))
    sets = (1 + len(choices.also)) * (2 if choices.across else 1)
    return _LEAST_BUDGET * sets * batches * (choices.rounds or 1)


def _train(evaluator: Evaluator, training: Training) -> None:
    if isinstance(training, Rounds):
        run_rounds(evaluator, training)
    else:
        run_trainings(evaluator, [training], lambda: _how_far(evaluator, training))


def _how_far(evaluator: Evaluator, training: Training) -> str:
    """A few words on progress, for the status line."""
    text = f"Stage {training.learner.stage + 1} of {training.learner.stages}"
    if not (training.history and isinstance(training, Reply)):
        return text
    return f"{text}: at {evaluator.shown(training.history[-1].scores['learner'].mean)}"
