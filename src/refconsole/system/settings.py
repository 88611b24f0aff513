"""The user's config file: theme, default dice and keys."""

import re
import tomllib
from pathlib import Path
from typing import Literal, get_args

import msgspec

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import advice, listed, quoted
from refconsole.system.atomic_writes import move_over, write_durably
from refconsole.system.encodings import decode_text
from refconsole.system.folders import config_file

ThemeName = Literal["dark", "light", "terminal"]
THEME_NAMES: tuple[str, ...] = get_args(ThemeName)
DEFAULT_KEYS = {
    "help": "f1",
    "actions": "f2",
    "roster": "f3",
    "log": "f4",
    "status": "f5",
    "form": "ctrl+o",
    "undo": "ctrl+z",
    "redo": "ctrl+y",
    "next": "ctrl+n",
    "approve": "ctrl+g",
    "reject": "ctrl+x",
    "palette": "ctrl+p",
    "replay": "ctrl+r",
    "theme": "ctrl+t",
    "quit": "ctrl+q",
}
# Terminals send ctrl+h, i, j and m as Backspace, Tab and Enter, and ctrl+c is always a way out.
_KEY = re.compile(r"f([1-9]|1[0-2])|ctrl\+[abd-gk-ln-z]")
_WORDS = {"theme": THEME_NAMES, "dice": ("table", "console")}
_LARGEST = 65_536


class Settings(msgspec.Struct, frozen=True):
    theme: ThemeName | None = None
    dice: Literal["table", "console"] | None = None
    ascii: bool | None = None
    keys: dict[str, str] = {}

    def key(self, shortcut: str) -> str:
        """The key for a shortcut; none if its usual one was given to another."""
        usual = DEFAULT_KEYS[shortcut]
        return self.keys.get(shortcut, "" if usual in self.keys.values() else usual)

    def shortcut(self, key: str) -> str | None:
        return next((name for name in DEFAULT_KEYS if self.key(name) == key), None)


def load_settings() -> Settings:
    """Raises `Refusal`, naming the file and the fault."""
    path = config_file()
    try:
        table = _lower_case(tomllib.loads(_text(path)))
        for name, words in _WORDS.items():
            if table.get(name, words[0]) not in words:
                raise Refusal(f"{name} must be {listed(words, 'or')}, not {quoted(str(table[name]))}.")
        settings = msgspec.convert(table, Settings)
        _check(table, settings)
    except (OSError, ValueError, RecursionError, msgspec.ValidationError, Refusal) as fault:
        raise Refusal(f"{path} is not used: {str(fault).replace('`$.', '`')}") from None
    return settings


def save_theme(name: str) -> None:
    """Keep the theme for next time, leaving the rest of the file as it is."""
    import tomlkit

    path = config_file()
    try:
        document = tomlkit.parse(_text(path))
        document["theme"] = name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.resolve().with_suffix(".tmp")
        write_durably(draft, [tomlkit.dumps(document).encode()], like=path)
        move_over(draft, path.resolve())
    except (OSError, ValueError, RecursionError, Refusal) as fault:
        raise Refusal(f"The theme could not be kept in {path}: {fault}") from None


def _text(path: Path) -> str:
    if not path.exists():
        return ""
    if path.stat().st_size > _LARGEST:
        raise Refusal(f"It is over {_LARGEST:,} bytes.")
    return decode_text(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")


def _lower_case(table: dict[str, object]) -> dict[str, object]:
    return {
        name.lower(): _lower_case(value)
        if isinstance(value, dict)
        else value.lower()
        if isinstance(value, str)
        else value
        for name, value in table.items()
    }


def _check(table: dict[str, object], settings: Settings) -> None:
    for name in table.keys() - Settings.__struct_fields__:
        raise Refusal(f"There is no setting {quoted(name)}. {advice(name, Settings.__struct_fields__)}")
    for shortcut, key in settings.keys.items():
        if shortcut not in DEFAULT_KEYS:
            raise Refusal(f"There is no shortcut {quoted(shortcut)}. {advice(shortcut, DEFAULT_KEYS)}")
        if not _KEY.fullmatch(key):
            raise Refusal(
                f"keys.{shortcut} must be f1 to f12, or ctrl+ a letter other than c, h, i, j and m."
            )
        if list(settings.keys.values()).count(key) > 1:
            raise Refusal(f"{key} is given to two shortcuts.")
