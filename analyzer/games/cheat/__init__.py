"""Cheat, the classic card game."""
