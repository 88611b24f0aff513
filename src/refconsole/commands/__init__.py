"""This package is the command language. It splits, reads and completes a typed line, and writes the help."""
