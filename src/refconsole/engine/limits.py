"""Limits on what a user can type or add, all far above real use."""

LINE_LENGTH = 10_000
TEXT_LENGTH = 2_000
NAME_LENGTH = 60
LABEL_LENGTH = 24
UNITS = 2_000
SIDES = 20
PLAYERS = 200
STEPS = 250_000
NUMBER = 99_999
DICE = 100
FACES = 1_000
ODDS_BRANCHES = 5_000

ROWS = 200
"""Of a scenario's objectives, its reinforcements, and each table within them."""

OPEN_DECLARATIONS = 40
"""For each seat."""
CLOSED_DECLARATIONS = 500
"""How many of those that were sent back a session remembers."""
DECLARATION_LENGTH = 2_000
DECLARATION_WORDS = 100
SEAT_SECONDS = 3, 0.25
"""Of work for one seat: a burst, and then so much each second."""
