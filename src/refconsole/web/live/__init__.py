"""This package renders the live pages, which follow a session file: the players' and the scoreboard."""
