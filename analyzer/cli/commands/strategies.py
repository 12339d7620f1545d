import click

from analyzer.cli.options import options
from analyzer.cli.output import print_listing


@click.command()
@options("format")
def strategies(form: str) -> None:
    """List the strategies and their parameters."""
    from analyzer.report.listings import strategy_listing
    from analyzer.strategies.catalog import Catalog
    from analyzer.strategies.presets import PRESETS

    families = [(f.name, f.summary, f.options()) for f in Catalog().families.values()]
    print_listing(form, *strategy_listing(families, PRESETS))
