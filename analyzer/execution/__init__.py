"""Takes a command from its arguments to its saved result, alone or in a batch."""
