"""Printed sheets: all that a table needs to go on with pencils."""
