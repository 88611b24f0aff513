"""Imports Textual without its command palette, which the console does not use and which is slow to load."""

import sys
from importlib import import_module
from types import ModuleType

PALETTE = "textual.command"
NAMES = ("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider")
"""What the rest of Textual imports from it. With the palette switched off, it never uses them."""


def import_textual() -> None:
    if PALETTE in sys.modules:
        return
    stand_in = sys.modules[PALETTE] = ModuleType(PALETTE)
    vars(stand_in).update(dict.fromkeys(NAMES, object))
    try:
        import_module("textual.app")
    finally:
        del sys.modules[PALETTE]
