from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_study


@click.command()
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@click.option("--index", metavar="I", help="Which game, counting from 0.  [default: 0]")
@click.option("--move", "moves", multiple=True, help="The next move of a seat that is named me.")
@click.option("--deal", multiple=True, metavar="HAND", help="With me: the hand of the next seat.")
@study_options(
    "roster",
    "team",
    "partners",
    without=("games", "objective", "scheduler", "resume", "svg", "detail"),
)
def replay(**raw: Any) -> None:
    """What happened in one game of a simulate run?

    Give the strategies, rules, teams, seating and seed of that run.

    \b
    bluff replay liar honest --seed 1 --index 42
    """
    run_study("replay", raw)
