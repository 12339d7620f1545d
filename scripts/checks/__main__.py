import importlib
import pkgutil
import sys
from pathlib import Path

import click

NAMES = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name[0] != "_"]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    """Run the checks that are too heavy for the tests, or some of them."""
    failures = 0
    for name in names or NAMES:
        click.echo(name)
        for line, passed in importlib.import_module(f"scripts.checks.{name}").checks():
            click.echo(f"  {'ok    ' if passed else 'FAILED'} {line}")
            failures += not passed
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main(prog_name="scripts/verify")
