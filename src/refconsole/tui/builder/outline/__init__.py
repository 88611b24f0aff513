"""The outline shows the whole scenario as one list of things to change."""
