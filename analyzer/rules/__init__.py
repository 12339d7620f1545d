"""What any game declares: its options, what it has, and what is counted in it."""
