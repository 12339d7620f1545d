"""Each game's options and figures, declared once."""

from analyzer.errors import InputError
from analyzer.rules.chips import CHIPS
from analyzer.rules.dice import DICE, DICE_STRICT
from analyzer.rules.game import Game, Rules
from analyzer.rules.options import OptionValue, read_options
from analyzer.rules.words import find_name, read_name, settings

GAMES = {game.name: game for game in (CHIPS, DICE, DICE_STRICT)}


def read_game(typed: object) -> Game:
    return CHIPS if typed is None else GAMES[read_name("game", typed, GAMES)]


def read_changes(game: Game, typed: object) -> dict[str, OptionValue]:
    """The options set in a mapping or in `OPTION=VALUE` texts, each checked by itself."""
    pairs = settings("rule option", typed)
    for name, _ in pairs:
        owners = [other.name for other in GAMES.values() if find_name(name, _names(other))]
        if owners and game.name not in owners:
            raise InputError(
                f"{name} is a rule option of {' and '.join(owners)}, not of {game.name}, "
                f"whose options are: {', '.join(_names(game))}."
            )
    return read_options("rule option", game.options, pairs)


def read_rules(game: Game, typed: object = None) -> Rules:
    defaults = {option.name: option.default for option in game.options}
    return Rules(game, defaults | read_changes(game, typed))


def _names(game: Game) -> list[str]:
    return [option.name for option in game.options]
