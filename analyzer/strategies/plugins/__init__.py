"""Users' own strategies: ordinary functions about one game, compiled by Numba."""
