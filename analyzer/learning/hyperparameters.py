"""The settings of the learner that a user may change. docs/learning.md has their defaults."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from analyzer.learning.learner import Schedule
from analyzer.learning.optimizer import Method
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
    Option("optimizer", "adam", choices=get_args(Method)),
)


def tuned(schedule: Schedule, batch: int, given: Mapping[str, OptionValue]) -> tuple[Schedule, int]:
    """Return a schedule and the games in an update, with the hyperparameters that were given."""
    changes: dict[str, Any] = dict(given)
    batch = int(changes.pop("batch", batch))
    return replace(schedule, **changes), batch
