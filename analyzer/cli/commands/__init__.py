"""One module a command, each with a Click command of its own name."""
