from typing import Any

import click

from analyzer.cli.options import options


@click.command()
@click.argument("strategy", default="expert")
@click.option(
    "--seed", metavar="N", help="Fixes its draws. Keep it from players.  [default: drawn]"
)
@options("game", "rules", "plugins")
def bot(**raw: Any) -> None:
    """Let a game server use a strategy.

    It reads a question from each line of standard input, and writes a move as a line of standard
    output, both in JSON. A question has the keys game, player, asked (challenge or turn) and rows,
    which is the record of that game so far. STRATEGY is by default expert.

    \b
    bluff bot club --game cheat
    """
    from analyzer.cli.serving import serve

    serve({name: value for name, value in raw.items() if value})
