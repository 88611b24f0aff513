"""What every game shares. Knows no game, file, clock or screen."""
