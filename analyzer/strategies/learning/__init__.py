"""What `adaptive` learns of its opponents, and how it values a position.

The constants here were fitted by search against `threshold` fields: see docs/strategies.md.
"""
