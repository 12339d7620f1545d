"""One question a module: which tables to play, and what their totals mean."""
