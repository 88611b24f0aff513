"""This package makes the printed sheets, which hold all that a table needs to play on with pencils."""
