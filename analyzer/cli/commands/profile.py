from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_study


@click.command()
@click.argument("record", required=False)
@click.option(
    "--player",
    multiple=True,
    metavar="NAME",
    help="Learn a strategy for this account alone too. Repeat it for more.",
)
@click.option("--seed", metavar="N", help="Decides which games are held out.  [default: 0]")
@study_options(without=("games", "seed", "seating", "plugins", "scheduler", "resume", "detail"))
def profile(**raw: Any) -> None:
    """Who plays here, how, and with whose help?

    RECORD is a table of the moves of many games. It gives each account's results, habits and skill,
    sorts the accounts into groups, and flags pairs who favour each other. With --out it saves a
    strategy for each group, and DIR/field.csv, which can be named as a strategy in any command.

    \b
    bluff profile march.csv.gz --out march
    bluff sweep march/field.csv --field march/field.csv --vary pass_price=1,2,3
    """
    run_study("profile", raw)
