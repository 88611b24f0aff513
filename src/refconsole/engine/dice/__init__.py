"""This package has the notation for dice, the questions that a rule asks, and the answers that it gets."""
