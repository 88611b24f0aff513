"""This package has the rules that every game shares."""
