"""Giant monsters: each is data plus named abilities."""
