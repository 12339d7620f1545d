"""Plays many games abreast. `table.Table` says what to play, and `play` plays it."""
