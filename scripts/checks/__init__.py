"""What scripts/verify runs. Each module has `checks`, which yields a line and a verdict."""
