"""A neural network that `train` has fitted. docs/learning.md describes it."""

from analyzer.strategies.families.policy.family import Policy

__all__ = ["Policy"]
