"""The programs, and the only place that names a game."""
