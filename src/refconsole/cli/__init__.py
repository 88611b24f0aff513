"""The command-line programs, one module each. This is the only package that imports the games."""
