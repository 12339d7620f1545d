from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_study


@click.command()
@click.argument("record", required=False)
@click.option("--player", metavar="NAME", help="Whose moves.  [default: all whose items are known]")
@click.option(
    "--field",
    multiple=True,
    metavar="STRATEGY[@WEIGHT]",
    help="Whom they are taken to face. Repeat it for a mix.  [default: expert]",
)
@study_options("opponents", without=("games", "seating", "scheduler", "detail"))
def review(**raw: Any) -> None:
    """Which of my moves were mistakes?

    RECORD is a table of moves, or a folder that play or replay saved. Each move is given a cost,
    from only what its player could know. Under other rules than a game's defaults, or against
    another field, the first run takes about a minute more.

    \b
    bluff review friday.csv --player Ann --out review
    """
    run_study("review", raw)
