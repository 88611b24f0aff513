"""This package has the data that every game extends: the scenario, the state, labels and events."""
