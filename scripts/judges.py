"""Learns the shipped judges again, which gives the same bytes on any machine.

Run it with `.venv/bin/python` after a change to `expert` or to how a judge is learned. Name games
to learn only theirs.
"""

import sys

from analyzer.cli.progress import Progress
from analyzer.engine.table import Mix
from analyzer.games import GAMES, read_rules
from analyzer.learning.judge import store, training
from analyzer.learning.judge.case import Case
from analyzer.runner.cpus import usable_cpus
from analyzer.strategies.catalog import Catalog

# Stakes make many more moves to learn. Other games get as many decisions as any judge does.
_DECISIONS_WITH_STAKES = 32_000_000


def shipped_case(game: str) -> Case:
    """A game's default rules and objective, against `expert`."""
    rules, expert = read_rules(GAMES[game], {}), Mix.of(Catalog().read_built_in("expert"))
    return Case(rules, (expert,) * (rules.players - 1), rules.objective(None))


def main(games: list[str]) -> None:
    for case in map(shipped_case, games or GAMES):
        decisions = _DECISIONS_WITH_STAKES if case.rules.game.has.stakes else None
        with Progress() as progress:
            judge = training.learn(case, decisions, usable_cpus(), progress)
        assert judge
        (store.SHIPPED / store.file_name(case)).write_bytes(store.as_file(judge))
        print(f"{store.file_name(case)}: learned from {judge.games:,} games", flush=True)
    current = {store.file_name(shipped_case(game)) for game in GAMES}
    for path in store.SHIPPED.iterdir():
        if path.name not in current:
            path.unlink()


if __name__ == "__main__":
    main(sys.argv[1:])
