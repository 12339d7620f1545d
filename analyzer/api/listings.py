"""The functions `list_strategies` and `list_rules`."""

import pandas as pd

from analyzer.api.arguments import Plugins, public
from analyzer.games import GAMES, read_game
from analyzer.inputs import plugins as own_strategies
from analyzer.report.listings import game_listing, strategy_listing
from analyzer.schema.codec import Json


@public
def list_strategies(*, parameters: bool = False, plugins: Plugins = None) -> pd.DataFrame:
    """List every strategy that can be named, as `bluff strategies` does.

    Args:
        parameters: Gives a row for each parameter of each family instead.
        plugins: Your own strategies, as files or as functions, to list with the others.

    Returns:
        A row for each family and preset, with its `name`, its `family`, its `strategy` written
        out, and the family's `summary`. With `parameters`, the columns are `family` and those
        of `list_rules`.

    Example:
        >>> listed = analyzer.list_strategies().set_index("name")
        >>> listed.family["liar"]
        'threshold'
    """
    own = own_strategies.Plugins()
    own.add(plugins)
    catalog = own.catalog()
    if parameters:
        families = [(one.name, one.summary, one.options()) for one in catalog.families.values()]
        return _option_table(strategy_listing(families, catalog.presets)[1])
    strategies = map(catalog.build, catalog.names)
    return pd.DataFrame(
        [(one.name, one.family.name, one.spelled, one.family.summary) for one in strategies],
        columns=["name", "family", "strategy", "summary"],
    )


@public
def list_rules(game: str | None = None) -> pd.DataFrame:
    """List every rule option, as `bluff rules` does.

    Args:
        game: One game, such as "cheat". By default, all of them.

    Returns:
        A row for each option, with its `game`, `name`, `default` and `meaning`, and either its
        range from `low` to `high` or its `choices`.

    Example:
        >>> analyzer.list_rules("chips").set_index("name").default["buy_in"]
        100
    """
    games = list(GAMES.values()) if game is None else [read_game(game)]
    return _option_table(game_listing(games)[1])


def _option_table(rows: list[Json]) -> pd.DataFrame:
    # Each default keeps its own type, so that it can be passed back as it is.
    return pd.DataFrame(rows).assign(
        default=pd.Series([row["default"] for row in rows], dtype=object)
    )
