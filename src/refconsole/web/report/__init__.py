"""This package reads a game once, and writes its after-action report as HTML, Markdown or CSV."""
