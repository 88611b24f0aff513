"""This package checks, phrases and measures text."""
