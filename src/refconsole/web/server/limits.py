"""How much the server takes from anyone."""

BODY_BYTES = 16 * 1024
ID_LENGTH = 200
VIEWERS = 500
"""Pages that follow the game at the common link. Seats have places of their own."""
PAGES_A_SEAT = 6
"""One more ends the oldest."""
PATIENCE_SECONDS = 10
"""For a request's body to arrive whole."""
IDLE_SECONDS = 30
"""For a connection to send its next request's headers."""
WRITES = 60, 20
"""A burst, and then so many a second: for each seat, and for each address that asks for one."""
READS = 120, 40
