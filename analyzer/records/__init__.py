"""Records of games, with a row for each move: writing them, and reading and checking them."""
