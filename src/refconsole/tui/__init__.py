"""The Textual console."""

import os

# Textual holds each paint for its frame timer, and reads this as it is imported. The timer stops when idle.
os.environ.setdefault("TEXTUAL_FPS", "2000")
