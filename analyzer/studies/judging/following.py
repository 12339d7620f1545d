"""The positions of a record's games, and the case whose judge prices them."""

from analyzer.engine.family import Strategy
from analyzer.engine.kernels import kernel_for
from analyzer.engine.table import Mix
from analyzer.learning.judge.case import Case
from analyzer.learning.judge.positions import Positions, positions_in
from analyzer.records.scripts import Scripts
from analyzer.rules.spec import Rules
from analyzer.runner.watcher import Watcher
from analyzer.strategies.judging.witness import Witness
from analyzer.studies.setup import Setup


def case_for(setup: Setup, field: Mix, rules: Rules) -> Case:
    """The case of one seat against a field, for the objective of a study."""
    others = setup.field_table(field, field, rules).players[1:]
    return Case(rules, others, rules.objective(setup.chosen_objective))


def prepare(rules: Rules, watcher: Watcher) -> None:
    """Compile or load the kernel of `followed`, and say so if that will take a while."""
    compiling = "Compiling the engine for the judge; later runs will skip this."
    kernel_for(rules, (Witness,), lambda: watcher.note(compiling), follows_script=True)


def followed(scripts: Scripts, logged: bool = False) -> Positions:
    """Every decision of some legal games, of every seat. With `logged`, events are kept too.

    A game that is stopped ends with the position that comes next, which has no move. If its last
    row is a play, all who may challenge that out of turn first let it go.
    """
    rows, players = int(scripts.lengths.sum()), scripts.rules.players
    # A row leads to at most a pass by each seat, and the end of a round.
    log = rows * (players + 3) if logged else -1
    games = scripts.seated(Mix.of(Strategy(Witness.name, Witness, {})), log)
    return positions_in(games, len(scripts), room=rows * players)
