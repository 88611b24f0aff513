"""This package makes everything that is shown in a browser or on paper, from the games' views."""
