from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_study


@click.command()
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@click.option("--per-game", metavar="FILE", help="Write a row per game: .csv, .csv.gz or .parquet.")
@click.option("--per-move", metavar="FILE", help="Write the record of every move, in the same way.")
@study_options("roster", "team", "partners", "precision")
def simulate(**raw: Any) -> None:
    """How do these players fare at one table?

    The last strategy named fills the seats that are left. It plays a million games unless --games
    says otherwise.

    \b
    bluff simulate liar honest
    bluff simulate mine=threshold:bluff_rate=20% skeptic --rule pass_price=2
    """
    run_study("simulate", raw)
