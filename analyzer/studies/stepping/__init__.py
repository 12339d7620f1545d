"""Games in which some seats are played from outside the engine, a move at a time."""
