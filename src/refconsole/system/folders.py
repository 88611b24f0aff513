"""Where things are kept. Nothing here creates a folder: whoever writes does that."""

import os
from pathlib import Path

_APP = "refconsole"


def typed_path(typed: str) -> Path:
    """A path as a user gave it. Not every shell expands ~, and pathlib would raise on an unknown ~name."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111
    # To Windows, D: is whichever folder was last used on that drive. People mean the drive.
    return path / os.sep if path.drive and not path.name else path


def real_path(path: Path) -> Path:
    """Absolute, and with no symbolic link in it. `Path.resolve` would raise on a loop of links."""
    return Path(os.path.realpath(path))


def sessions_folder() -> Path:
    return _data_folder() / "sessions"


def scenarios_folder() -> Path:
    """The user's own scenarios."""
    return _data_folder() / "scenarios"


def crash_folder() -> Path:
    return _data_folder() / "crashes"


def signposts_folder() -> Path:
    return _data_folder() / "signposts"


def outputs_file() -> Path:
    return _data_folder() / "output-digests"


def config_file() -> Path:
    if home := _home():
        return home / "config.toml"
    from platformdirs import user_config_path

    return user_config_path(_APP, appauthor=False) / "config.toml"


def stopped_links_file() -> Path:
    """The salts of the links that have been stopped. A backup or a copy of a session may still hold one."""
    return config_file().with_name("pages.stopped")


def shipped_scenarios() -> Path:
    """Inside the package when installed from a wheel, and at the top of a checkout."""
    package = Path(__file__).parent.parent
    packaged = package / "scenarios"
    return packaged if packaged.is_dir() else package.parent.parent / "scenarios"


def _home() -> Path | None:
    home = os.environ.get("REFCONSOLE_HOME")
    return typed_path(home) if home else None


def _data_folder() -> Path:
    if home := _home():
        return home
    from platformdirs import user_data_path

    return user_data_path(_APP, appauthor=False)
