"""The study `evolve`."""
