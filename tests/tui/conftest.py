import pytest


@pytest.fixture(autouse=True)
def capable_terminal(monkeypatch):
    """Pictures and text do not depend on the terminal that the tests run in."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setattr("refconsole.tui.app.needs_ascii", lambda: False)


@pytest.fixture(autouse=True)
def eager_watcher(monkeypatch):
    monkeypatch.setattr("refconsole.tui.watch._POLL_SECONDS", 0.03)
