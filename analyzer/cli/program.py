"""Reads the command line, runs a subcommand, and turns a failure into a message and a status."""

import importlib
import os
import pkgutil
import sys

import click

from analyzer.callers import on_command_line
from analyzer.cli import STOPPED, commands
from analyzer.errors import InputError, RunError, unknown
from analyzer.version import VERSION

# The headings under which --help lists the commands. Any other command comes last.
_GROUPS = {
    "Play, and learn to play": ("play", "review", "advise", "chart", "replay"),
    "Measure strategies": ("simulate", "compare", "tournament", "sweep", "bankroll", "evolve"),
    "Find strong play, and test it": ("optimize", "train", "exploit", "equilibrium"),
    "Design and run a game": ("audit", "profile", "bot"),
    "Run batches, and look things up": ("run", "report", "strategies", "rules"),
}


class _CommandGroup(click.Group):
    """Finds each subcommand in `cli/commands/`, and imports it only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names = self.list_commands(ctx)
        rest = tuple(name for name in names if not any(name in one for one in _GROUPS.values()))
        widest = max(map(len, names))
        for title, group in (_GROUPS | ({"Other": rest} if rest else {})).items():
            summaries = (self.get_command(ctx, name).get_short_help_str(200) for name in group)
            with formatter.section(title):
                padded = (name.ljust(widest) for name in group)
                formatter.write_dl(list(zip(padded, summaries, strict=True)))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = cmd_name.lower()
        if name not in self.list_commands(ctx):
            raise unknown("command", cmd_name, self.list_commands(ctx))
        command: click.Command = getattr(
            importlib.import_module(f"{commands.__name__}.{name}"), name
        )
        return command


@click.group(
    cls=_CommandGroup,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "token_normalize_func": lambda token: token.lower().replace("_", "-"),
    },
)
@click.version_option(VERSION, prog_name="bluff")
def bluff() -> None:
    """Play millions of games of Bluff between strategies, and see which do best.

    Start with `bluff simulate`. Each command has its own --help.
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        with on_command_line(), bluff.make_context("bluff", arguments) as context:
            bluff.invoke(context)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (InputError, RunError) as error:
        _print_error(f"Error: {error}")
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt as stopped:
        _print_error(str(stopped) or "Stopped.")
        return STOPPED
    except BrokenPipeError:
        # The reader closed the pipe. Python would complain again as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _print_error(message: str) -> None:
    from analyzer.report.words import plain

    click.echo("\n".join(map(plain, message.split("\n"))), err=True)
