"""Stepping through a saved game."""
