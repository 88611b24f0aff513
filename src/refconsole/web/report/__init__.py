"""The after-action report: one reading of the game, written as HTML, Markdown or CSV."""
