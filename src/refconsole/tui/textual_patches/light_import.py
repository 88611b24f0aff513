"""Imports Textual without two parts that the console never uses and that are slow to load."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

PALETTE_NAMES = (
    "CommandListItem",
    "CommandPalette",
    "DiscoveryHit",
    "Hit",
    "Hits",
    "Provider",
    "SimpleProvider",
)
"""What the rest of Textual imports from its command palette. With that switched off, it never uses them."""


def import_textual() -> None:
    palette = ModuleType("textual.command")
    vars(palette).update(dict.fromkeys(PALETTE_NAMES, object))
    # With None for `ssl`, asyncio does without TLS. The phones' pages are plain HTTP.
    stand_ins: dict[str, Any] = {palette.__name__: palette, "ssl": None}
    left_out = stand_ins.keys() - sys.modules.keys()
    sys.modules.update({name: stand_ins[name] for name in left_out})
    try:
        import_module("textual.app")
    finally:
        for name in left_out:
            del sys.modules[name]
