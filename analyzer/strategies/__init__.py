"""The built-in families, presets, users' own strategies, and how all of them are named."""
