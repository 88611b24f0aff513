"""The journal keeps every step of a game, and only ever grows. The board at any step is rebuilt from it."""
