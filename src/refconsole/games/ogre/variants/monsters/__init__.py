"""Giant monsters. Each type of monster is defined by its figures and a list of named abilities."""
