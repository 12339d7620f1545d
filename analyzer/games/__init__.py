"""A package for each game. Nothing here imports a game's turn until it is played."""

from analyzer.errors import InputError
from analyzer.games.cheat.options import CHEAT, CHEAT_ROUNDS
from analyzer.games.chips.options import CHIPS
from analyzer.games.dice.options import DICE, DICE_STRICT
from analyzer.rules.options import OptionValue, read_options
from analyzer.rules.spec import GameSpec, Rules
from analyzer.text.words import find_name, read_name, settings

GAMES = {game.name: game for game in (CHIPS, DICE, DICE_STRICT, CHEAT, CHEAT_ROUNDS)}


def read_game(raw: object) -> GameSpec:
    """The game of that name, or the chip game for None."""
    return CHIPS if raw is None else GAMES[read_name("game", raw, GAMES)]


def read_changes(game: GameSpec, raw: object) -> dict[str, OptionValue]:
    """The options set in a mapping or in `OPTION=VALUE` texts, each checked by itself."""
    pairs = settings("rule option", raw)
    for name, _ in pairs:
        owners = [other.name for other in GAMES.values() if find_name(name, _names(other))]
        if owners and game.name not in owners:
            raise InputError(
                f"{name} is a rule option of {' and '.join(owners)}, not of {game.name}, "
                f"whose options are: {', '.join(_names(game))}."
            )
    return read_options("rule option", game.options, pairs)


def read_rules(game: GameSpec, raw: object = None) -> Rules:
    """A game's default rules, with the changes that `raw` gives."""
    return Rules(game, game.defaults | read_changes(game, raw))


def _names(game: GameSpec) -> list[str]:
    return [option.name for option in game.options]
