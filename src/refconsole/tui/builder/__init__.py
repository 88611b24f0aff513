"""The scenario builder."""
