"""The positions of a record's games, and the case whose judge prices them."""

from collections.abc import Sequence

from analyzer.engine.family import Strategy
from analyzer.engine.kernels import kernel_for
from analyzer.engine.script import ScriptedPlayers
from analyzer.engine.table import Mix
from analyzer.learning.judge.case import Case
from analyzer.learning.judge.positions import Positions, positions_in
from analyzer.records.scripts import Scripts
from analyzer.rules.spec import Rules
from analyzer.runner.watcher import Watcher
from analyzer.strategies.families.policy.expert import expert_for
from analyzer.strategies.judging.witness import Witness
from analyzer.studies.setup import Setup
from analyzer.studies.sources import is_trained_for


def case_for(setup: Setup, field: Mix, rules: Rules) -> Case:
    """The case of one seat against a field, for the objective of a study."""
    others = setup.field_table(field, field, rules).players[1:]
    return Case(rules, others, rules.objective(setup.chosen_objective))


def untrained_notes(tables: Sequence[Rules]) -> list[str]:
    """A note on what costs mean, if `expert` was not trained for all of these rules."""
    if all(is_trained_for(expert_for(rules), rules) for rules in tables):
        return []
    return [
        "expert was not trained for these rules, and may play them poorly. Costs are measured from "
        "its choices all the same, so a mistake that it makes too costs nothing."
    ]


def prepare(rules: Rules, watcher: Watcher) -> None:
    """Compile or load the kernel of `followed`, and say so if that will take a while."""
    compiling = "Compiling the engine for the judge; later runs will skip this."
    kernel_for(rules, (Witness,), lambda: watcher.note(compiling), script=ScriptedPlayers)


def followed(scripts: Scripts, logged: bool = False, with_plays: bool = True) -> Positions:
    """Every decision of some legal games, of every seat. With `logged`, events are kept too.

    A game that is stopped ends with the position that comes next, which has no move. If its last
    row is a play, all who may challenge that out of turn first let it go. `with_plays` is as
    for `positions_in`.
    """
    rows, players = int(scripts.lengths.sum()), scripts.rules.players
    # A row leads to at most a pass by each seat, and the end of a round.
    log = rows * (players + 3) if logged else -1
    # Where `expert` breaks ties at random, no choice among them is a departure from its moves.
    values = {"any_tie": expert_for(scripts.rules).about.ties == "random"}
    games = scripts.seated(Mix.of(Strategy(Witness.name, Witness, values)), log)
    return positions_in(games, len(scripts), rows * players, with_plays)
