"""A Mac is asked to write through its drive's cache. The Mac is staged, so only the asking is tested."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from refconsole.system import atomic_writes

F_FULLFSYNC = 51


@pytest.mark.parametrize(("is_supported", "expected"), [(True, ["full"]), (False, ["full", "plain"])])
def test_a_mac_syncs_in_full_where_its_disk_can(tmp_path, monkeypatch, is_supported, expected):
    asked = []

    def fcntl(descriptor, command):
        assert (os.fstat(descriptor).st_size, command) == (4, F_FULLFSYNC)
        asked.append("full")
        if not is_supported:
            raise OSError(errno.EINVAL, "Not supported")

    monkeypatch.setattr(atomic_writes, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=F_FULLFSYNC))
    monkeypatch.setattr(os, "fsync", lambda descriptor: asked.append("plain"))
    atomic_writes.write_durably(tmp_path / "file", [b"game"])
    assert asked == expected
