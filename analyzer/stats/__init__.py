"""Totals to estimates and intervals. Nothing here knows the game."""
