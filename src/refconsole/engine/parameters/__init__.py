"""This package has the types of an action's parameters. Each reads typed words and offers candidates."""
