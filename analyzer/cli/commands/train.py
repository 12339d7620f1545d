from typing import Any

import click

from analyzer.cli.options import study_options
from analyzer.cli.output import run_and_print, run_study


@click.command()
@click.option(
    "--field",
    multiple=True,
    metavar="STRATEGY[@WEIGHT]",
    help="Learn a best reply to these. Repeat it for a mix.",
)
@click.option("--start", metavar="STRATEGY", help="Go on from expert, or from a policy.npz.")
@click.option(
    "--attacker",
    "attackers",
    multiple=True,
    metavar="FILE",
    help="Let a trained attacker join the league. Repeat it for more.",
)
@click.option("--rounds", metavar="N", help="Harden --start in N rounds of attack and defence.")
@click.option("--width", metavar="N", help="Units in each layer: 64 (default), 128, 192 or 256.")
@click.option(
    "--also",
    multiple=True,
    metavar="OPTION=VALUE,...",
    help="Train with these changes to the rules too. Repeat it for more sets.",
)
@click.option(
    "--across",
    multiple=True,
    metavar="OPTION=VALUES",
    help="Train under rules drawn from these, as players=2:8. Repeat it for more options.",
)
@click.option(
    "--hyperparameter",
    "hyperparameters",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set learning_rate, first_entropy_bonus, last_entropy_bonus, kl_penalty, gae_lambda, "
    "weight_decay or batch.",
)
@study_options("opponents", "pair", "partners", "budget", without=("games",))
def train(**raw: Any) -> None:
    """What is strong play, or what beats these opponents best?

    It trains a small neural network, whose file can be named like any strategy. That is
    DIR/policy.npz with --out, and otherwise a new file in the current folder. With --field it
    learns a best reply, on a million games. Without, it trains in a league for play that is hard
    to exploit, on 5 million. --budget changes either.

    \b
    bluff train --field adaptive --out reply
    bluff train --start expert --rule players=6 --out six
    """
    if raw["out"] is not None:
        run_study("train", raw)
        return
    from analyzer.cli.keeping import train_and_keep

    run_and_print(train_and_keep, raw)
