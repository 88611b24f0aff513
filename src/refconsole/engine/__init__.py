"""The engine holds what every game shares. It knows no particular game, and no file, clock or screen."""
