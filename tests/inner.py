"""Ways in below the public functions, for tests that need a watcher, a request or a page."""

import analyzer
from analyzer.api.registry import COMMANDS, RESULT_TYPES
from analyzer.execution import batch
from analyzer.inputs import experiment


def run_command(command, options, watcher=None):
    return RESULT_TYPES[command]._play(options, watcher)


def run_batch(options, watcher):
    return analyzer.RunResult._ended(batch.run_batch(COMMANDS, options, watcher))


def read_request(command, options):
    return COMMANDS[command].read(options)


def read_experiment(file, overrides):
    return experiment.read_experiment(file, overrides, {n: c.accepted for n, c in COMMANDS.items()})


def page_of(result):
    """Of a result, or of its JSON."""
    return (analyzer.Result(result) if isinstance(result, dict) else result)._page
