"""What runs save: result folders, per-game files and checkpoints, from any release."""
