"""The clock for a game that must end on time. The time that is booked for the game is its "slot"."""
