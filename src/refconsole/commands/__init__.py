"""The command language: splitting, reading, spelling, completing and explaining it."""
