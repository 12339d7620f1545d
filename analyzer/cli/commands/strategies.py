import click

from analyzer.cli.options import options
from analyzer.cli.output import print_listing


@click.command()
@options("plugins", "format")
def strategies(plugins: tuple[str, ...], form: str) -> None:
    """List the strategies and their parameters."""
    from analyzer.inputs.plugins import Plugins
    from analyzer.report.listings import strategy_listing

    own = Plugins()
    own.add(plugins)
    catalog = own.catalog()
    families = [(f.name, f.summary, f.options()) for f in catalog.families.values()]
    print_listing(form, *strategy_listing(families, catalog.presets))
