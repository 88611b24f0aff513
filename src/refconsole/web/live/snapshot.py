"""A snapshot is a live page at one moment. It is cut into blocks, so that only changed ones are sent."""

import gzip
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Self

import msgspec
from markupsafe import Markup

from refconsole.web.templating import render

_KEYS_KEPT = 3_000
Blocks = dict[str, Markup]
"""One pane's blocks in order, by a key that depends only on what they show."""


class Snapshot:
    """Each form of it is made once, for all its viewers."""

    def __init__(self, panes: Mapping[str, Blocks], title: str, template: str, **values: object) -> None:
        self.panes, self.title = panes, title
        self.version = _digest(" ".join(key for blocks in panes.values() for key in blocks))
        self._template, self._values = template, values
        self._last_version, self._last_panes = "", dict[str, Blocks]()
        self._page = ""
        self._updates: dict[bool, bytes] = {}

    def after(self, last: "Snapshot | None") -> Self:
        """Let those who have the last one be sent only what has changed."""
        if last:
            self._last_version, self._last_panes = last.version, dict(last.panes)
        return self

    def page(self) -> str:
        self._page = self._page or render(self._template, snapshot=self, **self._values)
        return self._page

    @cached_property
    def zipped_page(self) -> bytes:
        return gzip.compress(self.page().encode(), compresslevel=6)

    def update_for(self, version: str) -> bytes:
        """What brings a viewer who has `version` up to date."""
        is_patch = version == self._last_version
        if is_patch not in self._updates:
            self._updates[is_patch] = self._changes_since(self._last_panes if is_patch else {})
        return self._updates[is_patch]

    def _changes_since(self, earlier: Mapping[str, Blocks]) -> bytes:
        """As JSON: the order of each pane that changed, and the blocks that `earlier` lacks."""
        order, new = dict[str, list[str]](), dict[str, str]()
        for name, blocks in self.panes.items():
            known = earlier.get(name, {})
            if not earlier or list(blocks) != list(known):
                order[name] = list(blocks)
                new |= {key: str(block) for key, block in blocks.items() if key not in known}
        return msgspec.json.encode({"version": self.version, "panes": order, "blocks": new})


def keyed(by_pane: Mapping[str, Iterable[Markup]]) -> dict[str, Blocks]:
    return {name: _keyed(name, blocks) for name, blocks in by_pane.items()}


def _keyed(pane: str, blocks: Iterable[Markup]) -> Blocks:
    # Equal blocks are counted from the end, so that a new step leaves the older ones' keys alone.
    seen, found = dict[str, int](), []
    for block in reversed(list(blocks)):
        seen[block] = seen.get(block, 0) + 1
        found.append((_key(pane, seen[block], block), block))
    return dict(reversed(found))


@lru_cache(maxsize=_KEYS_KEPT)
def _key(pane: str, count: int, block: Markup) -> str:
    return _digest(f"{pane} {count} {block}")


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()
