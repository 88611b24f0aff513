"""Stops an install on an old Python with its cause. Left to itself, pip would blame a dependency."""

import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"refconsole needs Python 3.11 or later, and this is Python {sys.version.split()[0]}.")


class NothingMore(BuildHookInterface):
    """Hatchling loads this file only as a hook."""
