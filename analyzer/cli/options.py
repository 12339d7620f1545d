"""The options that commands share. They pass on what was typed, and the study checks it."""

from collections.abc import Callable
from typing import Any

import click

from analyzer.games import GAMES

Callback = Callable[..., None]

# The positional and keyword arguments of `click.option`, by the name that `options` takes.
_OPTIONS: dict[str, tuple[tuple[str, ...], dict[str, Any]]] = {
    "field": (
        ("--field",),
        {
            "multiple": True,
            "metavar": "STRATEGY[@WEIGHT]",
            "help": "Who fills the other seats. Repeat it for a mix.  [default: threshold]",
        },
    ),
    "opponents": (
        ("--opponent", "opponents"),
        {
            "multiple": True,
            "metavar": "STRATEGY",
            "help": "In place of --field: one for each other seat, who always sits at the table.",
        },
    ),
    "roster": (
        ("--roster",),
        {"multiple": True, "metavar": "FILE.csv", "help": "Add the strategies in a spreadsheet."},
    ),
    "team": (
        ("--team",),
        {"multiple": True, "metavar": "NAME,NAME", "help": "Seat these players as partners."},
    ),
    "pair": (
        ("--team",),
        {"metavar": "2", "help": "Take two seats, which share what they win."},
    ),
    "partners": (
        ("--partners",),
        {"metavar": "SEATS", "help": "Where a team sits: together (default), apart or anywhere."},
    ),
    "learn": (
        ("--learn",),
        {"metavar": "N", "help": "Games for training policies, on top of --budget; 0 is none."},
    ),
    "precision": (
        ("--precision",),
        {
            "metavar": "X",
            "help": "Stop once the answer is known to within X either side: 0.1 chips, or 0.5%.",
        },
    ),
    "budget": (("--budget",), {"metavar": "N", "help": "The most games to play in all, as 5e7."}),
    "game": (("--game",), {"metavar": "GAME", "help": f"{', '.join(GAMES)}.  [default: chips]"}),
    "rules": (
        ("--rule", "rules"),
        {"multiple": True, "metavar": "OPTION=VALUE", "help": "Change a rule; see `bluff rules`."},
    ),
    "games": (("--games",), {"metavar": "N", "help": "Games for each table, as 1e6 or 2.5M."}),
    "seed": (("--seed",), {"metavar": "N", "help": "Repeats a run.  [default: drawn, and shown]"}),
    "seating": (
        ("--seating",),
        {"metavar": "SEATING", "help": "balanced (default): all orders; fixed: as listed."},
    ),
    "objective": (
        ("--objective",),
        {"metavar": "FIGURE", "help": "net_chips, win_rate or loss_rate: what counts as better."},
    ),
    "plugins": (
        ("--plugin", "plugins"),
        {"multiple": True, "metavar": "FILE.py", "help": "Load strategies of your own."},
    ),
    "threads": (("--threads",), {"metavar": "N", "help": "[default: every CPU]"}),
    "scheduler": (
        ("--scheduler",),
        {"metavar": "ADDRESS", "help": "Play on a Dask cluster: tcp://HOST:PORT, or local."},
    ),
    "format": (
        ("--format", "form"),
        {
            "type": click.Choice(["table", "json", "csv"], case_sensitive=False),
            "default": "table",
            "help": "What to print.",
        },
    ),
    "out": (("--out",), {"metavar": "DIR", "help": "Save JSON, CSV, plots and report.html here."}),
    "overwrite": (("--overwrite",), {"is_flag": True, "help": "Replace the result in DIR."}),
    "resume": (("--resume",), {"is_flag": True, "help": "Go on with the run in DIR."}),
    "svg": (("--svg",), {"is_flag": True, "help": "Save the plots as SVG too."}),
    "detail": (
        ("--detail/--no-detail",),
        {"default": None, "help": "Also gather what only plots need.  [default: on with --out]"},
    ),
}

WHAT_TO_PLAY = ("game", "rules", "games", "seed", "seating", "objective", "plugins")
HOW_TO_RUN = ("threads", "scheduler", "format", "out", "overwrite", "resume", "svg", "detail")


def options(*names: str) -> Callable[[Callback], Callback]:
    """A decorator that adds the shared options with these names to a command, in this order."""

    def decorate(command: Callback) -> Callback:
        for name in reversed(names):
            flags, settings = _OPTIONS[name]
            command = click.option(*flags, **settings)(command)
        return command

    return decorate


def study_options(*own: str, without: tuple[str, ...] = ()) -> Callable[[Callback], Callback]:
    """A decorator that adds the options named in `own`, then those of all studies but `without`."""
    return options(*own, *(name for name in WHAT_TO_PLAY + HOW_TO_RUN if name not in without))
