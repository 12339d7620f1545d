"""The `Page` of each command."""
