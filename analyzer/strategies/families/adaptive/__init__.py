"""The family `adaptive`, with what it learns of its opponents and how it values a position.

The constants here were fitted by search against `threshold` fields: see docs/strategies.md.
"""

from analyzer.strategies.families.adaptive.family import Adaptive

__all__ = ["Adaptive"]
