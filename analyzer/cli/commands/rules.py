import click

from analyzer.cli.options import options
from analyzer.cli.output import print_listing


@click.command()
@click.option("--game", metavar="GAME", help="List only this game.")
@options("format")
def rules(game: str | None, form: str) -> None:
    """List the games and their rule options."""
    from analyzer.games import GAMES, read_game
    from analyzer.report.listings import game_listing

    print_listing(form, *game_listing([read_game(game)] if game else list(GAMES.values())))
