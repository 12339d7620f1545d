from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_study


@click.command()
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@click.option(
    "--vary",
    multiple=True,
    metavar="OPTION=VALUES",
    help="A rule option, with FROM:TO:STEP or a list. Repeat it for a grid.",
)
@study_options("budget", "learn", "partners", without=("games", "seating"))
def audit(**raw: Any) -> None:
    """Are these rules fair, and is bluffing worth it under them?

    It searches the families of the strategies named, or else threshold. It plays at most 300
    million games, shared among the sets of rules, unless --budget says otherwise. At that budget or
    more it also learns strong play and looks for collusion, on 6 million games for each set.

    \b
    bluff audit --game dice
    bluff audit --vary pass_price=0,1,3
    """
    run_study("audit", raw)
