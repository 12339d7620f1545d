from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_study


@click.command()
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]")
@click.option(
    "--field",
    multiple=True,
    metavar="STRATEGY[@WEIGHT]",
    help="Its opponents while it is watched. Repeat it for a mix.  [default: threshold presets]",
)
@study_options("opponents")
def chart(**raw: Any) -> None:
    """How does a strategy play, on one page?

    It watches a strategy, by default expert, and sums it up in a card of percentages. With --out
    it saves a page to print, and chart.csv, which can be edited and named like any strategy.

    \b
    bluff chart --out card
    bluff chart adaptive --game dice-strict
    bluff chart --game cheat --rule ranks=adjacent
    """
    run_study("chart", raw)
