"""The vector code of `advise`, which finds a position in a game and plays on from it."""
