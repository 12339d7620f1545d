"""Trains policies on games that the engine plays: against a field, or in a league."""
