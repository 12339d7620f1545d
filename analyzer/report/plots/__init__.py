"""What there is to draw of each command's result: one module a command, named after it.

Such a module gives `plots(result) -> list[Plot]`, the most telling first. Nothing here uses pyplot
or changes Matplotlib's settings, so drawing is safe in notebooks and threads.
"""

import importlib
import importlib.util

from analyzer.report.plots.canvas import Plot
from analyzer.report.words import Json


def plots_for(result: Json) -> list[Plot]:
    module = f"{__name__}.{result['command']}"
    if not importlib.util.find_spec(module) or not result["games"]:
        return []
    found: list[Plot] = importlib.import_module(module).plots(result)
    return found
