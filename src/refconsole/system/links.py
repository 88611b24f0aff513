"""Making the links to the players' pages. Their secret parts come from a key kept on this machine."""

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from functools import cache
from pathlib import Path

from refconsole.journal.entries import Invitation
from refconsole.journal.record import Record, digest_of
from refconsole.system.folders import config_file, real_path

SPARE_KEY = "REFCONSOLE_SPARE_KEY"
_KEY_BYTES = 32
_TOKEN_BYTES = 15


def link_to(address: str, port: int, token: str | None) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/{token}/" if token else f"http://{host}:{port}/"


def token_for(subject: str) -> str:
    """Unguessable without this machine's key, and the same each time, so that a link outlives a restart."""
    key = _key(config_file().with_name("pages.key"))
    return urlsafe_b64encode(
        hmac.digest(key, subject.encode(errors="replace"), "sha256")[:_TOKEN_BYTES]
    ).decode()


def room_of(record: Record, path: Path) -> str:
    """What a game's common link is made from. It is a digest, since the session may be passed on."""
    return record.seats.room or digest_of(real_path(path), record.entries[0].time, length=16)


def room_token(record: Record, path: Path) -> str:
    return token_for(f"room {room_of(record, path)}")


def seat_token(invitation: Invitation) -> str:
    return token_for(f"seat {invitation.salt} {invitation.player}")


def _key(key_file: Path) -> bytes:
    with suppress(OSError):
        if len(key := key_file.read_bytes()) == _KEY_BYTES:
            return key
    with suppress(OSError):
        key_file.parent.mkdir(parents=True, exist_ok=True)
        with open(key_file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(key := secrets.token_bytes(_KEY_BYTES))
            return key
    return spare_key()


@cache
def spare_key() -> bytes:
    """The key to use if none can be saved. It is shared with the page server, and lasts until exit."""
    return bytes.fromhex(os.environ.get(SPARE_KEY, "")) or secrets.token_bytes(_KEY_BYTES)
