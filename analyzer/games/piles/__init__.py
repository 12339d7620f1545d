"""What dice and Cheat share: a pile that the loser of a call picks up, and places."""
