"""The append-only record of a game, and the states that it folds into."""
