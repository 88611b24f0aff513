"""A forecast plays a game to its end many times, to tell how it is likely to go."""
