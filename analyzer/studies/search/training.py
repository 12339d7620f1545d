"""Sets up training for a study, and plays its stages within the study's budget."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from msgspec.structs import replace as amended

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix, Table
from analyzer.learning.league import League
from analyzer.learning.learner import derived_seed, initial_weights
from analyzer.learning.reply import Reply
from analyzer.learning.rounds import Rounds
from analyzer.learning.rule_sets import RuleSets
from analyzer.learning.training import Plan, Training
from analyzer.network.shape import USUAL_WIDTH
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import AllMetrics
from analyzer.schema.rows import PlayerRow, ScoreRow
from analyzer.stats.estimates import Estimate
from analyzer.strategies.families.policy import Policy
from analyzer.strategies.families.policy.expert import EXPERT, weights_for
from analyzer.strategies.families.policy.moves import Repertoire
from analyzer.strategies.families.policy.weights import About, Weights
from analyzer.studies.rows import Score, TableTotals
from analyzer.studies.search.evaluator import Evaluator
from analyzer.studies.setup import Setup


def weights_of(strategy: Strategy, setup: Setup) -> Weights | None:
    """A policy's network weights, or None for a strategy that is not a plain policy."""
    return weights_for(strategy.data, setup.rules) if strategy.family is Policy else None


def expert_weights(setup: Setup) -> Weights:
    """The network of `expert`, which is an earlier version's in a run that began with that."""
    return weights_for(setup.catalog.read_built_in(EXPERT).data, setup.rules)


@dataclass(frozen=True)
class Choices:
    """What a user may choose about a training, besides its opponents and its games.

    `width` is by default that of the start. It trains under the rules of the set-up, under each of
    `also`, and under changes to those that are drawn from `across`. A league with `rounds` is
    played in so many rounds of attack and defence.
    """

    width: int | None = None
    also: Sequence[Rules] = ()
    across: Mapping[str, Sequence[OptionValue]] = field(default_factory=dict)
    hyperparameters: Mapping[str, OptionValue] = field(default_factory=dict)
    rounds: int | None = None

    def width_from(self, start: Weights | None) -> int:
        """The width of a policy that begins from `start`."""
        return self.width or (start.about.width if start else USUAL_WIDTH)

    def rule_sets(self, setup: Setup, opponents: Mix | None) -> RuleSets:
        def check(rules: Rules) -> None:
            rules.objective(setup.objective)
            if opponents:
                # There must be an opponent for each seat.
                setup.under(rules.values).as_team(setup.team).field_table(opponents, opponents)

        return RuleSets((setup.rules, *self.also), self.across, check)

    def plan(self, setup: Setup, opponents: Mix | None, games: float) -> Plan:
        rule_sets = self.rule_sets(setup, opponents)
        return Plan(rule_sets, setup.objective, setup.seed, int(games), self.hyperparameters)


_USUAL = Choices()


def reply_training(
    setup: Setup,
    field: Mix,
    start: Weights | None,
    games: float,
    purpose: str = "",
    moves: Repertoire = "usual",
    choices: Choices = _USUAL,
) -> Reply:
    """Set up the training of a best reply to `field`, from `start` or from random weights.

    Each `purpose` gets a seed, and so games, of its own.
    """
    own = replace(setup, seed=derived_seed(setup.seed, "reply", purpose))

    def seat(learner: Strategy, rules: Rules) -> Table:
        return own.field_table(learner, field, rules)

    first = _initial_weights(own, start, moves, choices)
    return Reply(first, start is not None, seat, choices.plan(own, field, games))


def league_training(
    setup: Setup,
    start: Weights | None,
    games: float,
    choices: Choices = _USUAL,
    attackers: Sequence[Weights] = (),
) -> League | Rounds:
    """Set up training in a league, from `start` or from random weights, with any `attackers`."""
    first = _initial_weights(setup, start, "usual", choices)
    # All that learn in one league have one width, and see the same rules.
    alike = [
        initial_weights(amended(first.about, moves=one.about.moves), setup.seed, one)
        for one in attackers
    ]
    plan = choices.plan(setup, None, games)
    if choices.rounds:
        return Rounds(first, plan, choices.rounds, alike)
    return League(first, start is not None, plan, alike)


def run_trainings(
    evaluator: Evaluator, trainings: Sequence[Training], status: Callable[[], str]
) -> None:
    """Run the trainings side by side until all are over. `status` gives the progress message."""
    while busy := [training for training in trainings if not training.over]:
        evaluator.say(status())
        stages = [one.next_stage(max(1, evaluator.budget.threads // len(busy))) for one in busy]
        for training, stage, totals in zip(
            busy, stages, evaluator.budget.spend(stages), strict=True
        ):
            training.finish(stage, totals)


def measure_reply(
    evaluator: Evaluator, reply: Strategy, earlier: Strategy | None, field: Mix, games: float
) -> tuple[ScoreRow, list[PlayerRow], Estimate]:
    """Measure a trained reply on fresh games.

    Returns its row, a row for each player at its table, and its gain over `earlier`, which is the
    same policy from earlier in its training.
    """
    setup, games = evaluator.setup, games if earlier is None else games / 2
    table = setup.field_table(reply, field)
    score = Score(table, evaluator.games_each(games, field=field))
    [totals] = evaluator.budget.play([AllMetrics(table, score.games)])
    row, late_gain = score.row(reply, score.kept(totals)), Estimate(None)
    if earlier:
        [before] = evaluator.trials([earlier], field, games)
        late_gain = evaluator.gain(row[setup.objective], before.estimate)
    read = TableTotals(table, totals)
    players = [
        PlayerRow(one.name, one.spelled, read.of_player(number))
        if not others
        else PlayerRow("drawn from the field", "", read.of_player(number))
        for number, (one, *others) in enumerate(mix.strategies for mix in table.players)
    ]
    return row, players, late_gain


def _initial_weights(
    setup: Setup,
    start: Weights | None,
    moves: Repertoire,
    choices: Choices,
) -> Weights:
    """The weights that a training starts with, labelled with what it is training for."""
    changes, *others = (
        dict(sorted(rules.changes.items())) for rules in (setup.rules, *choices.also)
    )
    width = choices.width_from(start)
    trained_for = setup.game.name, changes, setup.team, moves, setup.objective.name, others
    across = {name: list(values) for name, values in choices.across.items()}
    about = About(*trained_for, width, partners=setup.partners.value, across=across)
    return initial_weights(about, setup.seed, start)
