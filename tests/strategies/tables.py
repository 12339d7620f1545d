"""Tables that all run on one kernel for each game, which holds every family."""

from analyzer.engine.play import play_outcomes
from analyzer.engine.table import Mix
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.schema.codec import to_json
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families import built_in
from analyzer.studies import lineup
from analyzer.studies.replay import ReplayRequest
from analyzer.studies.setup import Setup
from tests.strategies.stooges import Conjurer, Peeker

FAMILIES = list(built_in())
CATALOG = Catalog([Conjurer, Peeker])
EVERYONE = [CATALOG.build(name) for name in CATALOG.families]


def setup(game, **options):
    read = Setup.read({"game": game, "seed": 1, **options}, CATALOG, games=1)
    return read.among(EVERYONE)


def table(game, players, **options):
    return lineup.seat(setup(game, **options), players).table


def replay(game, players, index, **options):
    study, pool = ReplayRequest.read(setup(game, **options), players, index), Threads(1)
    try:
        return to_json(study.play(Runner(pool)))
    finally:
        pool.close()


def interval(game, player, field, games, **options):
    """The 95% interval of a player's objective against a field."""
    study = setup(game, **options)
    seated = study.field_table(CATALOG.read(player), Mix.of(CATALOG.read(field)))
    each = play_outcomes(seated, 0, games).of_player(0, study.objective)
    groups = each.reshape(-1, seated.group).mean(axis=1)
    margin = 1.96 * groups.std(ddof=1) / len(groups) ** 0.5
    return groups.mean() - margin, groups.mean() + margin
