"""This package has what a game shows, as plain data, and the filter that decides who may see it."""
