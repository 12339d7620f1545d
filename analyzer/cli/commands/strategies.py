import click

from analyzer.cli.options import options
from analyzer.cli.output import print_listing


@click.command()
@options("plugins", "format")
def strategies(plugins: tuple[str, ...], form: str) -> None:
    """List the strategies and their parameters."""
    from analyzer.api.plugins import Plugins
    from analyzer.report.listings import strategy_listing
    from analyzer.strategies.presets import PRESETS

    own = Plugins()
    own.add(plugins)
    families = [(f.name, f.summary, f.options()) for f in own.catalog().families.values()]
    print_listing(form, *strategy_listing(families, PRESETS))
