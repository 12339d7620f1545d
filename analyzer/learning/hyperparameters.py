"""The settings of the learner that a user may change. docs/learning.md has their defaults."""

from collections.abc import Mapping
from dataclasses import replace

from analyzer.learning.learner import Schedule
from analyzer.rules.options import Option, OptionValue

# The defaults here give only the types, as each kind of training has its own.
HYPERPARAMETERS = (
    Option("learning_rate", 0.0, 1e-6, 0.1),
    Option("first_entropy_bonus", 0.0, 0, 1),
    Option("last_entropy_bonus", 0.0, 0, 1),
    Option("kl_penalty", 0.0, 0, 1),
    Option("gae_lambda", 0.0, 0, 1),
    Option("weight_decay", 0.0, 0, 1),
    Option("batch", 0, 96, 12_288),
)


def tuned(schedule: Schedule, batch: int, given: Mapping[str, OptionValue]) -> tuple[Schedule, int]:
    """Return a schedule and the games in an update, with the hyperparameters that were given."""
    changes = {name: float(value) for name, value in given.items()}
    batch = int(changes.pop("batch", batch))
    return replace(schedule, **changes), batch
