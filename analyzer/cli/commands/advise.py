from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_study


@click.command()
@click.option("--hand", metavar="ITEMS", help='Your cards or dice, as "K K 7 2".')
@click.option("--claim", metavar="PLAY", help='The play that you may challenge, as "2 K".')
@click.option(
    "--round",
    "--due",
    "round",
    metavar="VALUE",
    help="On your turn to lay: the round's value, or the rank that is due. "
    "Under ranks=adjacent, that of the last play.",
)
@click.option("--stake", metavar="N", help="The stake of the last play.")
@click.option("--left", metavar="N", help="The items that the last play's player has left.")
@click.option("--chips", metavar="N", help="Your chips.")
@click.option("--safe", metavar="N", help="The chips in the safe.")
@click.option("--pile", metavar="N", help="The items in the pile, including the last play.")
@click.option(
    "--seen",
    metavar="ITEMS",
    help="Cards that cannot have been in the claimant's hand: you laid them, or they were shown.",
)
@click.option("--record", metavar="FILE", help="The game so far, in place of all the above.")
@click.option("--player", metavar="NAME", help="Whom to advise in the record.")
@click.option("--as", "as_", metavar="STRATEGY", help="How you play otherwise.  [default: expert]")
@click.option(
    "--field",
    multiple=True,
    metavar="STRATEGY[@WEIGHT]",
    help="Who fills the other seats. Repeat it for a mix.  [default: expert]",
)
@click.option("--precision", metavar="X", help="Stop once every interval is within this.")
@study_options("opponents")
def advise(**raw: Any) -> None:
    """What should I do here?

    From a summary, it finds your position in simulated games, and plays them on after every
    sensible move. With neither --claim nor --round, it is your lead. What you leave out is averaged
    over. It looks through at most 1,200,000 games unless --games says otherwise. From a record, the
    judge prices the moves from all that has happened.

    \b
    bluff advise --hand "K K 7 2" --claim "1 K" --stake 25 --left 3
    bluff advise --hand "9 4 4 2" --claim "2 7" --seen "7 7 7"
    bluff advise --record game.csv --player Ann
    bluff advise --game dice-strict --hand "6 6 2"
    bluff advise --game cheat --hand "3 7 7 9 J K" --due 7
    """
    run_study("advise", raw)
