import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=100,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
# A shell's background job ignores Ctrl+C, and so would every program that a test starts and then interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """`make test` takes the first seed of each seeded test, and one browser. The rest are sweeps."""
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        if given.get("seed") or given.get("browser") == "firefox":
            item.add_marker(pytest.mark.sweep)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """pytest numbers each folder by listing all the others, which is slow for thousands."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def own_folders(homes, monkeypatch):
    """No test touches the user's sessions, scenarios or settings, or depends on their terminal."""
    home = Path(tempfile.mkdtemp(prefix="home", dir=homes))
    monkeypatch.setenv("REFCONSOLE_HOME", str(home))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def write(tmp_path):
    def write(content, name="scenario.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
