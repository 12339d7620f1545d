from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import play


@click.command()
@click.argument("strategies", nargs=-1, metavar="[STRATEGY[@WEIGHT]]...")
@click.option("--generations", metavar="N", help="How many to follow.  [default: 200]")
@click.option(
    "--population", metavar="N", help="So many players, by a Moran process.  [default: endless]"
)
@click.option(
    "--mutation", metavar="CHANCE", help="That a player takes any strategy.  [default: 0]"
)
@click.option("--selection", metavar="X", help="How much payoffs count.  [default: 1]")
@study_options("roster", without=("seating",))
def evolve(**raw: Any) -> None:
    """Which strategies spread if players copy winners?

    It plays every table that the strategies can make, 24,000 games each unless --games says
    otherwise, and then follows a population of them. Weights are the first shares. With none
    named, the six threshold presets start level.

    \b
    bluff evolve
    bluff evolve honest@0.9 liar@0.1 --population 50 --mutation 1%
    """
    from analyzer.api.evolve import EvolveResult

    play(EvolveResult._command, raw)
