"""The card game, played for chips."""
